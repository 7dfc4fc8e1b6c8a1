// The factory that lishogi calls. lishogi fixes the names of the global, the script and the wasm.
import { startEngine } from "../shared/client.ts";
import type { Engine, MessageListener } from "../shared/types.ts";
import { connect } from "../browser/connect.ts";
import { canShareMemory, pageUrl, requireSimd } from "../browser/support.ts";

/** From the build. */
declare const WASM_SHA256: string;

interface HostOptions {
  wasmBinary?: ArrayBuffer;
  locateFile?(name: string): string;
  wasmMemory?: WebAssembly.Memory;
}

/** lishogi sends its entering-king rule only to an engine whose name begins so. */
const NAME_PREFIX = "YaneuraOu-compatible ";
/** What it would send to an engine of another name, and the rule that it starts with. */
const OPTIONS = { USI_AnalyseMode: true, EnteringKingRule: "CSARule27H" };

const scriptUrl = (document.currentScript as HTMLScriptElement | null)?.src || pageUrl();

/** lishogi keeps a copy of whatever once had our wasm's name, YaneuraOu's or an older Tsubame's, and passes that. */
async function isOwnWasm(bytes: ArrayBuffer): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === WASM_SHA256;
}

function renamed(engine: Engine): Engine {
  const listeners = new Set<MessageListener>();
  engine.addMessageListener((line) => {
    for (const listener of [...listeners]) listener(line.replace(/^id name /, `$&${NAME_PREFIX}`));
  });
  return {
    ...engine,
    addMessageListener: (listener) => void listeners.add(listener),
    removeMessageListener: (listener) => void listeners.delete(listener),
  };
}

async function factory({ wasmBinary, locateFile, wasmMemory }: HostOptions = {}): Promise<Engine> {
  requireSimd();
  if (!canShareMemory()) throw new Error("this adapter needs a cross-origin isolated page");
  const urlOf = (name: string): string =>
    (locateFile ? new URL(locateFile(name), pageUrl()) : new URL(name, scriptUrl)).href;
  const connection = await connect({ url: urlOf("worker.js") }, async (name) => {
    if (name !== "tsubame.wasm") return urlOf(name);
    return wasmBinary && (await isOwnWasm(wasmBinary)) ? new Uint8Array(wasmBinary) : urlOf("yaneuraou.k-p.wasm");
  });
  return renamed(
    await startEngine(connection, { build: "threaded", memory: wasmMemory, options: OPTIONS, pageUrl: pageUrl() }),
  );
}

Object.assign(globalThis, { YaneuraOu_K_P: factory });
