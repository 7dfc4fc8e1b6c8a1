import type { Board } from "../../../wasm/board.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { isMateScore, toCentipawns } from "../../../shogi/score.ts";
import { GameFile, isGameFile } from "./game-file.ts";
import { InputFile } from "./input-file.ts";
import { loadRecord, scoredPlies } from "./positions.ts";
import { countRecords, type Label, RECORD_BYTES } from "./psv.ts";

export interface DataStats {
  /** Records belong to no game. */
  games: number;
  /** Those with a score. */
  positions: number;
  /** Of the games; in a file of records, of the positions. */
  results: { black: number; white: number; draw: number };
  inCheck: number;
  mateScores: number;
  /** The mean size of the other scores. */
  meanCentipawns: number;
  bytes: number;
  /** The remains of games that were being written when their runs were killed. */
  cutOffBytes: number;
}

/** Reads every position, so it also checks the files. */
export function gatherStats(board: Board, paths: string[], onProgress?: (positions: number) => void): DataStats {
  const results = { black: 0, white: 0, draw: 0 };
  const stats = {
    games: 0,
    positions: 0,
    results,
    inCheck: 0,
    mateScores: 0,
    meanCentipawns: 0,
    bytes: 0,
    cutOffBytes: 0,
  };
  let centipawns = 0;
  const countResult = (forBlack: number): number => results[forBlack > 0 ? "black" : forBlack < 0 ? "white" : "draw"]++;
  const countPosition = ({ score }: Label): void => {
    stats.inCheck += Number(board.inCheck);
    if (isMateScore(score)) stats.mateScores++;
    else centipawns += Math.abs(toCentipawns(score));
    if (++stats.positions % 4096 === 0) onProgress?.(stats.positions);
  };

  function countGames(games: GameFile): void {
    for (const { game, place } of games.games()) {
      stats.games++;
      countResult(game.result);
      for (const label of scoredPlies(board, game, games.describe(place))) countPosition(label);
    }
    stats.cutOffBytes += games.file.size - games.end;
  }

  function countLoneRecords(file: InputFile): void {
    for (let index = 0, count = countRecords(file); index < count; index++) {
      const label = loadRecord(board, file, index, file.scan(index * RECORD_BYTES, RECORD_BYTES));
      countResult(board.side === BLACK ? label.result : -label.result);
      countPosition(label);
    }
  }

  for (const path of paths) {
    const file = new InputFile(path);
    try {
      stats.bytes += file.size;
      if (isGameFile(file)) countGames(new GameFile(file));
      else countLoneRecords(file);
    } finally {
      file.close();
    }
  }
  return { ...stats, meanCentipawns: Math.round(centipawns / (stats.positions - stats.mateScores || 1)) };
}
