import { afterAll, expect, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";

const HEAD_GOLD = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
const FUTILE = "9/9/6P2/9/4B4/9/6R2/7k+p/9 b Grb3g4s4n4l16p 1";
const WITH_KING = "5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1";

const engine = await createEngine();
afterAll(() => engine.terminate());

test("a tsume's count comes for a kingless attacker or on request, beside the full line", async () => {
  const { moves, tsume } = await engine.solveMate({ position: FUTILE, notation: "japanese" });
  expect(moves).toHaveLength(9);
  expect(tsume).toMatchObject({ plies: 3, moves: ["G*3i", "2h1i", "3g1g"], isShortest: true, unprovenPlies: 0 });
  expect(tsume.names[0]).toBe("▲３九金");
  expect(await engine.solveMate({ position: FUTILE, rules: "game" })).not.toHaveProperty("tsume");
  expect(await engine.solveMate({ position: WITH_KING })).not.toHaveProperty("tsume");
  expect((await engine.solveMate({ position: WITH_KING, rules: "tsume" })).tsume.plies).toBe(5);
});

test("the first proof is reported before it is improved", async () => {
  const seen = [];
  await engine.solveMate({ position: FUTILE, level: "MinLength", onProgress: (progress) => seen.push(progress) });
  expect(seen.find(({ status }) => status === "mate")).toMatchObject({ isShortest: false });
});

test("the defender may be to move", async () => {
  const lost = { status: "mate", defends: true, tsume: { plies: 2, moves: ["2h1i", "3g1g"] } };
  expect(await engine.solveMate({ position: `${FUTILE} moves G*3i` })).toMatchObject(lost);
  const position = `${WITH_KING} moves 4a2c`;
  expect((await engine.solveMate({ position })).status).toBe("nomate");
  expect((await engine.solveMate({ position, defends: true })).moves).toHaveLength(4);
});

test.each([
  [FUTILE, "G*3i", { status: "mate", plies: 3, defence: "2h1i", tsume: { moves: ["G*3i", "2h1i", "3g1g"] } }],
  [HEAD_GOLD, "G*5b", { status: "mate", plies: 1, defence: null, moves: ["G*5b"], isShortest: true }],
  [HEAD_GOLD, "G*4b", { status: "nomate", plies: null, defence: expect.stringMatching(/^5a(4b|6a)$/), isCheck: true }],
  [HEAD_GOLD, "G*5d", { status: "nomate", plies: null, defence: null, isCheck: false }],
  [WITH_KING, "4a2c", { status: "mate", plies: 5, defence: "1b1a" }],
])("checkMateMove in %s with %s", async (position, move, expected) => {
  expect(await engine.checkMateMove({ position, move })).toMatchObject(expected);
});

test("a solution gets a verdict", async () => {
  const position = "4k4/9/4G4/9/9/9/9/9/9 b 2G 1";
  const { verdict } = await engine.solveMate({ position, check: ["G*4b", "5a6a", "G*6b"] });
  expect(verdict.result).toBe("flawed");
  expect(verdict.flaws).toContainEqual({ kind: "shorterMate", term: "早詰", isFatal: true, ply: 1, moves: ["G*5b"] });
  expect((await engine.solveMate({ position: HEAD_GOLD, check: true })).verdict.result).toBe("sound");
});

test.each([
  ["solveMate", { rules: "chess" }, /rules must be one of tsume, game/],
  ["solveMate", { defends: true }, /not in check/],
  ["solveMate", { check: ["G*5d"] }, /move 1 of the solution, G\*5d, does not check/],
  ["solveMate", { check: "G*5b" }, /check must be an array/],
  ["checkMateMove", {}, /move must be a string/],
  ["checkMateMove", { move: "S*5b" }, /"S\*5b" is illegal/],
])("%s refuses %j", async (call, fields, message) => {
  await expect(engine[call]({ position: HEAD_GOLD, ...fields })).rejects.toThrow(message);
});
