// The data tools that copy files into one, in order. Each returns the number of positions that it wrote.
import { breather } from "../../../node/ending-signals.ts";
import type { Evaluation } from "../../../node/evaluation.ts";
import type { Board } from "../../../wasm/board.ts";
import { inOrder } from "../../kit/in-order.ts";
import { type JobKind, type JobRunner, runJobs } from "../../kit/job.ts";
import { type StoredGame, UNSCORED } from "./game.ts";
import { KeySet } from "./key-set.ts";
import { countScored, encodeAs, formatOfName, writeDataFile } from "./output-file.ts";
import { scoredPlies } from "./positions.ts";
import { RECORD_BYTES } from "./psv.ts";
import { estimateBytes, type PlacedGame, readAs } from "./sources.ts";

export interface Rewrite {
  /** Scratch space. */
  board: Board;
  inputs: string[];
  /** Its name decides its format. */
  out: string;
  /** Whether moves without a score count too. */
  scoresAll?: boolean;
  onProgress?(positions: number): void;
}

async function rewrite(
  { out, onProgress }: Rewrite,
  tool: string,
  produce: (emit: (game: StoredGame) => void) => void | Promise<void>,
): Promise<number> {
  const format = formatOfName(out);
  let positions = 0;
  await writeDataFile(out, tool, (writer) =>
    produce((game) => {
      const scored = countScored(game);
      if (scored > 0 || format === "games") writer.write(encodeAs(format, game));
      positions += scored;
      onProgress?.(positions);
    }),
  );
  return positions;
}

function readInputs({ board, inputs, out, scoresAll }: Rewrite): Generator<PlacedGame> {
  return readAs(formatOfName(out), board, inputs, scoresAll);
}

export async function forEachInput(job: Rewrite, use: (placed: PlacedGame) => void): Promise<void> {
  const breath = breather();
  for (const placed of readInputs(job)) {
    use(placed);
    if (breath.isDue) await breath.take();
  }
}

export function convert(job: Rewrite): Promise<number> {
  return rewrite(job, "convert", (emit) => forEachInput(job, ({ game }) => emit(game)));
}

/** What a KeySet takes for each member while it grows. */
const BYTES_PER_KEY = 48;

/**
 * Keeps the first occurrence of each position. If the keys do not fit `memoryBytes`, each of several passes looks
 * at its share of them, and all that lasts is a bit for each position.
 */
export function dropDuplicates(job: Rewrite, memoryBytes: number): Promise<number> {
  const { board } = job;
  const most = estimateBytes("psv", job.inputs) / RECORD_BYTES;
  const passes = Math.max(1, Math.ceil((most * BYTES_PER_KEY) / memoryBytes));
  const repeats = new Uint8Array(Math.ceil(most / 8));
  return rewrite(job, "dedupe", async (emit) => {
    for (let pass = 0; pass < passes; pass++) {
      const seen = new KeySet();
      let index = 0;
      await forEachInput(job, ({ game, place }) => {
        for (const plies = scoredPlies(board, game, place); !plies.next().done; index++) {
          const { key } = board;
          const [byte, bit] = [Math.floor(index / 8), 1 << (index % 8)];
          if (Number(key >> 40n) % passes === pass && !seen.add(key)) repeats[byte]! |= bit;
          if (repeats[byte]! & bit) game.scores[board.length] = UNSCORED;
        }
        if (pass === passes - 1) emit(game);
      });
    }
  });
}

export interface Labeller {
  evaluation: Evaluation;
  /** With neither limit, the label is the static value. */
  nodes: number | undefined;
  depth: number | undefined;
}

export interface RelabelInput extends Labeller {
  index: number;
  games: PlacedGame[];
}

export const RELABEL_JOB: JobKind<RelabelInput, StoredGame[]> = { name: "relabel", runsOn: "thread" };
const POSITIONS_PER_JOB = 256;

/** Replaces every score. */
export function relabel(
  job: Rewrite,
  labeller: Labeller,
  runner: JobRunner<RelabelInput, StoredGame[]>,
): Promise<number> {
  function* inputs(): Generator<RelabelInput> {
    let input: RelabelInput = { ...labeller, index: 0, games: [] };
    let positions = 0;
    for (const placed of readInputs(job)) {
      input.games.push(placed);
      if ((positions += placed.game.moves.length) < POSITIONS_PER_JOB) continue;
      yield input;
      input = { ...labeller, index: input.index + 1, games: [] };
      positions = 0;
    }
    yield input;
  }
  return rewrite(job, "relabel", (emit) =>
    runJobs(
      runner,
      inputs(),
      inOrder(0, (games) => games.forEach(emit)),
    ),
  );
}
