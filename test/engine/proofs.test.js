import { expect, test } from "vitest";
import { formatMove } from "../../src/shogi/move.ts";
import { isMateScore, pliesToMate } from "../../src/shogi/score.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { probeCore } from "../support/core.js";
import { startSession } from "../support/session.js";

// Alpha-beta alone finds nothing here in three million nodes.
const LONG_MATE = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";

test("the search plays a mate that the solver proves, and shows it to the end", async () => {
  const { best, mate, pv } = await startSession().think("USI_Hash 16", `position sfen ${LONG_MATE}`, "go nodes 150000");
  expect(best).toBe("3d3c+");
  expect(pv).toHaveLength(mate);
  const board = new Board(probeCore()).setGame({ sfen: LONG_MATE, moves: pv });
  expect([board.inCheck, board.hasLegalMove()]).toEqual([true, false]);
});

test("a proven mate gets nearer with every move, until it is given", () => {
  const core = probeCore();
  const attacker = new LocalSearch(core, 16);
  const defender = new LocalSearch(core, 1);
  const board = new Board(core).setSfen(LONG_MATE);
  for (let bound = Infinity; board.hasLegalMove();) {
    const [{ moves, score }] = attacker.search(board, { nodes: bound === Infinity ? 150000 : 3000 }).lines;
    expect(isMateScore(score) && pliesToMate(score) > 0, `${board.sfen} ${formatMove(moves[0])}`).toBe(true);
    expect(pliesToMate(score)).toBeLessThan(bound);
    bound = pliesToMate(score);
    if (board.push(moves[0]).hasLegalMove()) board.push(defender.search(board, { nodes: 3000 }).lines[0].moves[0]);
  }
  expect(board.length % 2).toBe(1);
});

test("the search sees that a move walks into a long mate, and plays another", async () => {
  const { think } = startSession();
  const position = "position sfen ln1G1g1nl/1R2gk1s1/p2ppp1pp/2p3p2/4N2P1/P3P3P/1PPP4K/1B3sG2/LN5+bL b Srs3p 68";
  // Alpha-beta alone gives this move an ordinary score after twice as many nodes.
  expect((await think(position, "go nodes 200000 searchmoves 6a6b")).mate).toBeLessThan(0);
  expect((await think(position, "go nodes 200000 searchmoves 6a6b 3h4h")).best).toBe("3h4h");
});

test("the solver's nodes count toward a node limit, and it obeys a stop", () => {
  const core = probeCore();
  const search = new LocalSearch(core, 1);
  const board = new Board(core).setSfen(LONG_MATE);
  for (let nodes = 10000; nodes < 30000; nodes += 2500) {
    search.clear();
    expect(search.search(board, { nodes }).nodes).toBe(nodes);
    search.clear();
    expect(search.search(board, { shouldStop: (count) => count >= nodes }).nodes).toBeLessThan(nodes + 2100);
  }
});
