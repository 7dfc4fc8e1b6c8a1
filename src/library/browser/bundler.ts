// The entry point for bundlers. Only `import()` is followed by them all, so every file comes inside a script.
import { libraryOn, type PackageFiles } from "./create-engine.ts";

const PACKED = {
  "tsubame.wasm": () => import("embedded:tsubame.wasm"),
  "tsubame-single.wasm": () => import("embedded:tsubame-single.wasm"),
  "tsubame.nnue": () => import("embedded:tsubame.nnue"),
  "tsubame-lite.nnue": () => import("embedded:tsubame-lite.nnue"),
  "book.db": () => import("embedded:book.db"),
};

const EMBEDDED_FILES: PackageFiles = {
  worker: async () => ({ code: (await import("embedded:worker.js")).default }),
  locate: async (name) => ({ packed: (await PACKED[name]()).default }),
};

export const { createEngine, createPool } = libraryOn(EMBEDDED_FILES);
