import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { startSession } from "../../support/session.js";

const MATE_IN_ONE = { black: "4k4/9/4P4/9/9/9/9/9/4K4 b G 1", white: "4k4/9/9/9/9/9/4p4/9/4K4 w g 1" };
/** Black has ten pieces in the zone and the points, and its king is three steps from it. */
const MARCH = "+R+R+B+B5/GGSS5/+P+P7/9/9/1K7/9/9/8k b 2G2S4N4L16P 1";

function start(...options) {
  const session = startSession();
  for (const option of ["EvalDir value handcrafted", ...options]) session.send(`setoption name ${option}`);
  return session;
}
const startStyled = (...options) => start("EnteringKingStyle value true", ...options);
const isOver = (sfen, move) => !new Board(loadCore()).setGame(`${sfen} moves ${move}`).hasLegalMove();

test.each(Object.entries(MATE_IN_ONE))("as %s it passes up a mate, even one that is in the table", async (_, sfen) => {
  const { think } = start();
  const plain = await think(`position sfen ${sfen}`, "go depth 4");
  expect(isOver(sfen, plain.best)).toBe(true);
  const styled = await think("setoption name EnteringKingStyle value true", "go depth 4");
  expect(isOver(sfen, styled.best)).toBe(false);
  expect(styled.mate).toBeUndefined();
  expect((await think("setoption name EnteringKingStyle value false", "go depth 4")).mate).toBe(1);
});

test("giving mate is scored as a loss, and so is leaving the other side without a move", async () => {
  const { think } = startStyled();
  expect((await think(`position sfen ${MATE_IN_ONE.black}`, "go depth 3 searchmoves G*5b")).mate).toBeLessThan(0);
  const stalemate = await think("position sfen 8k/9/6N2/7G1/9/9/9/9/K8 b - 1", "go depth 3 searchmoves 2d2c");
  expect(stalemate.mate).toBeLessThan(0);
});

test("the other side may still give mate", async () => {
  const { think } = startStyled();
  expect((await think("position sfen 4k4/9/9/9/9/9/P3p4/9/4K4 b g 1", "go depth 3 searchmoves 9g9f")).mate).toBe(-2);
});

test("above the threshold the king walks in and declares", async () => {
  const { think } = startStyled();
  const board = new Board(loadCore()).setSfen(MARCH);
  let best;
  while (board.length < 12) {
    ({ best } = await think(`position sfen ${board.sfen}`, "go depth 3"));
    if (best === "win") break;
    board.setGame({ sfen: MARCH, moves: [...board.toGameLine().moves, best] }).push(board.legalMoves()[0]);
  }
  expect(best).toBe("win");
});

test("below the threshold it searches as usual, and just above it the score has not jumped", async () => {
  const scoreWith = async (session) => (await session.think("position startpos", "go depth 1")).cp;
  const usual = await scoreWith(start());
  expect(await scoreWith(startStyled())).toBe(usual);
  const near = await scoreWith(startStyled(`EnteringKingThreshold value ${usual - 5}`));
  expect(near).toBeGreaterThan(usual);
  expect(near).toBeLessThan(usual + 60);
  expect(await scoreWith(startStyled("EnteringKingThreshold value -1000"))).toBeGreaterThan(usual + 1000);
});

test("without an entering-king rule it has no effect", async () => {
  const { think } = startStyled("EnteringKingRule value NoEnteringKing");
  expect((await think(`position sfen ${MATE_IN_ONE.black}`, "go depth 3")).mate).toBe(1);
});

test("it still sees a repetition of the game's earlier positions", async () => {
  const cycle = "5i4h 5a4b 4h5i 4b5a";
  const position = `position sfen 4k4/9/9/9/9/9/9/9/4K4 b R 1 moves ${cycle} ${cycle} 5i4h 5a4b 4h5i`;
  const { cp } = await startStyled("DrawValueWhite value 0").think(position, "go depth 2 searchmoves 4b5a");
  expect(cp).toBe(0);
});
