import type { Core } from "../wasm/core.ts";
import type { ByteSource, NetworkFile } from "../wasm/network/files.ts";

/** The commanding side of a worker that runs `serveTasks`. */
export interface WorkerPort {
  post(message: unknown): void;
  terminate(): void;
}

export interface WorkerEvents {
  onMessage(message: unknown): void;
  /** The worker threw, or ended without being told to. */
  onFailure(reason: string): void;
}

/** The few services that differ between Node and a browser. */
export interface Platform {
  core: Core;
  /** Needs a shared memory. Without it the search runs on the calling thread, in slices. */
  startWorker?(events: WorkerEvents): WorkerPort;
  /** Resolves once pending events have run. */
  pause(): Promise<void>;
  /** Reads what `EvalDir` names, with the files beside it. Throws an InputError if it cannot. */
  readNetwork(location: string): Promise<NetworkFile<ByteSource>>;
  /** Reads the network that the package carries. Throws an InputError if it cannot. */
  readBuiltInNetwork(): Promise<NetworkFile>;
  /** Opens a file for `WriteDebugLog`. Throws an InputError if it cannot. */
  openLog?(path: string): { write(line: string): void; close(): void };
}
