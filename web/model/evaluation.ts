// What the engine thinks of the position on the board: live, or as a review has stored it.
import { type Color, type ImmutableNode, type Move, type Record as GameRecord, reverseColor } from "tsshogi";
import type { SearchProgress } from "../../src/library/shared/types.ts";
import { perpetualChecker } from "../../src/records/game.ts";
import { mateScore, toGameScore } from "../../src/review/judge.ts";
import type { GameScore } from "../../src/review/types.ts";
import type { MateSearch } from "./mode.ts";
import { hasLegalMove, readLine } from "./moves.ts";
import { followsFoul, moveOf, pathTo, positionNode, positionOf } from "./nodes.ts";
import type { Store } from "./store.ts";
import { evaluationOf, storedScore } from "./stored-analysis.ts";

export interface Result {
  cause: "checkmate" | "foul" | "perpetualCheck" | "repetition";
  winner?: Color;
}

/** If the rules end the game at the record's cursor. */
export function resultOf(record: GameRecord): Result | undefined {
  const { color } = record.position;
  if (followsFoul(record.current)) return { cause: "foul", winner: color };
  if (!hasLegalMove(record.position)) return { cause: "checkmate", winner: reverseColor(color) };
  if (!record.repetition) return undefined;
  const checker = perpetualChecker(record);
  return checker ? { cause: "perpetualCheck", winner: reverseColor(checker) } : { cause: "repetition" };
}

function liveAnalysis(store: Store) {
  const analysis = store.analysis.value;
  return store.during("browsing") && analysis?.node === positionNode(store.record.current) ? analysis : undefined;
}

/** The live analysis, if it is of the position on the board. */
export function liveProgress(store: Store): SearchProgress | undefined {
  return liveAnalysis(store)?.progress;
}

/** The mate that follows if the side to move does nothing. */
export function liveThreat(store: Store): string[] | undefined {
  return liveAnalysis(store)?.threat;
}

/** The search for a mate, if it is of the position on the board or one of its lines leads there. */
export function shownMateSearch(store: Store): MateSearch | undefined {
  const search = store.during("browsing")?.mateSearch;
  if (!search || !pathTo(store.record.current).includes(search.node)) return undefined;
  // A line that is still being improved may change under the user, and a verdict has lines everywhere.
  if (search.check || (search.run && search.result)) return search;
  const { moves = [], tsume, escape = "" } = search.result ?? {};
  const lines = [moves, tsume?.moves ?? [], [escape]];
  return lines.some((line) => placeOnLine(store, search.node, line) !== undefined) ? search : undefined;
}

/** How many moves of `line` from `node` lead to the position on the board. Undefined if it is off the line. */
export function placeOnLine(store: Store, node: ImmutableNode, line: readonly string[]): number | undefined {
  const path = pathTo(positionNode(store.record.current));
  const played = path.slice(node.ply + 1);
  const isOnLine = path[node.ply] === node && played.every((each, index) => moveOf(each)?.usi === line[index]);
  return isOnLine ? played.length : undefined;
}

function restOfMate(store: Store): { moves: string[] }[] | undefined {
  const { node, result } = shownMateSearch(store) ?? {};
  if (!node || result?.status !== "mate") return undefined;
  const { moves } = result.tsume ?? result;
  const place = placeOnLine(store, node, moves);
  return place === undefined ? undefined : [{ moves: moves.slice(place) }];
}

export function shownScore(store: Store): GameScore | undefined {
  if (!store.during("browsing")) return undefined;
  const result = resultOf(store.record);
  if (result) return result.winner ? mateScore(result.winner, 0) : toGameScore({ type: "cp", value: 0 }, "black");
  const node = positionNode(store.record.current);
  const best = liveProgress(store)?.lines[0];
  return best ? toGameScore(best.score, node.nextColor) : storedScore(node);
}

/** What should have been played in place of the marked move that led here. */
export function betterMove(store: Store): Move | undefined {
  const { current } = store.record;
  const review = store.during("browsing") && evaluationOf(current)?.review;
  return review?.mark ? readLine(positionOf(current.prev!), review.bestLine.slice(0, 1))[0] : undefined;
}

/** For the arrows, best first. At a marked move the stored reply gives way to the better move. */
export function suggestedMoves(store: Store): Move[] {
  const { record } = store;
  const { game, hint } = store.during("playing") ?? {};
  if (typeof hint === "object" && record.current === game?.tip) return readLine(record.position, [hint.move]);
  if (!store.during("browsing")) return [];
  const stored = betterMove(store) ? [] : evaluationOf(positionNode(record.current))?.position.lines;
  const lines = restOfMate(store) ?? liveProgress(store)?.lines ?? stored ?? [];
  return lines.flatMap(({ moves }) => readLine(record.position, moves.slice(0, 1)));
}
