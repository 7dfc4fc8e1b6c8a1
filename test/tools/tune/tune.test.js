import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../src/base/random.ts";
import { MATCH_RULES } from "../../../src/tools/arena/game.ts";
import { plotLines } from "../../../src/tools/kit/plot.ts";
import { scoreOfElo } from "../../../src/tools/match/statistics.ts";
import { openTuneFile, plotPaths } from "../../../src/tools/tune/tune-file.ts";
import { runTune } from "../../../src/tools/tune/tune.ts";
import { parseParameter } from "../../../src/tools/tune/tuned-parameters.ts";
import { scratchFolder } from "../../support/process.js";
import { fixture, pretendRunner, spec, START } from "../arena/support.js";

const PLAN = {
  engine: spec("e"),
  parameters: [
    { name: "Margin", start: 20, min: 0, max: 100, step: 10 },
    { name: "Depth", start: 8, min: 1, max: 9, step: 0.5 },
  ],
  pairs: 4000,
  rate: 0.02,
  seed: 1,
  openings: [START],
  conditions: { rules: MATCH_RULES },
};

const strength = ({ options }) => -((options.Margin - 70) ** 2) / 10 - 15 * (options.Depth - 4) ** 2;

test("finds a known optimum through noisy games, with whole values inside the ranges", async () => {
  const random = seededRandom(3);
  const runner = pretendRunner(
    ({ black, white }) => (random() < scoreOfElo(strength(black) - strength(white)) ? "black" : "white"),
    4,
  );
  const [margin, depth] = (await runTune(PLAN, runner)).at(-1).values;
  expect(Math.abs(margin - 70)).toBeLessThan(12);
  expect(Math.abs(depth - 4)).toBeLessThan(1);
  expect(runner.jobs.filter(({ black }) => !/^[1-9]$/.test(black.options.Depth))).toEqual([]);
});

test("a resumed run ends where an unbroken one does", async () => {
  const plan = { ...PLAN, pairs: 30 };
  const stronger = () => pretendRunner(({ black, white }) => (strength(black) > strength(white) ? "black" : "white"));
  const path = join(scratchFolder(), "tune.jsonl");
  const controller = new AbortController();
  const file = openTuneFile(path, plan);
  const onStep = (step) => {
    file.append(step);
    if (step.pair === 10) controller.abort();
  };
  expect(await runTune(plan, stronger(), { onStep, signal: controller.signal })).toHaveLength(11);
  const resumed = await runTune(plan, stronger(), { done: openTuneFile(path, plan).entries });
  expect(resumed).toEqual(await runTune(plan, stronger()));
});

test("version 1 of the file opens, and is drawn with a path for each parameter", () => {
  const path = join(scratchFolder(), "tune.jsonl");
  copyFileSync(fixture("tune-v1.jsonl"), path);
  const { entries } = openTuneFile(path, PLAN);
  expect(entries.at(-1).values).toEqual([21.5, 7.9]);
  const svg = plotPaths(PLAN, entries);
  expect([...svg.matchAll(/points="(.*?)"/g)].map((match) => match[1].split(" ").length)).toEqual([3, 3]);
  expect(svg).toContain(">Margin<");
});

describe("a parameter", () => {
  const declared = [{ name: "Margin", type: "spin", default: "20", min: 0, max: 200 }];

  test.each([
    ["margin", {}, { start: 20, min: 0, max: 200, step: 10 }],
    ["Margin=10, 14", { MARGIN: "12" }, { start: 12, min: 10, max: 14, step: 0.5 }],
    ["Margin=0,50,4", {}, { start: 20, min: 0, max: 50, step: 4 }],
  ])("is read from %s", (text, settings, parameter) => {
    expect(parseParameter(text, declared, settings)).toEqual({ name: "Margin", ...parameter });
  });

  test.each([
    ["Margins", "It has: Margin"],
    ["Margin=5", "write Margin=MIN,MAX"],
    ["Margin=0,300", "within 0 to 200"],
    ["Margin=30,40", "starts at 20"],
  ])("%s is refused", (text, message) => {
    expect(() => parseParameter(text, declared, {})).toThrow(message);
  });
});

describe("a plot", () => {
  const draw = (points, title = "t") => plotLines({ title, series: [{ name: "s", points }] });

  test("spans its frame, with larger values higher", () => {
    const svg = draw([0, 10, 5].map((y, x) => ({ x, y })));
    expect(svg).toContain('points="64,358 402,32 740,195"');
  });

  test("keeps text as text", () => {
    expect(draw([], '<script>&"')).toContain(">&#60;script&#62;&#38;&#34;<");
  });

  test.each([[[]], [[{ x: 0, y: 0 }]], [[{ x: 1, y: NaN }]], [[{ x: 1, y: 1e-9, low: -Infinity, high: Infinity }]]])(
    "has only real coordinates for %j",
    (points) => expect(draw(points)).not.toMatch(/NaN|Infinity|undefined/),
  );
});
