// What the engine thinks of positions: live, or stored on the record's nodes by a game analysis.
import { mateScore, toGameScore } from "../../src/review/judge.ts";
import type { GameScore, Mark, MoveReview, PositionAnalysis } from "../../src/review/types.ts";
import type { ImmutableNode, Move } from "tsshogi";
import type { SearchProgress } from "../../src/library/shared/types.ts";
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
export function liveProgress({ analysis, record, game, draft }: Store): SearchProgress | undefined {
  return !game && !draft && analysis?.node === positionNode(record.current) ? analysis.progress : undefined;
}

export function shownScore(store: Store): GameScore | undefined {
  if (store.game || store.draft) return undefined;
  const node = positionNode(store.record.current);
  const best = liveProgress(store)?.lines[0];
  return best ? toGameScore(best.score, node.nextColor) : storedScore(node);
}

/** For the arrows, best first. */
export function suggestedMoves(store: Store): Move[] {
  const { record, mateSearch, game, draft } = store;
  if (game || draft) return [];
  const node = positionNode(record.current);
  const mate = mateSearch?.node === node && mateSearch.result?.status === "mate" ? [mateSearch.result] : undefined;
  const lines = mate ?? liveProgress(store)?.lines ?? evaluationOf(node)?.position.lines ?? [];
  return lines.flatMap(({ moves }) => readLine(record.position, moves.slice(0, 1)));
}
