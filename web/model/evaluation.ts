// What the engine thinks of positions: live, or stored on the record's nodes by a game analysis.
import type { ImmutableNode, Move } from "tsshogi";
import type { SearchProgress } from "../../src/library/shared/types.ts";
import { mateScore, toGameScore } from "../../src/review/judge.ts";
import type { GameScore, Mark, MoveReview, PositionAnalysis } from "../../src/review/types.ts";
import type { MateSearch } from "./mode.ts";
import { readLine } from "./moves.ts";
import { positionNode } from "./nodes.ts";
import type { Store } from "./store.ts";

export interface Evaluation {
  position: PositionAnalysis;
  /** Of the move that led here. */
  review?: MoveReview | undefined;
}

export function evaluationOf(node: ImmutableNode): Evaluation | undefined {
  return node.customData as Evaluation | undefined;
}

export function markOf(node: ImmutableNode): Mark | undefined {
  return evaluationOf(node)?.review?.mark ?? undefined;
}

/** An analysed record, from this page, `tsubame analyze` or ShogiHome, has its scores in comments. */
function scoreInComment(comment: string): GameScore | undefined {
  const [, value, winner, plies] = /^#(?:評価値=(-?\d{1,6})|詰み=(先|後)手勝ち(?::(\d{1,4})手)?)/m.exec(comment) ?? [];
  if (winner) return mateScore(winner === "先" ? "black" : "white", Number(plies ?? 0));
  return value === undefined ? undefined : toGameScore({ type: "cp", value: Number(value) }, "black");
}

export function storedScore(node: ImmutableNode): GameScore | undefined {
  return evaluationOf(node)?.position.score ?? scoreInComment(node.comment);
}

/** The live analysis, if it is of the position on the board. */
export function liveProgress(store: Store): SearchProgress | undefined {
  const analysis = store.analysis.value;
  return store.during("browsing") && analysis?.node === positionNode(store.record.current)
    ? analysis.progress
    : undefined;
}

/** The search for a mate, if it is of the position on the board. */
export function shownMateSearch(store: Store): MateSearch | undefined {
  const search = store.during("browsing")?.mateSearch;
  return search?.node === positionNode(store.record.current) ? search : undefined;
}

export function shownScore(store: Store): GameScore | undefined {
  if (!store.during("browsing")) return undefined;
  const node = positionNode(store.record.current);
  const best = liveProgress(store)?.lines[0];
  return best ? toGameScore(best.score, node.nextColor) : storedScore(node);
}

/** For the arrows, best first. */
export function suggestedMoves(store: Store): Move[] {
  if (!store.during("browsing")) return [];
  const { record } = store;
  const node = positionNode(record.current);
  const result = shownMateSearch(store)?.result;
  const mate = result?.status === "mate" ? [result] : undefined;
  const lines = mate ?? liveProgress(store)?.lines ?? evaluationOf(node)?.position.lines ?? [];
  return lines.flatMap(({ moves }) => readLine(record.position, moves.slice(0, 1)));
}
