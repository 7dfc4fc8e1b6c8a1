import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Board } from "../../src/wasm/board.ts";
import { loadCore, nodePlatform } from "../../src/node/platform.ts";
import { scratchFolder } from "../support/process.js";
import { startSession } from "../support/session.js";
import { randomNetwork, referenceOutput } from "../support/yaneuraou-file.js";

const MATE_IN_ONE = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const ONE_MOVE = "position sfen l6nl/6k2/+P3p2p1/1B1p1Pp1p/1p7/7nP/3P1SP1L/2+p3GK1/L6+r1 b B2G2S5Prgs2np 0";
const board = new Board(loadCore());
const isBestMove = (line) => line.startsWith("bestmove");

test("every declared default is accepted back, as a GUI sends it", async () => {
  const { ask } = startSession();
  const lines = await ask("usi");
  expect([lines[0], lines.at(-1)]).toEqual([expect.stringMatching(/^id name Tsubame \d/), "usiok"]);
  const declared = lines.flatMap(
    (line) => /^option name (\S+) type \w+ default (\S+)/.exec(line)?.slice(1).join(" value ") ?? [],
  );
  expect(declared).toEqual(expect.arrayContaining(["Threads value 1", "MultiPV value 1", "EvalDir value <empty>"]));
  expect(
    await ask(
      ...declared.map((text) => `setoption name ${text}`),
      "setoption name EvalDir value",
      "setoption name EvalDir",
    ),
  ).toEqual([]);
});

test("options have short forms, and names ignore case", async () => {
  const lines = await startSession().ask(
    "multipv 2",
    "MultiPV = 3",
    "USI_MultiPV=4",
    "setoption  name\tMULTIPV value 5",
    "getoption MultiPV",
  );
  expect(lines).toEqual([2, 3, 4, 5].map((value) => `Options[MultiPV] = ${value}`));
});

test.each([
  ["frobnicate", /unknown command "frobnicate"/],
  ["constructor", /unknown command/],
  ["setoption name No Such value 1", /unknown option "No Such"/],
  ["setoption Threads 2", /needs the form/],
  ["setoption name Threads value 0", /Threads cannot be "0".*1 to 128/],
  ["setoption name USI_Ponder value maybe", /true or false/],
  ["setoption name EnteringKingRule value Never", /CSARule27/],
  ["position startpos moves 7g7e", /7g7e, is illegal/],
  ["go perft 99", /perft depth/],
  ["bench 16 1 1000 default depth", /at most 245/],
  ["go depth 999 nodes 9", /depth 999 is out of range/],
  ["go movetime -5", /movetime -5 is out of range/],
  ["bench 16 1 x", /not a positive whole number/],
  [`position ${"x".repeat(1_000_000)}`, /longer than the limit/],
])("bad input %# is named, and the engine lives on", async (line, message) => {
  const { ask } = startSession();
  expect((await ask(line))[0]).toMatch(new RegExp(`^info string error: .*${message.source}`));
  expect((await ask("isready")).at(-1)).toBe("readyok");
});

test("after a rejected position, go does not play from an earlier one", async () => {
  const { think } = startSession();
  for (const bad of [
    "position startpos moves 7g7f 7g7f",
    "position sfen junk",
    `position startpos moves ${"7g7f ".repeat(300_000)}`,
  ]) {
    expect((await think("position startpos", bad, "go depth 1")).best).toBe("resign");
  }
  expect((await think(MATE_IN_ONE, "go depth 1")).best).toBe("G*5b");
});

test("a faulty go is reported and still answered", async () => {
  const { output, depth } = await startSession().think("go depth 2 sideways nodes");
  expect(output[0]).toMatch(/unknown word "sideways"; nodes needs a number/);
  expect(depth).toBe(2);
});

test("MultiPV sends whole, ordered sets of legal lines", async () => {
  const { infos, best } = await startSession().think("MultiPV 3", "go depth 6");
  expect(infos).toHaveLength(18);
  const format =
    /^info depth (\d+) seldepth \d+ multipv (\d) score cp (-?\d+) nodes \d+ nps \d+ hashfull \d+ time \d+ pv (.+)$/;
  const lines = infos.map((line) => format.exec(line).slice(1));
  lines.forEach(([depth, rank, score, pv], index) => {
    expect([depth, rank]).toEqual([String(Math.floor(index / 3) + 1), String((index % 3) + 1)]);
    if (index % 3 > 0) expect(Number(score)).toBeLessThanOrEqual(Number(lines[index - 1][2]));
    expect(board.setGame(`startpos moves ${pv}`).length).toBeGreaterThan(0);
  });
  expect(lines[15][3].split(" ")[0]).toBe(best);
});

