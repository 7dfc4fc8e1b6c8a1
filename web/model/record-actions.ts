// What the user does to the record outside a game.
import type { ImmutableNode, Move, Record as GameRecord } from "tsshogi";
import type { Remark } from "../../src/records/game.ts";
import { follow, isBlank, pathTo, positionNode, siblingsOf } from "./nodes.ts";
import { stopPractice } from "./practice.ts";
import type { Store } from "./store.ts";

export function replaceRecord(store: Store, record: GameRecord, remarks: Remark[] = []): void {
  // A dropped edit has a notice of its own.
  const hadWork = !isBlank(store.study.record) && !store.hasEdited;
  stopPractice(store);
  store.open({ record, remarks, game: undefined });
  store.view.value = "board";
  if (hadWork) store.announce({ code: "recordReplaced" }, "undoable");
}

export function goToNode(store: Store, node: ImmutableNode): void {
  store.record.gotoNode(node);
  store.recordChanged();
}

export function goToPly(store: Store, ply: number): void {
  store.record.goto(ply);
  store.recordChanged();
}

export function switchVariation(store: Store, step: 1 | -1): void {
  const { current } = store.record;
  const other = siblingsOf(current)[current.branchIndex + step];
  if (other) goToNode(store, other);
}

/** A move that differs from the record's next becomes a variation. The board shows the first `shown` moves. */
export function addMoves(store: Store, moves: readonly Move[], shown = moves.length): void {
  const { record } = store;
  if (!follow(positionNode(record.current), moves)) store.keepForUndo("move");
  for (const move of moves) record.append(move);
  record.goto(record.current.ply - moves.length + shown);
  store.recordChanged();
}

export function deleteFromCursor(store: Store): void {
  if (!store.during("browsing") || !store.record.first.next) return;
  store.keepForUndo("deletion");
  store.record.removeCurrentMove();
  store.changeBrowsing({ review: undefined });
  store.recordChanged();
  store.announce({ code: "movesDeleted" }, "undoable");
}

export function isInVariation(node: ImmutableNode): boolean {
  return pathTo(node).some((each) => !each.isFirstBranch);
}

/** Makes the moves up to the cursor the main line. */
export function promoteLine(record: GameRecord): void {
  const { current } = record;
  for (const node of pathTo(current).filter((each) => !each.isFirstBranch)) {
    record.goto(node.ply);
    while (!node.isFirstBranch) record.swapWithPreviousBranch();
  }
  record.goto(current.ply);
}

export function makeMainLine(store: Store): void {
  store.keepForUndo("mainLine");
  promoteLine(store.record);
  store.recordChanged();
}

export function returnToMainLine(store: Store): void {
  store.record.resetAllBranchSelection();
  store.recordChanged();
}

export function setComment(store: Store, comment: string): void {
  store.keepForUndo("comment");
  store.record.current.comment = comment;
  store.recordChanged();
}
