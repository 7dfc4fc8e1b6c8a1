import { readFileSync } from "node:fs";
import { packagePath } from "../../src/node/paths.ts";
import { Core, createMemory } from "../../src/wasm/core.ts";

/** What assembly/dev/sampler.ts adds to the core's exports. */
export interface SamplerExports {
  startSamples(address: number): void;
  stopSamples(): number;
  priorWeightCount(): number;
}

export function loadSampler(): Core {
  return new Core(new WebAssembly.Module(readFileSync(packagePath("dist", "dev", "sampler.wasm"))), createMemory(true));
}
