import { Position } from "tsshogi";
import { describe, expect, test } from "vitest";
import { readPerftTable } from "../../src/cli/perft-table.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { createPerftBoard, perft } from "../../src/wasm/perft.ts";
import { MATE } from "../../src/shogi/score.ts";
import { loadCore } from "../../src/node/platform.ts";
import { matingMoves, moveTexts } from "../support/core.js";
import { lacksSharedData, sharedLines, sharedPath } from "../support/shared.js";

let judged = {};

function isPawnDropMate(sfen, text) {
  if (!text.startsWith("P*")) return false;
  if (judged.sfen !== sfen) judged = { sfen, position: Position.newBySFEN(sfen) };
  return judged.position.isPawnDropMate(judged.position.createMoveByUSI(text));
}

describe.skipIf(lacksSharedData)("public data", () => {
  const core = loadCore();
  const board = new Board(core);

  test("perft counts up to 200 million", () => {
    const perftBoard = createPerftBoard(core);
    const rows = readPerftTable(sharedPath("rules/perft.tsv"), perftBoard);
    expect(rows).toHaveLength(22);
    for (const { position, counts } of rows) {
      const quick = counts.filter((count) => count <= 2e8);
      expect(
        quick.map((_, index) => perft(perftBoard.setGame(position), index + 1)),
        position,
      ).toEqual(quick);
    }
  });

  test.each([
    ["legal-moves.txt", "all"],
    ["legal-checks.txt", "checks"],
  ])("%s", (file, kind) => {
    const lines = sharedLines(`rules/${file}`);
    expect(lines).toHaveLength(10000);
    for (let index = 0; index < lines.length; index += 2) {
      const listed = lines[index + 1].trim().split(" ").slice(1);
      const expected = listed.filter((move) => !isPawnDropMate(lines[index], move)).sort();
      // The lists leave out the non-promotions that never help, and include pawn-drop mates.
      const useful = board.setGame(lines[index]).legalMoves("useful");
      expect(moveTexts(board.legalMoves(kind).filter((move) => useful.includes(move))).join(), lines[index]).toBe(
        expected.join(),
      );
    }
  });

  test("no mate in one is claimed where there is none", () => {
    expect(sharedLines("mate/no-mate1.txt").filter((sfen) => board.setGame(sfen).quickMateInOne())).toEqual([]);
  });

  test("every mate in one is found by a search, and nearly all without one", () => {
    const search = new LocalSearch(core, 1);
    const problems = sharedLines("mate/mate1.txt");
    let foundQuickly = 0;
    for (const sfen of problems) {
      const mates = matingMoves(board.setGame(sfen));
      const quick = board.quickMateInOne();
      if (quick) expect(mates, sfen).toContain(quick);
      foundQuickly += Number(quick !== undefined);
      const [line] = search.search(board, { depth: 1, rootMoves: board.legalMoves() }).lines;
      expect(line.score, sfen).toBe(MATE - 1);
    }
    expect(foundQuickly / problems.length).toBeGreaterThan(0.9);
  });
});
