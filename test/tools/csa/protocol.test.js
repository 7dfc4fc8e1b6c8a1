import { formatCSAMove, InitialPositionSFEN, Position } from "tsshogi";
import { describe, expect, test } from "vitest";
import { loadCore } from "../../../src/node/platform.ts";
import { formatCsaMove, formatEvaluation, parseCsaMove } from "../../../src/records/csa-moves.ts";
import { formatMove, parseMove } from "../../../src/shogi/move.ts";
import { MATE } from "../../../src/shogi/score.ts";
import { GameClock } from "../../../src/tools/csa/clock.ts";
import { checkCredentials } from "../../../src/tools/csa/lobby.ts";
import { parseOutcome, recordEnding } from "../../../src/tools/csa/outcome.ts";
import { fileStem } from "../../../src/tools/csa/record-file.ts";
import { parseSummary } from "../../../src/tools/csa/summary.ts";
import { Board } from "../../../src/wasm/board.ts";
import { summaryLines } from "./server.js";

const board = new Board(loadCore());
const parse = (game) => parseSummary(summaryLines(game).slice(1, -1), board);
const timeBlock = (fields, sign = "") => [`BEGIN Time${sign}`, ...fields.split(" "), `END Time${sign}`];
const EMPTY_ROW = " *  *  *  *  *  *  *  *  *";
const ROWS = [
  "P1-KY-KE-GI-KI-OU-KI-GI-KE-KY",
  "P2 * -HI *  *  *  *  * -KA *",
  `P3${"-FU".repeat(9)}`,
  ...[4, 5, 6].map((rank) => `P${rank}${EMPTY_ROW}`),
  `P7${"+FU".repeat(9)}`,
  "P8 * +KA *  *  *  *  * +HI *",
  "P9+KY+KE+GI+KI+OU+KI+GI+KE+KY",
];

describe("moves", () => {
  test.each([
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
    "4k4/9/9/9/+P+L+N+S1+B+R2/9/9/9/4K4 b - 1",
  ])("are spelled as tsshogi spells them in %s", (sfen) => {
    const judge = Position.newBySFEN(sfen);
    for (const move of board.setSfen(sfen).legalMoves()) {
      const text = formatCSAMove(judge.createMoveByUSI(formatMove(move)));
      expect([formatCsaMove(board, move), parseCsaMove(board, text)]).toEqual([text, move]);
    }
  });

  test.each(["-7776FU", "+7776KY", "+7776TO", "+7775FU", "+0055FU", "+0055RY", "+7700FU", "+7776FUX"])(
    "%s is no move at the start",
    (text) => expect(parseCsaMove(board.setGame("startpos"), text)).toBeUndefined(),
  );

  test.each([
    ["startpos", "7g7f 3c3d 2g2f", 27, "30 -3334FU +2726FU"],
    ["startpos moves 7g7f", "3c3d 8h2b+ 1a1i", 90, "-100 +8822UM"],
    ["startpos", "7g7f", MATE - 5, "99995"],
    ["startpos moves 7g7f", "3c3d", 4 - MATE, "99996"],
  ])("the comment in %s on %s is from Black's view", (game, line, score, comment) => {
    const { sfen } = board.setGame(game);
    expect(formatEvaluation(board, { score, moves: line.split(" ").map(parseMove) })).toBe(comment);
    expect(board.sfen).toBe(sfen);
  });
});

describe("a summary", () => {
  test("gives a board, moves and their times", () => {
    const summary = parse({
      position: ["V2.2", ...ROWS, "P+", "P-", "+", "+7776FU,T12", "'hi", "-3334FU", "T3", "+2726FU"],
    });
    expect(summary.sfen).toBe(InitialPositionSFEN.STANDARD);
    expect(summary.moves.map(({ move, time }) => `${formatMove(move)} ${time}`)).toEqual([
      "7g7f 12",
      "3c3d 3",
      "2g2f undefined",
    ]);
  });

  test.each([
    [["PI82HI22KA", "-"], InitialPositionSFEN.HANDICAP_2PIECES],
    [["P+59OU00KI", "P-51OU", "P-00AL", "+"], "4k4/9/9/9/9/9/9/9/4K4 b G2r2b3g4s4n4l18p 1"],
  ])("gives the position %j", (position, sfen) => expect(parse({ position }).sfen).toBe(sfen));

  test("gives every time field, for each side", () => {
    const black = "Time_Unit:10msec Total_Time:6 Byoyomi:5 Increment:4 Least_Time_Per_Move:3 Delay:2 Time_Roundup:YES";
    expect(parse({ time: [...timeBlock(black, "+"), ...timeBlock("Time_Unit:1min Total_Time:2", "-")] }).times).toEqual(
      [
        { unit: 10, total: 60, byoyomi: 50, increment: 40, leastPerMove: 30, delay: 20, roundsUp: true },
        { unit: 60000, total: 120000, byoyomi: 0, increment: 0, leastPerMove: 0, delay: 0, roundsUp: false },
      ],
    );
  });

  test.each([
    [{ turn: "?" }, /Your_Turn/],
    [{ fields: ["Format:Chess"] }, /not Shogi/],
    [{ time: timeBlock("Total_Time:-5") }, /Total_Time is "-5"/],
    [{ time: timeBlock("Time_Unit:1day") }, /Time_Unit/],
    [{ position: [] }, /no position/],
    [{ position: [...ROWS.slice(1), "+"] }, /no row P1/],
    [{ position: [...ROWS.with(2, "P3-FU-FU"), "+"] }, /line 3: the board row has 2 squares/],
    [{ position: ["PI", "P+00FU", "+"] }, /19 pawns/],
    [{ position: ["PI", "+", "+7776FU", "+2726FU"] }, /move 2, "\+2726FU", is illegal/],
  ])("%j is refused", (game, message) => expect(() => parse(game)).toThrow(message));
});