test("searchmoves, the limit options and the output options act", async () => {
  const { think } = startSession();
  expect(["1g1f", "9i9h"]).toContain((await think("go depth 4 searchmoves 1g1f 9i9h 5e5d")).best);
  expect((await think("DepthLimit 3", "go")).depth).toBe(3);
  expect((await think("DepthLimit 0", "NodesLimit 2000", "go")).nodes).toBeLessThan(2010);
  const sharp = [
    "NodesLimit 0",
    "usinewgame",
    "position sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "go depth 9",
  ];
  expect((await think(...sharp)).infos.join()).toMatch(/(lower|upper)bound/);
  expect((await think("OutputFailLHPV false", ...sharp)).infos.join()).not.toMatch(/bound/);
  const sparse = await think("PvInterval 100000000", ...sharp);
  expect(sparse.infos).toHaveLength(2);
  const full = await think("ConsiderationMode true", ...sharp);
  expect(full.infos).toHaveLength(9);
  expect(full.pv.slice(0, sparse.pv.length)).toEqual(sparse.pv);
});

describe.each(["threaded", "single"])("the %s build", (build) => {
  const start = () => startSession(nodePlatform(loadCore(build)));

  test("answers isready during a search, and makes other commands wait for stop", async () => {
    const { send, until } = start();
    send("go infinite");
    await until(/ depth 5 /);
    send("d", "isready");
    expect((await until(/^readyok/)).join()).not.toMatch(/sfen|bestmove/);
    send("stop", "stop");
    expect((await until(/^sfen /)).filter(isBestMove)).toHaveLength(1);
  });

  test.each([
    [MATE_IN_ONE, "go ponder btime 0 wtime 0 byoyomi 200", "ponderhit"],
    [MATE_IN_ONE, "go infinite", "stop"],
    [ONE_MOVE, "go ponder btime 0 wtime 0 byoyomi 200", "gameover"],
    ["position startpos", "go ponder", "ponderhit btime 0 wtime 0 byoyomi 200"],
    [`${MATE_IN_ONE} moves G*5b`, "go ponder btime 100 wtime 100", "stop"],
  ])("holds its answer in %s after %s until %s", async (position, go, release) => {
    const { send, until, think } = start();
    send("isready");
    await until(/^readyok/);
    send(position, go);
    await sleep(150);
    send("isready");
    expect((await until(/^readyok/)).filter(isBestMove)).toEqual([]);
    expect((await think(release)).best).toMatch(position.endsWith("G*5b") ? /^resign$/ : /^(\d[a-i]|G\*)\d[a-i]\+?$/);
  });

  test("ponders one ply earlier under Stochastic_Ponder, and answers for the real position", async () => {
    const { send, think } = start();
    for (const release of ["ponderhit", "stop"]) {
      send("Stochastic_Ponder true", "position startpos moves 7g7f", "go ponder btime 0 wtime 0 byoyomi 150");
      await sleep(80);
      expect(board.setGame(`startpos moves 7g7f ${(await think(release)).best}`).length).toBe(2);
    }
  });
});

test("several threads search together, and their number can change", async () => {
  const { think } = startSession();
  expect(
    await think(
      "Threads 3",
      "position sfen ln1gkg1nl/6+P2/2sppps1p/2p3p2/p8/P1P1P3P/2NP1PP2/3s1KSR1/L1+b2G1NL w R2Pbgp 42",
      "go nodes 30000",
    ),
  ).toMatchObject({ mate: 3 });
  const { best, pv } = await think("Threads 2", "USI_Hash 8", "position startpos", "go nodes 30000");
  expect(board.setGame(`startpos moves ${pv.join(" ")}`).toGameLine().moves[0]).toBe(best);
});

test.each([1, 2])("when the first of %i workers dies, it is reported and go is still answered", async (threads) => {
  const platform = nodePlatform(loadCore());
  const workers = [];
  const startWorker = (events) => workers[workers.push(platform.startWorker(events)) - 1];
  const { send, until, think } = startSession({ ...platform, startWorker });
  send(`Threads ${threads}`, "go depth 100");
  await until(/ depth 4 /);
  workers[0].terminate();
  const { output, best } = await think();
  expect(output.join()).toMatch(/worker died/);
  expect(board.setGame(`startpos moves ${best}`).length).toBe(1);
  expect((await think("go depth 3")).depth).toBe(3);
});

test("a hash table that does not fit is made smaller", async () => {
  const { output, depth } = await startSession(nodePlatform(loadCore("threaded", 128))).think(
    "USI_Hash 1024",
    "isready",
    "go depth 3",
  );
  expect(output.join()).toMatch(/1024 MB could not be allocated; using \d+ MB/);
  expect(depth).toBe(3);
});

