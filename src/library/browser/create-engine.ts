import { InputError } from "../../base/errors.ts";
import { toStart } from "../shared/checks.ts";
import { startEngine } from "../shared/client.ts";
import { download } from "../../base/download.ts";
import type { Asset, AssetName } from "../shared/messages.ts";
import { openPool } from "../shared/pool.ts";
import type { CreateEngine, CreatePool, Engine, EngineOptions } from "../shared/types.ts";
import { connect, type WorkerScript } from "./connect.ts";
import { canShareMemory, pageUrl, requireSimd } from "./support.ts";

/** Where the package's files are, unless the options say otherwise. */
export interface PackageFiles {
  worker(): Promise<WorkerScript>;
  locate(name: AssetName, onDownload: EngineOptions["onDownload"]): Promise<Asset>;
}

export function filesBeside(base: string | URL): PackageFiles {
  return {
    worker: async () => ({ url: new URL("worker.js", base).href }),
    locate: async (name) => new URL(name, base).href,
  };
}

function absolute(url: string | URL): string {
  try {
    return new URL(url, pageUrl()).href;
  } catch {
    throw new InputError(`${url} is not a URL`);
  }
}

async function createBrowserEngine(
  options: EngineOptions,
  defaults: PackageFiles,
  onDeath?: () => void,
): Promise<Engine> {
  requireSimd();
  const start = { ...toStart(options, canShareMemory() ? "threaded" : "single"), pageUrl: pageUrl() };
  if (start.build === "threaded" && !canShareMemory())
    throw new InputError("the threaded build needs a cross-origin isolated page: see the COOP and COEP headers");

  const { baseUrl, workerUrl, wasmUrl, singleWasmUrl, onDownload } = options;
  const files = baseUrl === undefined ? defaults : filesBeside(absolute(baseUrl).replace(/\/?$/, "/"));
  const overrides: Partial<Record<AssetName, string | URL | undefined>> = {
    "tsubame.wasm": wasmUrl,
    "tsubame-single.wasm": singleWasmUrl,
  };
  const script = workerUrl === undefined ? await files.worker() : { url: absolute(workerUrl) };
  const connection = await connect(script, async (name) => {
    const url = overrides[name];
    const asset = url === undefined ? await files.locate(name, onDownload) : absolute(url);
    return onDownload && typeof asset === "string" ? download(asset, onDownload) : asset;
  });
  return startEngine(connection, start, options.onNotice, onDeath);
}

/** What each entry point exports. */
export function libraryOn(files: PackageFiles): { createEngine: CreateEngine; createPool: CreatePool } {
  return {
    createEngine: (options = {}) => createBrowserEngine(options, files),
    createPool: (options = {}) =>
      openPool(options, navigator.hardwareConcurrency || 1, (each, onDeath) =>
        createBrowserEngine(each, files, onDeath),
      ),
  };
}
