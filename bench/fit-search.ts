// Fits the search's weights to the samples of bench/sample-search.ts, and rewrites their files in assembly/search:
// node dist/dev/fit-search.js SAMPLE_FILE…
import { writeFileSync } from "node:fs";
import { packagePath } from "../src/node/paths.ts";
import { fitPrior } from "./fit/prior.ts";
import { loadSampler, type SamplerExports } from "./fit/sampler.ts";
import { readSearchSamples } from "./fit/search-samples.ts";
import { fitPromise } from "./fit/promise.ts";

function write(name: string, source: string): void {
  const path = packagePath("assembly", "search", `${name}-weights.ts`);
  writeFileSync(path, `// Written by bench/fit-search.ts, for ${name}.ts.\n${source}\n`);
}

const nodes = readSearchSamples(process.argv.slice(2));
write("prior", fitPrior(nodes, (loadSampler().exports as unknown as SamplerExports).priorWeightCount()));
write("promise", fitPromise(nodes));
