// The package's entry point in Node.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../base/errors.ts";
import type { Connection } from "../shared/channel.ts";
import { toStart } from "../shared/checks.ts";
import { startEngine } from "../shared/client.ts";
import type { CreateEngine } from "../shared/types.ts";

/** By the package's name, since a bundler may have moved this file out of it, or turned it into CommonJS. */
function findWorker(): string {
  const manifest = createRequire(import.meta.url ?? __filename).resolve("tsubame-shogi/package.json");
  return join(dirname(manifest), "dist", "node", "workers", "library.js");
}

function connect(): Connection {
  // It would inherit flags such as --input-type, which make no sense for a file.
  const worker = new Worker(findWorker(), { execArgv: [] });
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

export const createEngine: CreateEngine = async (options = {}) => {
  const start = { ...toStart(options, "threaded"), warmsUp: true };
  return startEngine(connect(), start, options.onNotice);
};
