// The one worker script. It holds the engine, and starts copies of itself as the search threads.
import { InputError } from "../../base/errors.ts";
import type { Notice } from "../../base/notice.ts";
import { START_ERRORS } from "../../base/start-errors.ts";
import type { WorkerEvents, WorkerPort } from "../../engine/platform.ts";
import { serveTasks } from "../../engine/serve-tasks.ts";
import { download } from "../../base/download.ts";
import type { Asset, AssetName, FromWorker, ToWorker } from "../shared/messages.ts";
import { serveLibrary } from "../shared/server.ts";
import { openServices } from "./services.ts";

const SEARCH_THREAD = "tsubame-search";

function startWorker(events: WorkerEvents): WorkerPort {
  const worker = new Worker(location.href, { name: SEARCH_THREAD });
  worker.onmessage = (event) => events.onMessage(event.data);
  worker.onerror = (event) => {
    // Otherwise it would count as a failure of this worker too.
    event.preventDefault();
    events.onFailure(event.message ?? "its script could not be loaded");
  };
  return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
}

async function unpack(base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const gzip = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) gzip[index] = text.charCodeAt(index);
  const stream = new Response(gzip).body!.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function serveEngine(): (message: ToWorker) => void {
  const post = (message: FromWorker): void => self.postMessage(message);
  const awaited = new Map<AssetName, (asset: Asset | Notice) => void>();

  async function readAsset(name: AssetName): Promise<Uint8Array> {
    post({ type: "locate", name });
    const asset = await new Promise<Asset | Notice>((resolve) => awaited.set(name, resolve));
    if (typeof asset === "string") return download(asset);
    if ("code" in asset) throw new InputError(START_ERRORS.cannotLoad(name, asset));
    return "packed" in asset ? unpack(asset.packed) : asset;
  }

  const receive = serveLibrary(post, (start, files) => openServices(start, { files, readAsset, startWorker }));
  // Any first message tells the page that the script runs.
  post({ type: "idle", lines: 0 });
  return (message) => (message.type === "asset" ? awaited.get(message.name)?.(message.asset) : receive(message));
}

const receive = self.name === SEARCH_THREAD ? serveTasks((reply) => self.postMessage(reply)) : serveEngine();
self.onmessage = (event) => receive(event.data);