test("EvalDir takes a folder or a file, FV_SCALE applies, and a bad network is named and changes nothing", async () => {
  const folder = scratchFolder();
  const net = randomNetwork("K+P", 256, 32, 32);
  writeFileSync(join(folder, "nn.bin"), net.bytes);
  writeFileSync(join(folder, "cut  short.bin"), net.bytes.subarray(0, 5000));
  const raw = referenceOutput(net, board.setGame("startpos").toSetup());
  const { ask } = startSession();
  expect((await ask(`setoption name EvalDir value ${folder}`, "eval")).at(-1)).toBe(`eval = ${Math.trunc(raw / 16)}`);
  expect((await ask(`EvalDir ${join(folder, "nn.bin")}`, "FV_SCALE 3", "eval")).at(-1)).toBe(
    `eval = ${Math.trunc(raw / 3)}`,
  );
  for (const [name, message] of [
    ["cut  short.bin", /cut {2}short\.bin: it is truncated/],
    ["absent", /absent: no such file/],
  ]) {
    const lines = await ask(`setoption name EvalDir value ${join(folder, name)}`, "isready", "eval");
    expect(lines[0]).toMatch(message);
    expect(lines.slice(-2)).toEqual(["readyok", `eval = ${Math.trunc(raw / 3)}`]);
  }
});

test("perft, d, bench and the debug log", async () => {
  const log = join(scratchFolder(), "usi.log");
  const { ask } = startSession();
  await ask(`WriteDebugLog ${log}`);
  const perft = await ask("position startpos moves 7g7f", "go perft 2");
  expect(perft.filter((line) => /^\d\w\d\w: /.test(line))).toHaveLength(30);
  expect(perft.at(-1)).toBe("Nodes searched: 1110");
  const lines = await ask("bench 2 1 3 default depth", "d", "getoption USI_Hash");
  expect(lines.join()).toMatch(/Nodes searched {2}: \d+/);
  expect(lines.slice(-2)).toEqual([
    "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2",
    "Options[USI_Hash] = 4",
  ]);
  expect(readFileSync(log, "utf8")).toMatch(/> go perft 2\n[^]*< Nodes searched: 1110/);
});

test("a malformed move in searchmoves leaves the others in", async () => {
  const { output, infos } = await startSession().think("MultiPV 5", "go searchmoves 7g7f xx 2g2f depth 1");
  expect(output).toContain('info string error: go: "xx" is not a move');
  expect(infos.map((line) => line.split(" pv ")[1].slice(0, 4)).sort()).toEqual(["2g2f", "7g7f"]);
});

test("an isready that is answered during a search still loads what was set before it", async () => {
  const { send, until, ask } = startSession();
  send("go infinite", "EvalDir absent", "isready");
  await until(/^readyok/);
  expect((await ask("stop")).join()).toMatch(/absent: no such file/);
});

test("quit ends a perft that was still waiting for its turn", async () => {
  const { send, until, session } = startSession();
  send("go infinite", "go perft 10");
  await sleep(200);
  send("quit");
  await session.closed;
  expect((await until(/perft was stopped/)).filter(isBestMove)).toHaveLength(1);
});

test("stop ends a long perft", async () => {
  const { send, until } = startSession();
  send("go perft 10");
  await sleep(200);
  send("stop", "isready");
  expect((await until(/^readyok/)).join()).toMatch(/perft was stopped/);
});

test("random command text never crashes or hangs the engine, and every go gets one answer", async () => {
  const vocabulary =
    `startpos sfen moves 7g7f 3c3d 8h2b+ P*5e 4k4/9/9/9/9/9/9/9/4K4 b w - 2P 1 0 -1 2 1e9 99999999999999999999 name value depth
    nodes movetime btime wtime byoyomi binc infinite ponder searchmoves MultiPV SkillLevel MaxMovesToDraw DrawValueBlack true =`.split(
      /\s+/,
    );
  const name = fc.constantFrom(
    "go",
    "go",
    "position",
    "position",
    "setoption",
    "stop",
    "ponderhit",
    "gameover",
    "isready",
    "usinewgame",
    "d",
    "eval",
    "MultiPV",
    "",
  );
  const word = fc.oneof(
    { arbitrary: fc.constantFrom(...vocabulary), weight: 9 },
    { arbitrary: fc.string({ unit: "binary", maxLength: 5 }), weight: 1 },
  );
  const command = fc.tuple(name, fc.array(word, { maxLength: 6 })).map(([first, rest]) => [first, ...rest].join(" "));
  const { send, ask } = startSession();
  await fc.assert(
    fc.asyncProperty(fc.array(command, { maxLength: 8 }), async (lines) => {
      const searches = lines.filter((line) => /^go\b/.test(line));
      send(...lines, ...searches.map(() => "stop"));
      const output = await ask();
      expect(output.filter(isBestMove)).toHaveLength(searches.length);
      expect(output.filter((line) => /internal error|died|[\r\n]/.test(line))).toEqual([]);
    }),
    { seed: 2, numRuns: 150 },
  );
});
