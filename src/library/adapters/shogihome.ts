// ShogiHome's wasm engine ABI. ShogiHome calls it in a worker of its own, so the engine runs on this thread, in slices.
import { OPTIONS } from "../../engine/options.ts";
import { NETWORK_FILES } from "../../wasm/network/files.ts";
import { download } from "../../base/download.ts";
import type { MemoryFiles } from "../shared/settings.ts";
import type { Engine, MessageListener } from "../shared/types.ts";
import { UsiSession } from "../../usi/session.ts";
import { openServices } from "../browser/services.ts";
import { HASH_MEGABYTES, MAX_MEMORY_MEGABYTES } from "./shogihome-manifest.ts";
import { requireSimd } from "../browser/support.ts";

/** From the build. */
declare const NETWORK_SHA256: string;

interface HostOptions {
  locateFile?(name: string): string;
}

interface Instance extends Pick<Engine, "postMessage" | "addMessageListener" | "removeMessageListener" | "terminate"> {
  /** Takes the manifest's `dataFiles`, which `EvalDir` and `BookFile` can then name. */
  FS: { mkdirTree(folder: string): void; writeFile(path: string, bytes: Uint8Array): void };
}

/** ShogiHome's conformance test runs in Node, which cannot fetch a file. */
async function read(location: string): Promise<Uint8Array> {
  const url = new URL(location, import.meta.url);
  return url.protocol === "file:" ? (await import("node:fs/promises")).readFile(url) : download(url.href);
}

/**
 * ShogiHome keeps a network for 90 days under its URL, so that must change with the content. A query does it without a
 * second copy of the file. It has the form of the URLs that ShogiHome keeps for offline play: /engines/….nnue.
 */
function versioned(name: string, url: string): string {
  return name === NETWORK_FILES.builtIn ? `${url}?/engines/tsubame-${NETWORK_SHA256.slice(0, 16)}.nnue` : url;
}

export default async function createInstance({ locateFile = (name) => name }: HostOptions = {}): Promise<Instance> {
  requireSimd();
  const files: MemoryFiles = new Map();
  const { platform, books } = await openServices(
    { build: "single", maxMemoryMegabytes: MAX_MEMORY_MEGABYTES, pageUrl: import.meta.url },
    { files, readAsset: (name) => read(versioned(name, locateFile(name))) },
  );
  const listeners = new Set<MessageListener>();
  let hasQuit = false;
  const write = (line: string): void => {
    for (const listener of [...listeners]) if (!hasQuit) listener(line);
  };
  const session = new UsiSession(platform, write, [books]);
  session.engine.options.preset(OPTIONS.hash.name, HASH_MEGABYTES);

  const postMessage = (line: string): void => {
    hasQuit ||= /^\s*quit(\s|$)/.test(line);
    session.receive(line);
  };
  return {
    postMessage,
    addMessageListener: (listener) => void listeners.add(listener),
    removeMessageListener: (listener) => void listeners.delete(listener),
    terminate: () => postMessage("quit"),
    FS: { mkdirTree: () => undefined, writeFile: (path, bytes) => void files.set(path, bytes) },
  };
}
