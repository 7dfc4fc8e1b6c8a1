import { availableParallelism } from "node:os";
import { InputError } from "../../../base/errors.ts";
import { seededRandom } from "../../../base/random.ts";
import { openEvaluation } from "../../../node/evaluation.ts";
import { fingerprintBytes } from "../../../node/fingerprint.ts";
import { checkOutput, type FileKind } from "../../../node/output.ts";
import { loadCore } from "../../../node/platform.ts";
import { replaceFile } from "../../../node/safe-write.ts";
import { Board } from "../../../wasm/board.ts";
import type { Core } from "../../../wasm/core.ts";
import { encodeNetwork, isOwnNetwork } from "../../../wasm/network/own-file.ts";
import { LINEAR_SHAPE, type Model } from "../../../wasm/network/own-shape.ts";
import { PLOT_FILE, plotLines } from "../../kit/plot.ts";
import { writeCheckpoint } from "./checkpoint.ts";
import type { TrainExports } from "./kernels.ts";
import { layerShape, Layout } from "./layout.ts";
import { checkpointPath, describeRun, findResumption, fingerprintOutput } from "./resume.ts";
import { type DataIndex, indexData, RUN_LENGTH } from "./runs.ts";
import { type Epoch, isBestSoFar, isFinished, scheduleAfter } from "./schedule.ts";
import { DEFAULT_RATES, DEFAULT_SETTINGS, type Settings, TEACHER_EPOCH, teachersOf } from "./settings.ts";
import { readStartingWeights, type StartingWeights } from "./start.ts";
import { planMemory, type Tally } from "./stepper.ts";
import { Team } from "./team.ts";
import { initialise, quantise } from "./weights.ts";

type Optional<T> = { [Key in keyof T]?: T[Key] | undefined };

export interface TrainOptions extends Optional<Omit<Settings, "shape" | "tactics">> {
  /** The network to write. Its checkpoint and its plot go beside it; if the checkpoint exists, the run continues. */
  out: string;
  /** A network or a checkpoint to start from. It also decides the shape. */
  init?: string | undefined;
  model?: Model | undefined;
  width?: number | undefined;
  kingBuckets?: number | undefined;
  threads?: number | undefined;
  /** Starts afresh if the files at `out` are not those of this run. */
  overwrite?: boolean | undefined;
  /** `share` is how much of the epoch is done. */
  onProgress?(epoch: number, share: number, sofar: Tally): void;
  onEpoch?(history: Epoch[]): void;
}

const NETWORK_FILE: FileKind = { name: "one of Tsubame's own networks", matches: isOwnNetwork };
const VALIDATION_SAMPLES = 400_000;
/** About 6 GB. */
const MAX_KEPT_SAMPLES = 50_000_000;
const SAMPLES_BETWEEN_REPORTS = 2 ** 19;

export function plotPath(out: string): string {
  return `${out}.loss.svg`;
}

function settingsOf(options: TrainOptions, start: StartingWeights | undefined): Settings {
  const { model, width, kingBuckets } = options;
  if (start && (model ?? width ?? kingBuckets))
    throw new InputError("the shape comes from the network that the run starts from: give no other");
  if (model === "linear" && (width ?? kingBuckets))
    throw new InputError("the linear model has no width and no king buckets");
  const shape = start?.shape ?? (model === "linear" ? LINEAR_SHAPE : layerShape(width ?? 256, kingBuckets ?? 1));
  const defaults = { ...DEFAULT_SETTINGS, rate: DEFAULT_RATES[shape.model] };
  const given = Object.keys(defaults).map((key) => [key, options[key as keyof typeof defaults]]);
  const settings: Settings = {
    ...defaults,
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    shape,
    tactics: start?.tactics,
  };
  if (shape.model === "layer" && shape.width % 64 !== 0)
    throw new InputError(`the width must be a multiple of 64, not ${width}`);
  if (settings.batchSize % RUN_LENGTH !== 0)
    throw new InputError(`the batch size must be a multiple of ${RUN_LENGTH}, not ${settings.batchSize}`);
  if (!settings.teacher && settings.data.length === 0)
    throw new InputError("there is nothing to learn from: give data, a teacher, or both");
  if (!settings.teacher && settings.coTeachers.length > 0)
    throw new InputError("a co-teacher joins a teacher: give both");
  if (settings.storedShare > 0 && !(settings.teacher && settings.data.length > 0))
    throw new InputError("a stored share mixes data with a teacher's lines: give both");
  if (settings.withTactics && shape.model === "linear")
    throw new InputError("the search adds no tactical term to the linear model");
  return settings;
}

/** Finds out at once whether the teachers load. One's values leave out its own tactical term, so its student needs the same. */
function withTeachersTerm(core: Core, settings: Settings): Settings {
  const terms = teachersOf(settings).map((teacher) => {
    const loaded = openEvaluation(core, teacher);
    loaded?.network.dispose();
    return loaded?.tactics;
  });
  const soleTerm = settings.shape.model === "layer" && terms.length === 1 ? terms[0] : undefined;
  return { ...settings, tactics: soleTerm ?? settings.tactics };
}

