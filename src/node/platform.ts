import { closeSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Core, createMemory } from "../core/core.ts";
import { messageOf } from "../core/errors.ts";
import { loadNetwork, type NetworkFile } from "../core/network/load.ts";
import type { Network } from "../core/network/network.ts";
import type { Platform, WorkerEvents, WorkerPort } from "../engine/platform.ts";
import { fileError, readBytes } from "./files.ts";
import { packagePath, workerPath } from "./paths.ts";

const WASM_FILES = {
  threaded: "tsubame.wasm",
  single: "tsubame-single.wasm",
  tuning: "tsubame-tuning.wasm",
  train: "tsubame-train.wasm",
};
export type Build = keyof typeof WASM_FILES;

/** Twice the largest supported network. */
const MAX_NETWORK_BYTES = 512 * 2 ** 20;

const modules = new Map<Build, WebAssembly.Module>();

/** A new core with a memory of its own. */
export function loadCore(build: Build = "threaded", maxMegabytes?: number): Core {
  const module = modules.get(build) ?? new WebAssembly.Module(readFileSync(packagePath("dist", WASM_FILES[build])));
  modules.set(build, module);
  return new Core(module, createMemory(build !== "single", maxMegabytes));
}

/** `location` is a file, or a folder that holds nn.bin. */
export function readNetworkFile(location: string): NetworkFile {
  let name: string;
  try {
    name = statSync(location).isDirectory() ? join(location, "nn.bin") : location;
  } catch (error) {
    throw fileError("find the network", location, error);
  }
  return { name, bytes: readBytes(name, MAX_NETWORK_BYTES) };
}

export function readBuiltInNetworkFile(): NetworkFile {
  return readNetworkFile(packagePath("eval", "tsubame.nnue"));
}

/** The built-in network, for tools that use LocalSearch. */
export function loadDefaultNetwork(core: Core): Network {
  return loadNetwork(core, readBuiltInNetworkFile()).network;
}

/** Starts `<name>.worker.ts`. Workers would inherit flags such as --input-type, which make no sense for a file. */
export function spawnWorker(name: string, workerData?: unknown): Worker {
  return new Worker(workerPath(name), { execArgv: [], workerData });
}

function startWorker(events: WorkerEvents): WorkerPort {
  const worker = spawnWorker("search");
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
    readNetwork: (location) => Promise.resolve().then(() => readNetworkFile(location)),
    readBuiltInNetwork: () => Promise.resolve().then(readBuiltInNetworkFile),
    openLog,
  };
}
