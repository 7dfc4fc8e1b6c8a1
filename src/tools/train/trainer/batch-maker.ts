// Makes batches, in a memory of its own. A batch depends only on the settings and its number, so that any thread
// can make it, and a resumed run sees the same ones.
import { pick, type Random, seededRandom } from "../../../base/random.ts";
import { loadEvaluation } from "../../../node/evaluation.ts";
import { loadCore } from "../../../node/platform.ts";
import { HANDICAPS } from "../../../shogi/handicaps.ts";
import { fromCentipawns } from "../../../shogi/score.ts";
import { START_SFEN } from "../../../shogi/sfen.ts";
import { Board } from "../../../wasm/board.ts";
import type { Address } from "../../../wasm/heap.ts";
import { loadOwnNetwork } from "../../../wasm/network/own-network.ts";
import { inputRowCount, OUTPUT_ROWS } from "../../../wasm/network/own-shape.ts";
import { Workspace } from "../../../wasm/workspace.ts";
import type { Label } from "../data/psv.ts";
import { NO_PARENT, type TrainExports } from "./kernels.ts";
import { Layout } from "./layout.ts";
import { RunReader } from "./run-reader.ts";
import { type DataIndex, RUN_LENGTH, type RunList } from "./runs.ts";
import { MIN_LINE_PLIES, type Settings, teachersOf } from "./settings.ts";
import { isQuiet } from "../data/quiet.ts";

export type Purpose = keyof DataIndex;

/** A search spends little time on games that are decided, so fewer lines start there. */
const UNDECIDED_SCORE = 700;
const MARCH_RATE = 0.02;
const HANDICAP_RATE = 0.05;
/** A prime above any number of runs: its multiples visit each run once. */
const SCATTER = 2654435761n;

function between(lowest: number, highest: number, random: Random): number {
  return lowest + Math.floor((highest - lowest + 1) * random());
}

/** Where stored scores are learnt at all, they alone judge the network: a teacher beside them only steadies it. */
function storedRunsPerBatch({ teacher, storedShare, batchSize }: Settings, purpose: Purpose): number {
  const share = !teacher || (storedShare > 0 && purpose === "heldOut") ? 1 : storedShare;
  return Math.ceil((share * batchSize) / RUN_LENGTH);
}

export class BatchMaker {
  readonly core = loadCore("train");
  readonly board = new Board(this.core);
  readonly batch: Address;
  private readonly wasm = this.core.exports as TrainExports;
  private readonly reader: RunReader;

  constructor(
    private readonly settings: Settings,
    private readonly index: DataIndex,
  ) {
    const { core, wasm } = this;
    const { shape, tactics } = settings;
    this.reader = new RunReader(this.board, settings.data, settings.lookAhead);
    this.batch = core.heap.allocate(wasm.batchBytes(settings.batchSize));
    const teachers = teachersOf(settings);
    wasm.useTeacherMemory(core.heap.allocate(teachers.length * wasm.teacherBytes()));
    for (const teacher of teachers) wasm.addTeacher(loadEvaluation(core, teacher)?.address ?? 0);
    wasm.attachThread(new Workspace(core).view.block);

    const layout = new Layout(shape);
    const offsets = Uint32Array.from(
      { length: inputRowCount(shape) + OUTPUT_ROWS },
      (_, row) => 4 * layout.placeOf(row * shape.width),
    );
    const rowMap = { shape: { ...shape, width: 2 }, scale: 1, weights: new Int16Array(offsets.buffer), tactics };
    wasm.useRowMap(loadOwnNetwork(core, rowMap).address);
  }

  /** The bytes are valid until the next call. */
  make(purpose: Purpose, number: number): Uint8Array {
    const { wasm, batch, settings } = this;
    const runs = this.index[purpose];
    wasm.clearBatch(batch, settings.batchSize);
    const storedRuns = storedRunsPerBatch(settings, purpose);
    this.addStored(runs, number * storedRuns, storedRuns, purpose === "training");
    if (storedRuns * RUN_LENGTH < settings.batchSize)
      this.fillWithLines(runs, seededRandom(purpose === "training" ? settings.seed : -1, number));
    return this.core.bytes.subarray(batch, batch + wasm.batchSize(batch));
  }

  private fillWithLines(runs: RunList, random: Random): void {
    const { batchSize } = this.settings;
    // The bound ends it on data whose every position is mated.
    for (let tries = 0; tries < batchSize * RUN_LENGTH && this.wasm.sampleCount(this.batch) < batchSize; tries++) {
      if (runs.length > 0) this.addBranches(runs, random);
      else this.addOpening(random);
    }
  }

  private addStored(runs: RunList, first: number, count: number, repeats: boolean): void {
    for (let drawn = first; drawn < first + count && (repeats || drawn < runs.length); drawn++) {
      const pass = Math.floor(drawn / runs.length);
      const shift = repeats ? Math.floor(seededRandom(this.settings.seed, pass)() * runs.length) : 0;
      const run = runs.at(Number((BigInt(drawn + shift) * SCATTER) % BigInt(runs.length)));
      for (const label of this.reader.positions(run)) this.addIfQuiet(label);
    }
  }

  private addIfQuiet({ score, move, result }: Label): void {
    const { board, wasm } = this;
    if (!isQuiet(board, move)) return;
    const cap = fromCentipawns(this.settings.scoreCap);
    const capped = Math.max(-cap, Math.min(cap, score));
    const resultShift = this.settings.resultWeight * ((result + 1) / 2 - wasm.winRate(capped));
    const sample = wasm.addSample(this.batch, board.address, capped, resultShift, NO_PARENT);
    if (this.settings.withTactics) wasm.allowForTactics(this.batch, sample, board.address);
  }

  /** Lines from a few positions of one stored run. */
  private addBranches(runs: RunList, random: Random): void {
    const run = runs.at(Math.floor(random() * runs.length));
    const bits = (): number => Math.floor(random() * 2 ** 32);
    for (const { score } of this.reader.positions(run, run.mask & bits() & bits() & bits() & bits())) {
      if (random() * Math.abs(score) > UNDECIDED_SCORE && random() > 0.2) continue;
      if (random() < MARCH_RATE) this.addLine(80, 2, between(1, 3, random), random);
      else this.addLine(between(MIN_LINE_PLIES, this.settings.linePlies, random), between(2, 4, random), 0, random);
    }
  }

  /** Without stored games, a line is a whole quick game. */
  private addOpening(random: Random): void {
    this.board.setSfen(random() < HANDICAP_RATE ? pick(Object.values(HANDICAPS), random)! : START_SFEN);
    const marchers = random() < 3 * MARCH_RATE ? between(1, 3, random) : 0;
    this.addLine(Infinity, between(3, 6, random), marchers, random);
  }

  private addLine(plies: number, tries: number, marchers: number, random: Random): void {
    const length = Math.min(plies, this.wasm.MAX_LINE_PLIES.value);
    this.wasm.sampleLine(this.batch, this.board.address, length, tries, marchers, random() * 2 ** 32);
  }
}
