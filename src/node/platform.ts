import { closeSync, openSync, writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { messageOf } from "../base/errors.ts";
import type { Platform, WorkerEvents, WorkerPort } from "../engine/platform.ts";
import { Core, createMemory } from "../wasm/core.ts";
import { loadNetwork, type NetworkFile } from "../wasm/network/load.ts";
import type { Network } from "../wasm/network/network.ts";
import { type Build, moduleOf } from "./modules.ts";
import { openNetworkFile, readNetworkFile } from "./network-files.ts";
import { builtInNetworkPath, workerPath } from "./paths.ts";
import { ENGINE_WORKER_LIMITS } from "./worker-limits.ts";

export type { Build };
export { readNetworkFile };

/** A new core with a memory of its own. */
export function loadCore(build: Build = "threaded", maxMegabytes?: number): Core {
  return new Core(moduleOf(build), createMemory(build !== "single", maxMegabytes));
}

export function readBuiltInNetworkFile(): NetworkFile {
  return readNetworkFile(builtInNetworkPath());
}

/** The built-in network, for tools that use LocalSearch. */
export function loadDefaultNetwork(core: Core): Network {
  return loadNetwork(core, readBuiltInNetworkFile()).network;
}

/** Starts `<name>.worker.ts`. Workers would inherit flags such as --input-type, which make no sense for a file. */
export function spawnWorker(name: string, workerData?: unknown): Worker {
  const resourceLimits = name === "search" ? ENGINE_WORKER_LIMITS : {};
  return new Worker(workerPath(name), { execArgv: [], workerData, resourceLimits });
}

let spareWorker: Worker | undefined;

/** Lets the first search worker boot while the core compiles. Unused, it keeps no process alive. */
export function startWorkerEarly(): void {
  const worker = (spareWorker = spawnWorker("search"));
  const discard = (): void => void (spareWorker === worker && (spareWorker = undefined));
  worker.on("error", discard).on("exit", discard).unref();
}

function startWorker(events: WorkerEvents): WorkerPort {
  const worker = spareWorker ?? spawnWorker("search");
  spareWorker = undefined;
  worker.ref();
  worker.on("message", (message) => events.onMessage(message));
  worker.on("error", (error) => events.onFailure(messageOf(error)));
  worker.on("exit", (code) => events.onFailure(`it exited with code ${code}`));
  return { post: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
}

function openLog(path: string): ReturnType<NonNullable<Platform["openLog"]>> {
  const file = openSync(path, "a");
  return { write: (line) => void writeSync(file, `${line}\n`), close: () => closeSync(file) };
}

export function nodePlatform(core: Core = loadCore()): Platform {
  return {
    core,
    ...(core.isShared && { startWorker }),
    pause: () => new Promise((resolve) => setImmediate(resolve)),
    readNetwork: (location) => Promise.resolve().then(() => openNetworkFile(location)),
    readBuiltInNetwork: () => Promise.resolve().then(readBuiltInNetworkFile),
    openLog,
  };
}
