// From the lab's games to the trainer's.
import { parseMove } from "../../shogi/move.ts";
import { fromCentipawns, MATE, MAX_DEPTH, type Score } from "../../shogi/score.ts";
import { parseSfen } from "../../shogi/sfen.ts";
import { type GameRecord, isFault, SIDES } from "../arena/game.ts";
import type { MatchGame } from "../match/match.ts";
import { matePlies } from "../arena/usi-replies.ts";
import { type StoredGame, UNSCORED } from "../train/data/game.ts";
import { frameGame } from "../train/data/game-file.ts";
import { writeDataFile } from "../train/data/output-file.ts";

const LARGEST_SCORE = 30000;

function scoreOf(centipawns: number): Score {
  const plies = matePlies(centipawns);
  if (plies !== undefined) return Math.sign(centipawns) * (MATE - Math.min(plies, MAX_DEPTH));
  return Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, fromCentipawns(centipawns)));
}

/** Only the scores of the engines named in `teachers` are kept: the others are weaker, or have another scale. */
export function toStoredGame(game: GameRecord, teachers: readonly string[]): StoredGame {
  const { sfen, moves: opening } = game.opening;
  const firstMover = parseSfen(sfen).side + opening.length;
  const scores = game.scores.map((score, index) =>
    score !== null && teachers.includes(game[SIDES[(firstMover + index) % 2]!]) ? scoreOf(score) : UNSCORED,
  );
  return {
    sfen,
    moves: [...opening, ...game.moves].map((text) => parseMove(text)!),
    scores: [...opening.map(() => UNSCORED), ...scores],
    result: game.winner === null ? 0 : game.winner === "black" ? 1 : -1,
  };
}

/** A game that a fault ended is left out, as its result says nothing about its positions. */
export function writePositions(path: string, games: readonly MatchGame[], teachers: readonly string[]): Promise<void> {
  return writeDataFile(path, "league", (writer) => {
    for (const game of games) if (!isFault(game.reason)) writer.write(frameGame(toStoredGame(game, teachers)));
  });
}
