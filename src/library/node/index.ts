// The package's entry point in Node.
import nodeModule from "node:module";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../base/errors.ts";
import { ENGINE_WORKER_LIMITS } from "../../node/worker-limits.ts";
import type { Connection } from "../shared/channel.ts";
import { toStart } from "../shared/checks.ts";
import { startEngine } from "../shared/client.ts";
import { type OpenEngine, openPool } from "../shared/pool.ts";
import type { CreateEngine, CreatePool } from "../shared/types.ts";

const MANIFEST = "tsubame-shogi/package.json";

/**
 * By the package's name, since a bundler may have moved this file out of it, turned it into CommonJS, or written in the
 * path that it had on the machine that built it.
 */
function findWorker(): string {
  // By its name, webpack would see the call and put a module's number in place of the path.
  const createRequire = Reflect.get(nodeModule, "createRequire");
  for (const start of [import.meta.url ?? __filename, process.argv[1], join(process.cwd(), "_")]) {
    try {
      return join(dirname(createRequire(start!).resolve(MANIFEST)), "dist", "node", "workers", "library.js");
    } catch {
      // It may be found from the next.
    }
  }
  throw new Error("cannot find the engine's worker: install tsubame-shogi where the bundle runs");
}

function connect(): Connection {
  // It would inherit flags such as --input-type, which make no sense for a file.
  const worker = new Worker(findWorker(), { execArgv: [], resourceLimits: ENGINE_WORKER_LIMITS });
  return {
    post: (message) => worker.postMessage(message),
    listen(onMessage, onFailure) {
      worker.on("message", onMessage);
      worker.on("error", (error) => onFailure(messageOf(error)));
      worker.on("exit", (code) => onFailure(`it exited with code ${code}`));
    },
    terminate: () => void worker.terminate(),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
}

const openEngine: OpenEngine = async (options, onDeath) => {
  const start = { ...toStart(options, "threaded"), warmsUp: true };
  return startEngine(connect(), start, options.onNotice, onDeath);
};

export const createEngine: CreateEngine = (options = {}) => openEngine(options);
export const createPool: CreatePool = (options = {}) => openPool(options, availableParallelism(), openEngine);
