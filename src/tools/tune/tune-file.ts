import * as v from "valibot";
import { engineContents } from "../arena/engine-files.ts";
import { fingerprintOpenings } from "../arena/openings.ts";
import { type JournalFormat, type OpenJournal, openJournal } from "../kit/journal.ts";
import { plotGrid } from "../kit/plot.ts";
import { whole } from "../kit/shape.ts";
import type { SpsaPlan } from "./spsa.ts";
import type { TunePlan, TuneStep } from "./tune.ts";

/** What must not change when a run is resumed. The number of games and the rate may. */
interface TuneSettings extends Record<string, unknown> {
  parameters: unknown[];
}

const TUNE_FILE: JournalFormat<TuneSettings, TuneStep> = {
  name: "tsubame-tune",
  version: 1,
  numberOf: ({ pair }) => pair,
  settings: v.object({ parameters: v.array(v.unknown()) }),
  entry: ({ parameters }) =>
    v.object({ pair: whole(), values: v.pipe(v.array(v.pipe(v.number(), v.finite())), v.length(parameters.length)) }),
};

export function openTuneFile(path: string, plan: TunePlan): OpenJournal<TuneStep> {
  const { engine, parameters, seed } = plan;
  const { rules, adjudication = {} } = plan.conditions;
  const openings = fingerprintOpenings(plan.openings);
  return openJournal(
    path,
    TUNE_FILE,
    { engine, parameters, seed, rules, adjudication, openings },
    { contents: engineContents([engine]) },
  );
}

const MAX_PLOTTED_STEPS = 500;

/** An SVG with a panel for each parameter. */
export function plotPaths({ parameters }: SpsaPlan, steps: readonly TuneStep[]): string {
  const stride = Math.ceil(steps.length / MAX_PLOTTED_STEPS);
  const sample = [...steps.entries()].filter(([order]) => (steps.length - 1 - order) % stride === 0);
  return plotGrid(
    parameters.map(({ name, start }, index) => {
      const points = sample.map(([order, { values }]) => ({ x: 2 * (order + 1), y: values[index]! }));
      return { title: name, xLabel: "games", series: [{ name, points: [{ x: 0, y: start }, ...points] }] };
    }),
  );
}
