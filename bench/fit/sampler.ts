import { readFileSync } from "node:fs";
import { packagePath } from "../../src/node/paths.ts";
import { Core, createMemory } from "../../src/wasm/core.ts";

/** What assembly/dev/sampler.ts adds to the core's exports. */
export interface SamplerExports {
  startSamples(address: number): void;
  stopSamples(): number;
  priorWeightCount(): number;
  startLines(address: number, plies: number): void;
  stopLines(): number;
  rowsOfSample(sample: number, scratch: number): number;
  tacticalRowsPerSide(): number;
}

export function loadSampler(): Core {
  return new Core(new WebAssembly.Module(readFileSync(packagePath("dist", "dev", "sampler.wasm"))), createMemory(true));
}