describe("the clock", () => {
  const clockFor = (fields) => new GameClock(parse({ time: timeBlock(fields) }).times);

  test.each([
    ["Total_Time:300 Increment:10", [4, 25], [291000, 10000, 0]],
    ["Total_Time:10 Byoyomi:5", [14], [0, 0, 5000]],
    ["Total_Time:10 Delay:3", [2], [8000, 0, 3000]],
    ["Total_Time:600 Least_Time_Per_Move:1", [], [540000, 0, 0]],
    ["Total_Time:600 Increment:2 Least_Time_Per_Move:1", [], [600000, 2000, 0]],
    ["Byoyomi:10 Time_Roundup:YES", [], [0, 0, 9000]],
    ["Byoyomi:1 Time_Roundup:YES", [], [0, 0, 500]],
  ])("with %s after %j", (fields, spent, expected) => {
    const clock = clockFor(fields);
    for (const seconds of spent) clock.charge(0, seconds * 1000);
    const { time, increment, byoyomi } = clock.limitsFor(0).clock;
    expect([time[0], increment[0], byoyomi]).toEqual(expected);
  });

  test.each([
    ["club+x-900-060+a+b+2026", { unit: 1000, total: 840_000, byoyomi: 60_000 }],
    ["game1", { unit: 60_000, total: 54_000_000, byoyomi: 3_600_000 }],
  ])("of %s tells shogi-server's stopwatch from real minutes", (id, control) => {
    expect(parse({ id, time: timeBlock("Time_Unit:1min Total_Time:900 Byoyomi:60") }).times[0]).toMatchObject(control);
  });

  test("withholds the worst recent lag", () => {
    const clock = clockFor("Byoyomi:5");
    for (const lag of [700, 20]) clock.noteLag(lag);
    expect(clock.limitsFor(1).clock.byoyomi).toBe(4300);
    for (let move = 0; move < 8; move++) clock.noteLag(20);
    expect(clock.limitsFor(1).clock.byoyomi).toBe(4980);
  });

  test("moves at a steady pace when there is no limit", () => {
    expect(new GameClock(parse({ time: [] }).times).limitsFor(0)).toEqual({ moveTime: 5000 });
  });
});

test.each([
  ["#TIME_UP", "#LOSE", 0, "%TIME_UP"],
  ["#SENNICHITE", "#DRAW", 0, "%SENNICHITE"],
  ["#OUTE_SENNICHITE", "#WIN", 0, "%-ILLEGAL_ACTION"],
  ["#ILLEGAL_MOVE", "#WIN", 1, "%ILLEGAL_MOVE"],
  ["#ILLEGAL_MOVE", "#LOSE", 1, "%+ILLEGAL_ACTION"],
  ["#MAX_MOVES", "#CENSORED", 0, "%MAX_MOVES"],
  [undefined, "#CHUDAN", 0, "%CHUDAN"],
])("%s and %s for Black, with side %i to move, are recorded as %s", (reason, result, sideToMove, ending) => {
  expect(recordEnding(parseOutcome(result, reason), 0, sideToMove)).toBe(ending);
});

test.each([
  ["club+rapid-300-10F+a+b+2026", "club+rapid-300-10F+a+b+2026"],
  ["../up", "___up"],
  ["C:\\a/b", "C__a_b"],
  ["", "game"],
  ["NUL", "gameNUL"],
  ["x".repeat(999), "x".repeat(150)],
])("the game id %j names a plain file", (id, stem) => expect(fileStem(id)).toBe(stem));

test("a login stays one line of three words", () => {
  expect(() => checkCredentials({ user: "a b", password: "x" })).toThrow(/user name/);
  expect(() => checkCredentials({ user: "a", password: "x\nLOGOUT" })).toThrow(/^the password cannot hold spaces/);
});