/** How many batches an epoch and a validation take. */
function batchCounts(
  { teacher, data, epochSize, batchSize, holdOut, passes, storedShare }: Settings,
  index: DataIndex,
): [number, number] {
  if (data.length > 0 && index.training.length === 0)
    throw new InputError(`no scored position is left to train on in ${data.join(", ")}`);
  const validatesOnStored = !teacher || storedShare > 0;
  if (validatesOnStored && index.heldOut.length === 0)
    throw new InputError(`there are too few games to hold out ${holdOut} of them for validation`);
  const epoch = epochSize ?? (teacher ? TEACHER_EPOCH : index.training.length * RUN_LENGTH);
  if (passes > 1 && epoch > MAX_KEPT_SAMPLES)
    throw new InputError(`several passes keep an epoch in memory: its size must be at most ${MAX_KEPT_SAMPLES}`);
  const validation = validatesOnStored ? index.heldOut.length * RUN_LENGTH : epoch / 10;
  return [Math.ceil(epoch / batchSize), Math.ceil(Math.min(validation, VALIDATION_SAMPLES) / batchSize)];
}

function lossPlot(history: Epoch[]): string {
  const series = (name: string, key: keyof Epoch) => ({
    name,
    points: history.map((epoch, index) => ({ x: index + 1, y: epoch[key] })),
  });
  return plotLines({
    title: "Loss",
    xLabel: "epoch",
    series: [series("training", "trainingLoss"), series("validation", "validationLoss")],
  });
}

function meanError({ squaredError, samples }: Tally): number {
  if (samples > 0) return squaredError / samples;
  throw new InputError("there are too few quiet positions to train on and to validate with");
}

/** Trains a network, and returns every epoch of the run. `out` holds the one with the best validation loss. The caller holds the lock. */
export async function train(options: TrainOptions): Promise<Epoch[]> {
  const { out, overwrite = false } = options;
  checkOutput(out, overwrite ? undefined : NETWORK_FILE);
  checkOutput(plotPath(out), overwrite ? undefined : PLOT_FILE);
  const start = options.init === undefined ? undefined : readStartingWeights(options.init);
  const core = loadCore("train");
  const settings = withTeachersTerm(core, settingsOf(options, start));
  const { shape, tactics, batchSize, passes } = settings;
  const unit = (core.exports as TrainExports).valueUnit();
  const index = indexData(new Board(core), settings.data, settings.holdOut, settings.dropsDuplicates);
  const [batches, validationBatches] = batchCounts(settings, index);
  const run = describeRun(settings, out, options.init);
  const resumed = findResumption(run, overwrite);
  const history = resumed?.history ?? [];
  // Also finds out at once whether the files can be written.
  replaceFile(plotPath(out), lossPlot(history));

  const layout = new Layout(shape);
  const plan = planMemory(core, layout, batchSize, options.threads ?? availableParallelism());
  const state = new Float32Array(core.memory.buffer, plan.state, layout.stateFloats);
  if (resumed) state.set(resumed.state);
  else if (start) start.fill(state, unit);
  else initialise(layout, state, seededRandom(settings.seed));
  const encodeState = (): Uint8Array => encodeNetwork({ ...quantise(layout, state, unit), tactics });
  if (resumed?.isNetworkDue) replaceFile(out, encodeState());

  let network = resumed?.network;
  function save(): void {
    const best = isBestSoFar(history) ? encodeState() : undefined;
    if (best) network = { fingerprint: fingerprintBytes(best), replaces: fingerprintOutput(out) };
    writeCheckpoint(checkpointPath(out), {
      shape,
      origin: run.origin,
      inputs: run.inputs,
      network,
      history,
      state,
      tactics,
    });
    if (best) replaceFile(out, best);
    replaceFile(plotPath(out), lossPlot(history));
  }

  const team = new Team({ program: { module: core.module, memory: core.memory }, plan, settings, index });
  const threads = plan.threads.length;
  const batchesPerOrder = threads * Math.ceil(SAMPLES_BETWEEN_REPORTS / batchSize / threads);
  const steps = batches * passes;
  async function runEpoch(): Promise<Epoch> {
    const epoch = history.length;
    const rateAt = scheduleAfter(settings, history, steps);
    const total = { samples: 0, squaredError: 0 };
    for (let done = 0; done < steps;) {
      const count = Math.min(batchesPerOrder, batches - (done % batches));
      const rates = Array.from({ length: count }, (_, step) => rateAt(epoch * steps + done + step));
      const first = epoch * batches + (done % batches);
      const tally = await team.run({ purpose: "training", first, count, rates, keeps: done < steps - batches });
      total.samples += tally.samples;
      total.squaredError += tally.squaredError;
      done += count;
      options.onProgress?.(epoch + 1, done / steps, total);
    }
    const validation = await team.run({
      purpose: "heldOut",
      first: 0,
      count: validationBatches,
      rates: [],
      keeps: true,
    });
    return {
      samples: total.samples,
      rate: rateAt((epoch + 1) * steps - 1),
      trainingLoss: meanError(total),
      validationLoss: meanError(validation),
    };
  }

  try {
    while (!isFinished(settings, history)) {
      history.push(await runEpoch());
      save();
      options.onEpoch?.(history);
    }
  } finally {
    await team.close();
  }
  return history;
}
