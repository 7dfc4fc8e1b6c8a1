import { crc32 } from "../../../base/crc32.ts";
import { pick, seededRandom } from "../../../base/random.ts";
import { type Evaluation, fingerprintOf } from "../../../node/evaluation.ts";
import { formatGameLine, type GameLine } from "../../../shogi/game-line.ts";
import { HANDICAPS } from "../../../shogi/handicaps.ts";
import { START_SFEN } from "../../../shogi/sfen.ts";
import { inOrder } from "../../kit/in-order.ts";
import { type JobKind, type JobRunner, runJobs } from "../../kit/job.ts";
import { GameWriter, type Origin } from "../data/game-file.ts";
import type { StoredGame } from "../data/game.ts";
import type { PlaySettings } from "./play-game.ts";

export interface SelfplayInput {
  evaluation: Evaluation;
  play: PlaySettings;
  seed: number;
  index: number;
  start: GameLine;
}

export const SELFPLAY_JOB: JobKind<SelfplayInput, StoredGame> = { name: "selfplay", runsOn: "thread" };

export interface SelfplayOptions {
  out: string;
  /** How many the file should hold in the end. */
  games: number;
  seed: number;
  evaluation: Evaluation;
  play: PlaySettings;
  /** Empty for the even start position. */
  openings: GameLine[];
  /** The share of games that start from a handicap. */
  handicapRate: number;
}

function startOf({ seed, openings, handicapRate }: SelfplayOptions, index: number): GameLine {
  const random = seededRandom(seed, index);
  if (random() < handicapRate) return { sfen: pick(Object.values(HANDICAPS), random)!, moves: [] };
  const { sfen = START_SFEN, moves = [] } = pick(openings, random) ?? {};
  return { sfen, moves };
}

function originOf({ seed, evaluation, play, openings, handicapRate }: SelfplayOptions): Origin {
  const openingSum = crc32(Buffer.from(openings.map(formatGameLine).join("\n"))).toString(16);
  const limits = { nodes: play.nodes ?? 0, depth: play.depth ?? 0 };
  return { seed, evaluation: fingerprintOf(evaluation), ...play, ...limits, openings: openingSum, handicapRate };
}

/** Plays the games that `out` still lacks, and stores them in order. Returns how many it holds, and how many are new. */
export async function selfplay(
  options: SelfplayOptions,
  runner: JobRunner<SelfplayInput, StoredGame>,
  onGame: (game: StoredGame, stored: number) => void = () => undefined,
): Promise<{ games: number; played: number }> {
  const writer = new GameWriter(options.out, originOf(options));
  const first = writer.count;
  const { evaluation, play, seed } = options;
  function* inputs(): Generator<SelfplayInput> {
    for (let index = first; index < options.games; index++)
      yield { evaluation, play, seed, index, start: startOf(options, index) };
  }

  const store = (game: StoredGame): void => {
    writer.append(game);
    onGame(game, writer.count);
  };
  await runJobs(runner, inputs(), inOrder(first, store));
  return { games: writer.count, played: writer.count - first };
}
