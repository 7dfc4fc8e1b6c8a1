import { join } from "node:path";
import { expect, test } from "vitest";
import { PRIOR_PLACES, PROMISE_INPUTS, readSearchSamples } from "../../bench/fit/search-samples.ts";
import { loadSampler } from "../../bench/fit/sampler.ts";
import { buildWasm, WASM_BUILDS } from "../../scripts/wasm.js";
import { ROOT, run, scratchFolder } from "../support/process.js";
import { GAMES } from "../tools/train/support.js";

test("the sampler's records are read as they were written, and early moves cut off most", async () => {
  await buildWasm(WASM_BUILDS.sampler, false);
  const out = join(scratchFolder(), "search.samples");
  await run(process.execPath, [join(ROOT, "dist", "dev", "sample-search.js"), GAMES, out, "4"]);
  const nodes = readSearchSamples([out]);
  expect(nodes.length).toBeGreaterThan(100);

  const quietsOf = (moves) => moves.filter((sample) => sample.field("isQuiet"));
  const weightCount = loadSampler().exports.priorWeightCount();
  const isSound = ({ places, inputs }) =>
    inputs.length === PROMISE_INPUTS &&
    places.length === PRIOR_PLACES &&
    places.every((place, table) => place > (places[table - 1] ?? -1) && place < weightCount);
  expect(nodes.flatMap(quietsOf).every(isSound)).toBe(true);

  const cutsAt = (place) => nodes.filter((moves) => quietsOf(moves)[place]?.field("level") > 0).length;
  expect(cutsAt(0)).toBeGreaterThan(2 * cutsAt(20));
});
