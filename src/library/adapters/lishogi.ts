// The factory that lishogi calls. lishogi fixes the names of the global, the script and the wasm.
import { startEngine } from "../shared/client.ts";
import type { Engine } from "../shared/types.ts";
import { connect } from "../browser/connect.ts";
import { canShareMemory, pageUrl, requireSimd } from "../browser/support.ts";

interface HostOptions {
  wasmBinary?: ArrayBuffer;
  locateFile?(name: string): string;
  wasmMemory?: WebAssembly.Memory;
}

const scriptUrl = (document.currentScript as HTMLScriptElement | null)?.src || pageUrl();

async function factory({ wasmBinary, locateFile, wasmMemory }: HostOptions = {}): Promise<Engine> {
  requireSimd();
  if (!canShareMemory()) throw new Error("this adapter needs a cross-origin isolated page");
  const urlOf = (name: string): string =>
    (locateFile ? new URL(locateFile(name), pageUrl()) : new URL(name, scriptUrl)).href;
  const connection = await connect({ url: urlOf("worker.js") }, async (name) => {
    if (name !== "tsubame.wasm") return urlOf(name);
    return wasmBinary ? new Uint8Array(wasmBinary) : urlOf("yaneuraou.k-p.wasm");
  });
  return startEngine(connection, { build: "threaded", memory: wasmMemory, pageUrl: pageUrl() });
}

Object.assign(globalThis, { YaneuraOu_K_P: factory });
