// Starts the engine's worker, wherever its script lies.
import { CodedError } from "../../base/errors.ts";
import { START_ERRORS } from "../../base/start-errors.ts";
import type { Connection } from "../shared/channel.ts";
import { download } from "../../base/download.ts";
import type { Asset, AssetName, FromWorker } from "../shared/messages.ts";

/** Time for the worker to stop its search. Browsers let a busy worker that was terminated run on for seconds. */
const CLOSING_MS = 100;

export type WorkerScript = { url: string } | { code: BlobPart };

/** Resolves once the script runs, or to undefined if the browser refuses it. */
function launch(url: string): Promise<Worker | undefined> {
  return new Promise<Worker | undefined>((resolve) => {
    const worker = new Worker(url, { name: "tsubame" });
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      resolve(undefined);
    };
  }).catch(() => undefined);
}

/**
 * A worker's script must be of the page's origin, and on an isolated page it needs isolation headers of its own. A
 * copy in a Blob meets both rules, but not every Content-Security-Policy, so it is the second choice.
 */
async function startWorker(script: WorkerScript): Promise<{ worker: Worker; blobUrl?: string }> {
  if ("url" in script && new URL(script.url).origin === location.origin) {
    const worker = await launch(script.url);
    if (worker) return { worker };
  }
  const code = "url" in script ? await download(script.url) : script.code;
  const blobUrl = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = await launch(blobUrl);
  if (worker) return { worker, blobUrl };
  URL.revokeObjectURL(blobUrl);
  throw new CodedError(START_ERRORS.workerRefused("url" in script ? script.url : undefined));
}

export async function connect(script: WorkerScript, locate: (name: AssetName) => Promise<Asset>): Promise<Connection> {
  const { worker, blobUrl } = await startWorker(script);
  return {
    locate,
    post: (message) => worker.postMessage(message),
    listen(onMessage, onFailure) {
      worker.onmessage = (event: MessageEvent<FromWorker>) => onMessage(event.data);
      worker.onerror = (event) => onFailure(event.message);
    },
    terminate() {
      worker.postMessage({ type: "close" });
      setTimeout(() => worker.terminate(), CLOSING_MS);
      // Until now, the worker started its search threads from it.
      if (blobUrl) URL.revokeObjectURL(blobUrl);
    },
  };
}
