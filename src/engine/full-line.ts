import type { Board } from "../wasm/board.ts";
import type { TableView } from "../wasm/hash-table.ts";
import { MAX_DEPTH } from "../shogi/score.ts";
import type { SearchLine } from "../wasm/searcher.ts";
import type { ShownLine } from "./result.ts";

/** Continues a line with the hash table's moves, for as long as they are legal and reach new positions. */
export function fillFromTable(board: Board, table: TableView, line: SearchLine): ShownLine {
  const { exports } = board.core;
  exports.useTable(table.address, table.bytes, table.searchNumber);
  const moves = [];
  const seen = new Map([[board.key, 0]]);
  const checks = [board.inCheck];
  let repetition: ShownLine["repetition"];
  while (moves.length < MAX_DEPTH && !repetition) {
    const move: number = line.moves[moves.length] ?? exports.tableMove(board.address);
    if (!board.tryPush(move)) break;
    moves.push(move);
    checks.push(board.inCheck);
    const earlier = seen.get(board.key);
    seen.set(board.key, moves.length);
    if (earlier === undefined || moves.length < line.moves.length) continue;
    const wasAlwaysChecked = (parity: number): boolean =>
      checks.slice(earlier + 1).every((check, index) => index % 2 !== parity || check);
    repetition = wasAlwaysChecked(0) ? "loss" : wasAlwaysChecked(1) ? "win" : "draw";
  }
  board.pop(moves.length);
  return { ...line, moves, repetition };
}
