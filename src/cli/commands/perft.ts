import { InputError } from "../../base/errors.ts";
import { loadCore } from "../../node/platform.ts";
import { formatMove } from "../../shogi/move.ts";
import type { Board } from "../../wasm/board.ts";
import { createPerftBoard, MAX_PERFT_DEPTH, perft, perftStats } from "../../wasm/perft.ts";
import { defineCommand, print } from "../command.ts";
import { oneText, toggle, wholeNumber } from "../flags/values.ts";
import { KNOWN_COUNTS, type PerftRow, readPerftTable } from "../perft-table.ts";

function verify(board: Board, rows: PerftRow[], maxNodes: number): void {
  const tally = { matched: 0, mismatched: 0, skipped: 0 };
  for (const { position, counts } of rows) {
    board.setGame(position);
    counts.forEach((expected, index) => {
      // A wrong count must not hide behind the limit, so the count before it decides too.
      if (expected > maxNodes && (counts[index - 1] ?? 1) * 593 >= expected) return void tally.skipped++;
      const nodes = perft(board, index + 1);
      tally[nodes === expected ? "matched" : "mismatched"]++;
      if (nodes !== expected)
        print(`MISMATCH at depth ${index + 1}: expected ${expected}, counted ${nodes}: ${position}`);
    });
  }
  print(`${tally.matched} counts match, ${tally.mismatched} do not; ${tally.skipped} above --max-nodes were skipped`);
  if (tally.mismatched > 0 || tally.matched === 0) process.exitCode = 1;
}

function count(board: Board, depth: number, divide: boolean, withStats: boolean): void {
  const start = performance.now();
  let divided: number | undefined;
  for (const move of divide && depth > 0 ? board.legalMoves() : []) {
    const nodes = perft(board.push(move), depth - 1);
    board.pop();
    divided = (divided ?? 0) + nodes;
    print(`${formatMove(move)}: ${nodes}`);
  }
  const stats = withStats ? perftStats(board, depth) : undefined;
  const nodes = stats?.nodes ?? divided ?? perft(board, depth);
  if (stats)
    print(
      `Captures: ${stats.captures}`,
      `Promotions: ${stats.promotions}`,
      `Checks: ${stats.checks}`,
      `Mates: ${stats.mates}`,
    );
  print(`Time (ms): ${Math.round(performance.now() - start)}`, `Nodes searched: ${nodes}`);
}

export default defineCommand({
  command: "perft [depth]",
  describe: "Count the legal move sequences of a given length",
  builder: (parser) =>
    parser.positional("depth", wholeNumber("the depth", "Length in plies", 0, MAX_PERFT_DEPTH)).options({
      sfen: { ...oneText("The position, with optional moves"), default: "startpos" },
      divide: toggle("Show the count for each first move"),
      stats: toggle("Also count the captures, promotions, checks and mates among the last moves"),
      verify: {
        describe: "Check known counts: the built-in ones, or a file of `position<TAB>counts` lines",
        type: "string",
      },
      "max-nodes": { ...wholeNumber("--max-nodes", "With --verify, skip larger counts"), default: 1_000_000_000 },
    }),
  handler({ depth, sfen, divide, stats, verify: table, maxNodes }) {
    const board = createPerftBoard(loadCore());
    if (table !== undefined) return verify(board, table === "" ? KNOWN_COUNTS : readPerftTable(table, board), maxNodes);
    if (depth === undefined) throw new InputError("perft needs a depth, or --verify");
    count(board.setGame(sfen), depth, divide, stats);
  },
});
