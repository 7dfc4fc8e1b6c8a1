import { InputError, quote } from "../../base/errors.ts";
import { isSameFile } from "../../node/files.ts";
import { checkOutput, lockOutput } from "../../node/output.ts";
import { loadCore } from "../../node/platform.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { GAME_JOB } from "../../tools/arena/game.ts";
import { PLOT_FILE } from "../../tools/kit/plot.ts";
import type { TunedParameter } from "../../tools/tune/spsa.ts";
import { openTuneFile, plotPaths } from "../../tools/tune/tune-file.ts";
import { latestValues, runTune, type TunePlan, type TuneStep } from "../../tools/tune/tune.ts";
import { parseParameter } from "../../tools/tune/tuned-parameters.ts";
import { defineCommand, print, warn } from "../command.ts";
import { type CheckedEngine, checkOneEngine, defaultConcurrency, ENGINE_FLAGS } from "../flags/engine.ts";
import { conditionsOf, GAME_FLAGS, openingsOf, RUN_FLAGS } from "../flags/game.ts";
import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { manyTexts, oneText, toggle, wholeNumber } from "../flags/values.ts";
import { interruptible } from "../interruptible.ts";

const STEPS_BETWEEN_PLOTS = 50;

function chooseParameters(given: string[] | undefined, { spec, profile }: CheckedEngine): TunedParameter[] {
  const own = loadCore("tuning").parameters.map(({ name }) => name);
  const texts = given ?? profile.options.map(({ name }) => name).filter((name) => own.includes(name));
  if (texts.length === 0) throw new InputError("name the spin options to tune, each with --param NAME");
  const parameters = texts.map((text) => parseParameter(text, profile.options, spec.options));
  return [...new Map(parameters.map((parameter) => [parameter.name, parameter])).values()];
}

function printValues(plan: TunePlan, steps: TuneStep[], json: boolean): void {
  const values = latestValues(plan, steps);
  const parameters = plan.parameters.map((parameter, index) => ({ ...parameter, value: values[index]! }));
  if (json) return print(JSON.stringify({ games: 2 * steps.length, parameters }));
  const width = Math.max(...parameters.map(({ name }) => name.length));
  print(
    `After ${2 * steps.length} games:`,
    ...parameters.map(
      ({ name, start, value }) => `${name.padEnd(width)} ${String(start).padStart(6)} -> ${value.toFixed(2)}`,
    ),
  );
}

export default defineCommand({
  command: "tune",
  describe: "Tune search parameters, or any engine's spin options, by SPSA",
  builder: (parser) =>
    parser.options({
      ...ENGINE_FLAGS,
      engine: manyTexts("An engine's command line [default: Tsubame's tuning build]"),
      name: manyTexts("The name by which workers know the engine [default: its own]"),
      param: manyTexts("An option to tune: NAME or NAME=MIN,MAX[,STEP] [default: all of Tsubame's parameters]"),
      games: { ...wholeNumber("--games", "The length of the run", 2), default: 10_000 },
      rate: { ...oneText("The share of its step that one net win moves a value at the end"), default: "0.002" },
      out: { ...oneText("Append each step to this file, and resume from it"), default: "tune.jsonl" },
      plot: oneText("Where to draw the paths [default: --out with the ending .svg]"),
      overwrite: toggle("Let the plot replace a file that is no plot"),
      ...GAME_FLAGS,
      ...RUN_FLAGS,
      ...QUEUE_OPTION,
    }),
  async handler(args) {
    const { out, seed, json, plot = `${out.replace(/\.jsonl?$/i, "")}.svg` } = args;
    const rate = Number(args.rate);
    if (!(rate > 0 && rate <= 1)) throw new InputError(`--rate must be above 0 and at most 1, not ${quote(args.rate)}`);
    if (isSameFile(plot, out)) throw new InputError("--plot and --out must be different files");
    for (const path of [out, plot]) await lockOutput(path);
    checkOutput(plot, args.overwrite ? undefined : PLOT_FILE);
    const conditions = conditionsOf(args);
    const openings = openingsOf(args, conditions);
    const checked = await checkOneEngine(args, ["usi", "--build", "tuning"], conditions.rules);
    const parameters = chooseParameters(args.param, checked);
    const pairs = Math.ceil(args.games / 2);
    const plan: TunePlan = { engine: checked.spec, parameters, pairs, rate, seed, openings, conditions };

    if (openings.length === 1)
      warn("Warning: every game starts alike, and at fixed limits many repeat. Give --openings builtin.");
    const file = openTuneFile(out, plan);
    const steps = [...file.entries];
    if (steps.length > 0) warn(`Resuming after the ${2 * steps.length} games in ${out}`);
    const draw = (): void => replaceFile(plot, plotPaths(plan, steps));
    draw();
    const progress = new ProgressLine();
    const onStep = (step: TuneStep): void => {
      file.append(step);
      if (steps.push(step) % STEPS_BETWEEN_PLOTS === 0) draw();
      if (json) return print(JSON.stringify(step));
      for (const fault of step.faults ?? []) {
        progress.clear();
        print(`Pair ${step.pair}: ${fault}`);
      }
      progress.update(`${2 * steps.length}/${2 * pairs} games`);
    };
    const concurrency = args.concurrency ?? defaultConcurrency([plan.engine]);
    const runner = await openRunner(GAME_JOB, { queue: args.queue, concurrency });
    await interruptible(runner, (signal) => runTune(plan, runner, { done: file.entries, onStep, signal })).finally(() =>
      progress.clear(),
    );
    draw();
    printValues(plan, steps, json);
    if (!json) print(`The paths are drawn in ${plot}`);
  },
});
