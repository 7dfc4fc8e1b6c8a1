// Game records and match files as training data.
import { statSync } from "node:fs";
import type { ImmutableNode } from "tsshogi";
import { decodeText } from "../../../base/encoding.ts";
import { InputError, withPlace } from "../../../base/errors.ts";
import { readStart } from "../../../node/files.ts";
import { warnOnce } from "../../../node/terminal.ts";
import { type Game, mainNodes } from "../../../records/game.ts";
import { looksLikeRecord } from "../../../records/read-record.ts";
import { isEnding, lastMainNode, winnerOf } from "../../../records/winner.ts";
import { scoreInComment } from "../../../review/annotate.ts";
import type { GameLine } from "../../../shogi/game-line.ts";
import { packSfen } from "../../../shogi/packed-sfen.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { DEFAULT_RULES } from "../../../shogi/rules.ts";
import type { Board } from "../../../wasm/board.ts";
import { findEnding } from "../../../wasm/ending.ts";
import { isFault } from "../../arena/game.ts";
import { MATE_SCORE, toCoreScore } from "../../arena/usi-replies.ts";
import { readJournal } from "../../kit/journal.ts";
import { entriesOf, findSources, titleOf } from "../../kit/record-files.ts";
import { MATCH_FILE } from "../../match/match-file.ts";
import { type Result, type StoredGame, UNSCORED } from "./game.ts";
import type { PlacedGame } from "./sources.ts";

const SAMPLE_BYTES = 2 ** 16;
const RESULTS = { black: 1, white: -1 } as const;
const DRAWS = ["draw", "repetitionDraw", "impass", "maxMoves"];
/** Floodgate's `'** 30 -3334FU`, which is of the search that chose the move. */
const OWN_SCORE = /^\* ([-+]?\d+)(?: |$)/m;
/** Kifu for Windows' and ShogiGUI's analysis, which like ShogiHome's is of the position after the move. */
const ANALYSIS_SCORE = /^\*解析 .*?評価値 ([-+]?\d+)/m;

/** Undefined for the two binary formats. */
export function playedKindOf(path: string): "match" | "records" | undefined {
  if (/\.(games|psv|bin)$/i.test(path)) return undefined;
  const start = readStart(path, SAMPLE_BYTES);
  if (decodeText(start.subarray(0, 4096)).includes(`"${MATCH_FILE.name}"`)) return "match";
  return looksLikeRecord(start) || /\.(kifu?|ki2u?|csa|jkf|usi|sfen)$/i.test(path) ? "records" : undefined;
}

/** Each folder gives way to the records and match files in it. */
export async function withoutFolders(paths: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const given of paths) {
    const isFolder = statSync(given, { throwIfNoEntry: false })?.isDirectory();
    const found = isFolder
      ? (await findSources([given], () => false)).map(({ path }) => path).filter(playedKindOf)
      : [given];
    if (found.length === 0) throw new InputError(`${given} holds no game records or match files`);
    for (const path of found) files.push(path);
  }
  return files;
}

/** `scores` are the lab's, for the side to move. */
function stored(board: Board, line: GameLine, scores: (number | null | undefined)[], result: Result): StoredGame {
  packSfen(board.setGame(line).toSetup(0));
  const { moves } = board;
  const toScore = (score: number | null | undefined) => (typeof score === "number" ? toCoreScore(score) : UNSCORED);
  return { sfen: line.sfen, moves, scores: moves.map((_, ply) => toScore(scores[ply])), result };
}

/** For Black. */
function scoreAt({ comment, next }: ImmutableNode): number | undefined {
  const [, given] = OWN_SCORE.exec(next?.comment ?? "") ?? ANALYSIS_SCORE.exec(comment) ?? [];
  if (given !== undefined) return Math.max(-MATE_SCORE, Math.min(Number(given), MATE_SCORE));
  const score = scoreInComment(comment);
  return score?.type === "mate" ? RESULTS[score.winner] * (MATE_SCORE - score.plies) : score?.value;
}

/** Undefined if neither the record nor the board says. */
function resultOf(board: Board, { record, line }: Game): Result | undefined {
  const winner = winnerOf(record);
  if (winner) return RESULTS[winner];
  const last = lastMainNode<ImmutableNode>(record);
  const ending = findEnding(board.setGame(line), DEFAULT_RULES);
  if (ending) return ending.winner === undefined ? 0 : ending.winner === BLACK ? 1 : -1;
  return isEnding(last) && "type" in last.move && DRAWS.includes(last.move.type) ? 0 : undefined;
}

/** What was not as it should be, counted over all the files so that a large folder gives a few lines. */
export class Shortfalls {
  unscored = 0;
  unfinished = 0;
  faults = 0;

  report(): void {
    const { unscored, unfinished, faults } = this;
    if (unscored > 0)
      warnOnce(`Warning: games without scores: ${unscored}. \`tsubame data relabel --all\` scores them for training`);
    if (unfinished > 0) warnOnce(`Warning: games without a result, stored as draws: ${unfinished}`);
    if (faults > 0) warnOnce(`Warning: games that an engine's fault ended, left out: ${faults}`);
  }
}

/** A record that cannot be read is named and left out. */
export function* gamesOfKifu(board: Board, path: string, shortfalls: Shortfalls): Generator<PlacedGame> {
  for (const entry of entriesOf({ path, isGuess: false })) {
    try {
      if (entry instanceof InputError) throw entry;
      const { record, line } = entry.game;
      const place = titleOf(entry);
      const scores = mainNodes<ImmutableNode>(record).map((node) => {
        const score = scoreAt(node);
        return score && score * RESULTS[node.nextColor];
      });
      const result = withPlace(place, () => resultOf(board, entry.game));
      const game = withPlace(place, () => stored(board, line, scores, result ?? 0));
      if (game.moves.length === 0) continue;
      if (result === undefined) shortfalls.unfinished++;
      yield { game, place };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnOnce(`Warning: ${error.message}; the game is left out`);
    }
  }
}

export function* gamesOfMatch(board: Board, path: string, shortfalls: Shortfalls): Generator<PlacedGame> {
  for (const { game, opening, moves, scores, winner, reason } of readJournal(path, MATCH_FILE).entries) {
    const place = `${path}: game ${game}`;
    const line = { sfen: opening.sfen, moves: [...opening.moves, ...moves] };
    const all = [...opening.moves.map(() => null), ...scores];
    if (isFault(reason)) shortfalls.faults++;
    else yield { game: withPlace(place, () => stored(board, line, all, winner ? RESULTS[winner] : 0)), place };
  }
}
