// The library's worker in Node.
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import { DISK_BOOKS } from "../../node/disk-books.ts";
import { bookExtension, bookFromBytes } from "../../usi/book-extension.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { loadCore, nodePlatform } from "../../node/platform.ts";
import { download } from "../shared/download.ts";
import type { Start } from "../shared/messages.ts";
import { serveLibrary, type Services } from "../shared/server.ts";
import type { MemoryFiles } from "../shared/settings.ts";

function toPath(location: string): string {
  try {
    return location.startsWith("file:") ? fileURLToPath(location) : location;
  } catch (error) {
    throw new InputError(`cannot read ${location}: ${messageOf(error)}`);
  }
}

function open({ build, maxMemoryMegabytes }: Start, files: MemoryFiles): Services {
  const readUnlessOnDisk = async (location: string): Promise<Uint8Array | undefined> =>
    /^(https?|data):/i.test(location) ? download(location) : files.get(location);
  const platform = nodePlatform(loadCore(build, maxMemoryMegabytes));
  const readNetwork = async (name: string) => {
    const bytes = await readUnlessOnDisk(name);
    return bytes ? { name, bytes } : platform.readNetwork(toPath(name));
  };
  const books = bookExtension({
    ...DISK_BOOKS,
    async open(name, folder) {
      const bytes = await readUnlessOnDisk(name);
      return bytes ? [bookFromBytes(name, bytes)] : DISK_BOOKS.open(toPath(name), folder);
    },
  });
  return { platform: { ...platform, readNetwork }, extensions: [books] };
}

parentPort?.on(
  "message",
  serveLibrary((message) => parentPort?.postMessage(message), open),
);
