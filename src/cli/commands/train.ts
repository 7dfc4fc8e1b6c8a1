import { lockOutput } from "../../node/output.ts";
import { ownNetworkPath } from "../../node/paths.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { KING_BUCKET_CHOICES } from "../../tools/train/trainer/layout.ts";
import type { Epoch } from "../../tools/train/trainer/schedule.ts";
import {
  DEFAULT_RATES,
  DEFAULT_SETTINGS as DEFAULTS,
  MIN_LINE_PLIES,
  TEACHER_EPOCH,
} from "../../tools/train/trainer/settings.ts";
import { plotPath, train } from "../../tools/train/trainer/train.ts";
import { MAX_WIDTH, MODELS } from "../../wasm/network/own-shape.ts";
import { defineCommand, print } from "../command.ts";
import { evaluationOf, NETWORK_OPTIONS, SEED_OPTION } from "../flags/search.ts";
import { manyTexts, oneText, realNumber, toggle, wholeNumber } from "../flags/values.ts";

function formatEpoch(number: number, { trainingLoss, validationLoss, rate, samples }: Epoch): string {
  const losses = `training loss ${trainingLoss.toFixed(6)}, validation loss ${validationLoss.toFixed(6)}`;
  return `epoch ${number}: ${losses}, rate ${rate.toPrecision(2)}, ${samples} samples`;
}

export default defineCommand({
  command: "train",
  describe: "Train a network on stored data or from a teacher; run it again to continue",
  builder: (parser) =>
    parser.options({
      out: { ...oneText("The network to write; its checkpoint and loss plot go beside it"), demandOption: true },
      data: { describe: "Game files or .psv files", type: "string", array: true },
      teacher: oneText("A network, or `handcrafted`, that labels fresh lines; they start from --data if it is given"),
      "co-teacher": manyTexts("A further teacher; the labels are the mean of all. It may be given several times"),
      ...NETWORK_OPTIONS,
      init: oneText("A network, a checkpoint or `builtin` to start from, in place of fresh weights"),
      model: { describe: "One wide layer, or the small linear model", choices: MODELS, defaultDescription: "layer" },
      width: {
        ...wholeNumber("--width", "Neurons per view, a multiple of 64", 64, MAX_WIDTH),
        defaultDescription: "256",
      },
      "king-buckets": {
        describe: "Sets of weights, chosen by the own king's square",
        type: "number",
        choices: KING_BUCKET_CHOICES,
        defaultDescription: "1",
      },
      epochs: { ...wholeNumber("--epochs", "Epochs of the whole run", 1, 100_000), default: DEFAULTS.epochs },
      "epoch-size": {
        ...wholeNumber("--epoch-size", "Positions between validations and checkpoints"),
        defaultDescription: `all the data, or ${TEACHER_EPOCH} from a teacher`,
      },
      passes: {
        ...wholeNumber("--passes", "Times that an epoch uses each of its positions", 1, 100),
        default: DEFAULTS.passes,
      },
      "batch-size": {
        ...wholeNumber("--batch-size", "Positions in a step, a multiple of 32", 32, 65536),
        default: DEFAULTS.batchSize,
      },
      rate: {
        ...realNumber("--rate", "The learning rate at its highest"),
        defaultDescription: `${DEFAULT_RATES.layer}, or ${DEFAULT_RATES.linear} for the linear model`,
      },
      decay: { ...realNumber("--decay", "Pull of each weight toward those it shares with"), default: DEFAULTS.decay },
      schedule: { describe: "How the rate falls", choices: ["cosine", "plateau"] as const, default: DEFAULTS.schedule },
      patience: {
        ...wholeNumber("--patience", "Epochs without progress that make a plateau"),
        default: DEFAULTS.patience,
      },
      "plateau-factor": {
        ...realNumber("--plateau-factor", "What a plateau multiplies the rate by"),
        default: DEFAULTS.plateauFactor,
      },
      "early-stop": {
        ...wholeNumber("--early-stop", "Epochs without progress that end the run; 0 for never", 0),
        default: DEFAULTS.earlyStop,
      },
      "result-weight": {
        ...realNumber("--result-weight", "The result's share of a stored position's target"),
        default: DEFAULTS.resultWeight,
      },
      "look-ahead": {
        ...realNumber("--look-ahead", "Share of a stored game's target that comes from the next position's"),
        default: DEFAULTS.lookAhead,
      },
      "with-tactics": toggle("Learn only what the search's tactical term leaves of a stored score"),
      "stored-share": {
        ...realNumber("--stored-share", "With a teacher, the share of positions that keep their stored scores"),
        default: DEFAULTS.storedShare,
      },
      "score-cap": {
        ...wholeNumber("--score-cap", "Largest stored score in centipawns, mates included", 1, 30000),
        default: DEFAULTS.scoreCap,
      },
      contrast: {
        ...realNumber("--contrast", "Stress on what each move of a teacher's line changes"),
        default: DEFAULTS.contrast,
      },
      "line-plies": {
        ...wholeNumber("--line-plies", "Longest line of a teacher from a stored position", MIN_LINE_PLIES, 120),
        default: DEFAULTS.linePlies,
      },
      "hold-out": {
        ...realNumber("--hold-out", "Share of games kept for validation", 0.001, 0.5),
        default: DEFAULTS.holdOut,
      },
      "drop-duplicates": toggle("Use only the first occurrence of a position"),
      overwrite: toggle("Start afresh if the files at --out are not those of this run"),
      seed: SEED_OPTION,
      threads: {
        ...wholeNumber("--threads", "Threads; the network is the same for any number", 1, 128),
        defaultDescription: "all cores",
      },
    }),
  async handler(args) {
    await lockOutput(args.out);
    const progress = new ProgressLine();
    let epochStart = performance.now();
    const history = await train({
      ...args,
      init: args.init && ownNetworkPath(args.init),
      teacher: args.teacher === undefined ? undefined : evaluationOf({ ...args, eval: args.teacher }),
      coTeachers: args.coTeacher?.map((name) => evaluationOf({ ...args, eval: name })),
      dropsDuplicates: args.dropDuplicates,
      onProgress(epoch, share, { samples, squaredError }) {
        const speed = Math.round((1000 * samples) / (performance.now() - epochStart));
        const loss = (squaredError / samples).toFixed(6);
        progress.update(
          `epoch ${epoch} of ${args.epochs}, ${Math.floor(100 * share)}%: loss ${loss}, ${speed} samples/s`,
        );
      },
      onEpoch(epochs) {
        progress.clear();
        print(formatEpoch(epochs.length, epochs.at(-1)!));
        epochStart = performance.now();
      },
    });
    const losses = history.map(({ validationLoss }) => validationLoss);
    const best = losses.indexOf(losses.reduce((a, b) => Math.min(a, b))) + 1;
    print(
      `${args.out} holds the network of epoch ${best} of ${history.length}; ${plotPath(args.out)} shows the losses`,
    );
  },
});
