// The engine's platform inside a worker.
import { InputError, messageOf } from "../../base/errors.ts";
import { START_ERRORS } from "../../base/start-errors.ts";
import type { Platform } from "../../engine/platform.ts";
import { bookExtension, bookFromBytes } from "../../usi/book-extension.ts";
import { Core, createMemory } from "../../wasm/core.ts";
import { LITE, NETWORK_FILES, type NetworkFile } from "../../wasm/network/files.ts";
import { download } from "../../base/download.ts";
import type { AssetName, Start } from "../shared/messages.ts";
import { readNetworkSource } from "../shared/network-source.ts";
import type { Services } from "../shared/server.ts";
import type { MemoryFiles } from "../shared/settings.ts";

export interface Host {
  files: MemoryFiles;
  readAsset(name: AssetName): Promise<Uint8Array>;
  startWorker?: Platform["startWorker"];
}

/** A timer would do, but browsers delay each by 4 ms, and by a second in a hidden tab. */
function makePause(): () => Promise<void> {
  // In Node, where ShogiHome's tests run, an open port would keep the process alive.
  if (typeof setImmediate === "function") return () => new Promise((resolve) => setImmediate(resolve));
  const { port1, port2 } = new MessageChannel();
  const waiting: (() => void)[] = [];
  port1.onmessage = () => waiting.shift()?.();
  return () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port2.postMessage(undefined);
    });
}

async function loadCore({ build, memory, maxMemoryMegabytes }: Start, host: Host): Promise<Core> {
  const name = build === "threaded" ? "tsubame.wasm" : "tsubame-single.wasm";
  const bytes = await host.readAsset(name);
  try {
    const module = await WebAssembly.compile(bytes as BufferSource);
    return new Core(module, memory ?? createMemory(build === "threaded", maxMemoryMegabytes));
  } catch (error) {
    throw new InputError(START_ERRORS.cannotLoad(name, messageOf(error)));
  }
}

/** Unless another network is given, the download starts now and runs beside that of the wasm. */
function builtInNetworkReader({ network, options }: Start, host: Host): () => Promise<NetworkFile> {
  const name = NETWORK_FILES.builtIn;
  const isReplaced = network !== undefined || Object.keys(options ?? {}).some((key) => /^EvalDir$/i.test(key));
  let early = isReplaced ? undefined : host.readAsset(name);
  // Its failure is reported when the engine asks for it.
  early?.catch(() => undefined);
  return async () => {
    const reading = early ?? host.readAsset(name);
    early = undefined;
    return { name, bytes: await reading };
  };
}

export async function openServices(start: Start, host: Host): Promise<Services> {
  const resolve = (location: string): string | undefined => {
    try {
      return typeof host.files.get(location) === "object" ? undefined : new URL(location, start.pageUrl).href;
    } catch {
      return undefined;
    }
  };
  const read = async (location: string): Promise<Uint8Array> => {
    const bytes = host.files.get(location);
    if (typeof bytes === "object") return bytes;
    const url = resolve(location);
    if (url === undefined) throw new InputError(`${location} is not a URL`);
    return download(url);
  };
  const readBuiltInNetwork = builtInNetworkReader(start, host);
  const core = await loadCore(start, host);
  const platform: Platform = {
    core,
    ...(core.isShared && host.startWorker && { startWorker: host.startWorker }),
    pause: makePause(),
    readBuiltInNetwork,
    readNetwork: async (location) =>
      location === LITE
        ? { name: NETWORK_FILES.lite, bytes: await host.readAsset(NETWORK_FILES.lite) }
        : readNetworkSource(location, host.files, read),
  };
  const books = bookExtension({
    builtIn: async () => bookFromBytes("the built-in book", await host.readAsset("book.db")),
    isBuiltInCostly: true,
    open: async (name) => [bookFromBytes(name, await read(name))],
    resolve,
  });
  return { platform, books };
}
