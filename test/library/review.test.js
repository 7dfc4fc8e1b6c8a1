// reviewGame, status and move names.
import iconv from "iconv-lite";
import { exportJKF, importKIF } from "tsshogi";
import { afterAll, expect, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { KIF, MOVES } from "../records/samples.js";
import { tsubame } from "../support/process.js";
import { MATE_IN_ONE } from "./support.js";

const engine = await createEngine({ options: { SkillLevel: 0 } });
afterAll(() => engine.terminate());

const BLUNDER = "startpos moves 7g7f 3c3d 8h3c+ 2b3c";

test("a review is what analyze --json prints, whatever the level of play", async () => {
  const { stdout } = await tsubame(["analyze", "--json", "--nodes", "3000", "--multipv", "2"], { input: KIF });
  const seen = [];
  const onProgress = ({ done, total, move }) => seen.push([done, total, move?.move]);
  expect(await engine.reviewGame(KIF, { nodes: 3000, multiPv: 2, onProgress })).toEqual(JSON.parse(stdout));
  expect(seen).toEqual([undefined, ...MOVES].map((move, index) => [index + 1, MOVES.length + 1, move]));
});

test.each([
  ["Shift_JIS bytes", iconv.encode(KIF, "shift_jis"), {}, "-"],
  ["a file", new File([KIF], "my.kif"), {}, "my.kif"],
  ["parsed JKF", exportJKF(importKIF(KIF)), {}, "-"],
  ["a position", { moves: MOVES }, {}, "-"],
  ["one of several games", `${BLUNDER}\nstartpos moves ${MOVES.join(" ")}`, { game: 2 }, "-"],
])("a record may be %s", async (_, record, options, name) => {
  const { moves, file } = await engine.reviewGame(record, { depth: 1, ...options });
  expect([moves.map(({ move }) => move), file]).toEqual([MOVES, name]);
});

test.each([
  ["hello", {}, /line 1/],
  [7, {}, /must be text, bytes/],
  [BLUNDER, { game: 2 }, /no game 2/],
  [BLUNDER, { movetime: 1 }, /no field "movetime"/],
  [BLUNDER, { depth: 0 }, /depth must be/],
])("the review of %j with %j is refused", (record, options, message) =>
  expect(engine.reviewGame(record, options)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  }),
);

test("a signal ends a review", async () => {
  const controller = new AbortController();
  const options = { depth: 2, signal: controller.signal, onProgress: () => controller.abort("enough") };
  await expect(engine.reviewGame(BLUNDER, options)).rejects.toBe("enough");
});

const times = (count, moves) => Array(count).fill(moves).join(" ");
test.each([
  ["startpos", { side: "black", inCheck: false, ending: null, winner: null, canDeclare: false }],
  ["startpos moves 7g7f 3c3d 8h3c+", { side: "white", inCheck: true, ending: null }],
  [`${MATE_IN_ONE} moves G*5b`, { inCheck: true, ending: "mate", winner: "black" }],
  [`startpos moves ${times(2, "5i5h 5a5b 5h5i 5b5a")}`, { ending: null }],
  [`startpos moves ${times(3, "5i5h 5a5b 5h5i 5b5a")}`, { ending: "repetition", winner: null }],
  [
    `4k4/9/9/9/5R3/9/9/9/K8 b - 1 moves ${times(3, "4e5e 5a4a 5e4e 4a5a")}`,
    { ending: "perpetual-check", winner: "white" },
  ],
  ["RRBBGGGG1/SS2K4/9/9/9/9/9/9/4k4 b 2P 1", { ending: null, canDeclare: true }],
  ["RRBBGGGG1/SS2K4/9/9/9/9/9/9/4k4 b P 1", { canDeclare: false }],
])("the status of %s", async (position, status) => expect(await engine.status(position)).toMatchObject(status));

test("lines come with names", async () => {
  const position = "startpos moves 7g7f 3c3d 8h2b+";
  const heard = new Set();
  const onProgress = ({ lines }) => heard.add(lines[0].names[0]);
  const request = { position, depth: 4, searchMoves: ["3a2b"], notation: "japanese", onProgress };
  const [{ moves, names }] = (await engine.search(request)).lines;
  expect([names.length, ...heard]).toEqual([moves.length, "△同\u3000銀"]);
  expect((await engine.solveMate({ position: MATE_IN_ONE, notation: "western" })).names).toEqual(["G*52"]);
  expect(await engine.nameMoves({ position, moves: ["3a2b", "win"], notation: "western" })).toEqual([
    "Sx22",
    "Declaration",
  ]);
  expect(await engine.nameMoves({ moves: ["resign"], notation: "japanese" })).toEqual(["投了"]);
  await expect(engine.search({ depth: 1, notation: "kanji" })).rejects.toThrow("notation must be one of");
  await expect(engine.nameMoves({ moves: ["5e5d"], notation: "western" })).rejects.toThrow("illegal");
});
