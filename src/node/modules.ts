// The compiled builds of the core. This file imports little, so that compiling can start before the rest is loaded.
import { readFileSync } from "node:fs";
import { packagePath } from "./paths.ts";

const WASM_FILES = {
  threaded: "tsubame.wasm",
  single: "tsubame-single.wasm",
  tuning: "tsubame-tuning.wasm",
  train: "tsubame-train.wasm",
};
export type Build = keyof typeof WASM_FILES;

const modules = new Map<Build, WebAssembly.Module>();

function readBuild(build: Build): Uint8Array<ArrayBuffer> {
  return readFileSync(packagePath("dist", WASM_FILES[build]));
}

async function compile(build: Build): Promise<void> {
  // Node 24 does not count a compilation as pending work, and would exit during it.
  const keepAlive = setInterval(() => undefined, 60_000);
  try {
    modules.set(build, await WebAssembly.compile(readBuild(build)));
  } finally {
    clearInterval(keepAlive);
  }
}

const compilations = new Map<Build, Promise<unknown>>();

/** Compiles on other threads, once, so that `moduleOf` has nothing to wait for. */
export function precompile(build: Build): Promise<unknown> {
  const compilation = compilations.get(build) ?? compile(build);
  compilations.set(build, compilation);
  return compilation;
}

export function moduleOf(build: Build): WebAssembly.Module {
  const module = modules.get(build) ?? new WebAssembly.Module(readBuild(build));
  modules.set(build, module);
  return module;
}
