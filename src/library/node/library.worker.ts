// The library's worker in Node.
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import { DISK_BOOKS } from "../../node/disk-books.ts";
import { bookExtension, bookFromBytes } from "../../usi/book-extension.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { readBytes } from "../../node/files.ts";
import { MAX_NETWORK_MEGABYTES } from "../../wasm/network/files.ts";
import { loadCore, nodePlatform } from "../../node/platform.ts";
import { download } from "../../base/download.ts";
import type { Start } from "../shared/messages.ts";
import { isInMemory, readNetworkSource } from "../shared/network-source.ts";
import { serveLibrary, type Services } from "../shared/server.ts";
import type { MemoryFiles } from "../shared/settings.ts";

function toPath(location: string): string {
  try {
    return location.startsWith("file:") ? fileURLToPath(location) : location;
  } catch (error) {
    throw new InputError(`cannot read ${location}: ${messageOf(error)}`);
  }
}

function isRemote(location: string): boolean {
  return /^(https?|data):/i.test(location);
}

async function read(location: string): Promise<Uint8Array> {
  return isRemote(location) ? download(location) : readBytes(toPath(location), MAX_NETWORK_MEGABYTES * 2 ** 20);
}

function open({ build, maxMemoryMegabytes }: Start, files: MemoryFiles): Services {
  const platform = nodePlatform(loadCore(build, maxMemoryMegabytes));
  const readNetwork = async (name: string) =>
    isRemote(name) || isInMemory(name, files)
      ? readNetworkSource(name, files, read)
      : platform.readNetwork(toPath(name));
  const books = bookExtension({
    ...DISK_BOOKS,
    async open(name, folder) {
      const bytes = isRemote(name) ? await download(name) : files.get(name);
      return typeof bytes === "object" ? [bookFromBytes(name, bytes)] : DISK_BOOKS.open(toPath(name), folder);
    },
  });
  return { platform: { ...platform, readNetwork }, books };
}

parentPort?.on(
  "message",
  serveLibrary((message) => parentPort?.postMessage(message), open),
);
