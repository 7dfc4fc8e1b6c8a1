import { setTimeout as sleep } from "node:timers/promises";
import { Position } from "tsshogi";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { MATE_IN_ONE, MIDDLE_GAME, talkTo } from "./support.js";

/** Microcosmos, a mate in 1,525. */
const LONG_MATE = "g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";
const WHITE_MOVE = /^[1-9][a-c][1-9][a-d]$/;

function isLegalLine(sfen, moves) {
  const position = Position.newBySFEN(sfen);
  return moves.every((text) => position.doMove(position.createMoveByUSI(text)));
}

/** Starts a search without limits, and resolves once it has reported. */
async function startAnalysis(engine) {
  const controller = new AbortController();
  const analysis = { abort: () => controller.abort(), isSettled: false };
  await new Promise((onProgress) => {
    analysis.result = engine
      .search({ signal: controller.signal, onProgress })
      .finally(() => (analysis.isSettled = true));
  });
  return analysis;
}

describe.each(["threaded", "single"])("the %s build", (build) => {
  let engine;
  let usi;
  beforeAll(async () => {
    engine = await createEngine({ build, options: { USI_Hash: 4 } });
    usi = talkTo(engine);
  });
  afterAll(() => engine.terminate());

  test("streams whole sets of legal lines, and resolves to the first", async () => {
    const seen = [];
    const result = await engine.search({
      position: MIDDLE_GAME,
      depth: 5,
      multiPv: 3,
      onProgress: (p) => seen.push(p),
    });
    expect(engine.build).toBe(build);
    expect([...new Set(seen.map(({ lines }) => lines[0].depth))]).toEqual([1, 2, 3, 4, 5]);
    for (const { lines } of seen) {
      expect(new Set(lines.map(({ moves }) => moves[0])).size).toBe(3);
      for (const { moves } of lines) expect(isLegalLine(MIDDLE_GAME, moves)).toBe(true);
    }
    expect(result.lines).toEqual(seen.at(-1).lines);
    expect([result.bestMove, result.ponderMove]).toEqual(result.lines[0].moves.slice(0, 2));
    expect((await engine.search({ depth: 1 })).lines).toHaveLength(1);
  });

  test("gives the same search as raw USI", async () => {
    await engine.newGame();
    const { nodes, lines, bestMove } = await engine.search({ position: "startpos moves 2g2f", depth: 6 });
    usi.send("usinewgame", "position startpos moves 2g2f", "go depth 6");
    const [info, answer] = (await usi.until(/^bestmove/)).slice(-2);
    expect(info).toContain(`score cp ${lines[0].score.value} nodes ${nodes} `);
    expect(answer).toContain(`bestmove ${bestMove}`);
  });

  test("obeys each kind of limit", async () => {
    expect((await engine.search({ nodes: 3000 })).nodes).toBeLessThan(5000);
    expect((await engine.search({ moveTime: 20 })).lines).toHaveLength(1);
    expect((await engine.search({ depth: 2, searchMoves: ["1i1h"] })).bestMove).toBe("1i1h");
    const clock = { blackTime: 600_000_000, whiteTime: 200 };
    expect((await engine.search({ position: { moves: ["1i1h"] }, clock })).bestMove).toMatch(WHITE_MOVE);
  });

  test("scores mates in plies, and resigns when mated", async () => {
    const { lines } = await engine.search({ position: MATE_IN_ONE, depth: 3 });
    expect(lines[0]).toMatchObject({ moves: ["G*5b"], score: { type: "mate", value: 1 } });
    const mated = await engine.search({ position: { sfen: MATE_IN_ONE, moves: ["G*5b"] }, depth: 3 });
    expect(mated).toMatchObject({ bestMove: "resign", lines: [] });
  });

  test("solves mates, and answers timeout when it is cut short", async () => {
    const mate = { status: "mate", moves: ["G*5b"], isShortest: true };
    expect(await engine.solveMate({ position: MATE_IN_ONE })).toMatchObject(mate);
    expect(await engine.solveMate({ position: "startpos" })).toMatchObject({ status: "nomate", moves: [] });
    for (const limit of [{ nodes: 100 }, { moveTime: 5 }])
      expect((await engine.solveMate({ position: LONG_MATE, ...limit })).status).toBe("timeout");
    const controller = new AbortController();
    const solving = engine.solveMate({ position: LONG_MATE, signal: controller.signal });
    await engine.legalMoves();
    controller.abort();
    expect((await solving).status).toBe("timeout");
  });

  test("evaluates, lists moves and counts them", async () => {
    const twoPiecesDown = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
    expect(await engine.evaluate(`${twoPiecesDown} b RB 1`)).toBeGreaterThan(500);
    expect(await engine.evaluate(`${twoPiecesDown} w RB 1`)).toBeLessThan(-500);
    expect(await engine.legalMoves()).toHaveLength(30);
    expect(await engine.legalMoves("position startpos moves 7g7f 3c3d")).toEqual(
      expect.arrayContaining(["8h2b", "8h2b+"]),
    );
    const { nodes, moves } = await engine.perft({ depth: 3 });
    expect([nodes, Object.values(moves).reduce((sum, count) => sum + count)]).toEqual([25470, 25470]);
    expect(Object.keys(moves).sort()).toEqual((await engine.legalMoves()).sort());
    expect(await engine.perft({ depth: 0 })).toEqual({ nodes: 1, moves: {} });
  });

  test("calls made at once each get their own answer", async () => {
    const results = await Promise.allSettled([
      engine.search({ position: MATE_IN_ONE, depth: 2 }),
      engine.search({ position: "nonsense", depth: 2 }),
      engine.perft({ depth: 2 }),
      engine.search({ position: { moves: ["7g7f"] }, depth: 2 }),
    ]);
    expect(results).toMatchObject([
      { value: { bestMove: "G*5b" } },
      { reason: { name: "InputError" } },
      { value: { nodes: 900 } },
      { value: { bestMove: expect.stringMatching(WHITE_MOVE) } },
    ]);
  });

  test("an abort ends its own call only", async () => {
    await expect(engine.search({ signal: AbortSignal.abort("early") })).rejects.toBe("early");
    const analysis = await startAnalysis(engine);
    const controller = new AbortController();
    const waiting = engine.search({ signal: controller.signal });
    controller.abort();
    await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
    expect(await engine.legalMoves()).toHaveLength(30);
    expect(analysis.isSettled).toBe(false);
    analysis.abort();
    expect(await engine.legalMoves()).toContain((await analysis.result).bestMove);
    await expect(engine.perft({ depth: 9, signal: AbortSignal.timeout(30) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect((await engine.perft({ depth: 1 })).nodes).toBe(30);
  });

  test("an error in onProgress ends the search and rejects it", async () => {
    const onProgress = () => {
      throw new RangeError("mine");
    };
    await expect(engine.search({ onProgress })).rejects.toThrow(RangeError);
    expect((await engine.search({ depth: 1 })).lines).toHaveLength(1);
  });

  test("a typed call leaves the raw position alone, and prints nothing", async () => {
    usi.send(`position sfen ${MATE_IN_ONE}`);
    await engine.search({ depth: 2, multiPv: 2 });
    await engine.evaluate();
    expect(usi.unread).toEqual([]);
    usi.send("go depth 2");
    const lines = await usi.until(/^bestmove/);
    expect(lines.at(-1)).toBe("bestmove G*5b");
    expect(lines.join()).not.toContain("multipv");
  });

  test("a raw stop ends the raw search, not the typed one before it", async () => {
    const analysis = await startAnalysis(engine);
    await sleep(80);
    usi.send("position startpos moves 7g7f", "go infinite", "stop");
    await engine.legalMoves();
    await sleep(80);
    expect([analysis.isSettled, usi.unread]).toEqual([false, []]);
    analysis.abort();
    expect((await usi.until(/^bestmove/)).at(-1).split(" ")[1]).toMatch(WHITE_MOVE);
  });

  test("a typed call waits for a raw search, which stop still reaches", async () => {
    usi.send("position startpos", "go infinite");
    const result = engine.search({ position: MATE_IN_ONE, depth: 2 });
    await usi.until(/^info depth 2/);
    usi.send("stop");
    expect((await result).bestMove).toBe("G*5b");
    expect((await usi.until(/^bestmove/)).at(-1)).not.toContain("G*5b");
  });

  test("options change wholly or not at all", async () => {
    await expect(engine.setOptions({ MultiPV: 2, SkillLevel: 99 })).rejects.toThrow(/SkillLevel cannot be "99"/);
    await expect(engine.setOptions({ MultiPV: 2, EvalDir: "missing" })).rejects.toThrow(/missing/);
    expect((await engine.search({ depth: 1 })).lines).toHaveLength(1);
    await engine.setOptions({ multipv: 2 });
    expect((await engine.search({ depth: 1, options: { MultiPV: 4 } })).lines).toHaveLength(4);
    expect((await engine.search({ depth: 1 })).lines).toHaveLength(2);
    await engine.setOptions({ MultiPV: 1 });
  });

  test.each([
    ["search", { movetime: 100 }, /no field "movetime": it takes .*moveTime/],
    ["search", "startpos", /must be an object, not "startpos"/],
    ["search", { depth: 0 }, /depth must be a whole number of at least 1, not 0/],
    ["search", { nodes: "5" }, /nodes must be/],
    ["search", { moveTime: NaN }, /moveTime must be .*not NaN/],
    ["search", { clock: {} }, /no time/],
    ["search", { clock: { btime: 1 } }, /no field "btime"/],
    ["search", { multiPv: 601 }, /1 to 600/],
    ["search", { searchMoves: ["7g7e"] }, /"7g7e" is not a legal move/],
    ["search", { signal: new AbortController() }, /must be an AbortSignal/],
    ["search", { position: { moves: "7g7f" } }, /moves must be an array/],
    ["search", { position: () => 1 }, /plain data/],
    ["search", { position: "startpos moves 7g7f 7g7f" }, /move 2, 7g7f, is illegal/],
    ["evaluate", "", /no position/],
    ["legalMoves", null, /must be an object, not null/],
    ["legalMoves", "9/9 b - 1", /bad SFEN/],
    ["perft", {}, /depth must be a whole number from 0 to 12/],
    ["solveMate", undefined, /must be an object/],
    ["solveMate", {}, /position must be/],
    ["setOptions", undefined, /options must be an object/],
    ["setOptions", { Treads: 2 }, /unknown option "Treads"/],
    ["setOptions", { EvalDir: null }, /EvalDir must be a string/],
    ["loadNetwork", 5, /a URL, a path or bytes/],
  ])("%s refuses %j", async (method, argument, message) => {
    await expect(engine[method](argument)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });
});
