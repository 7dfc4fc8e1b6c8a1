import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { importCSA } from "tsshogi";
import { afterEach, describe, expect, test, vi } from "vitest";
import { OPTIONS } from "../../../src/engine/options.ts";
import { Connection } from "../../../src/tools/csa/connection.ts";
import { scratchFolder } from "../../support/process.js";
import { admit, listen, PASSWORD, startGame, startReferee, summaryLines } from "./server.js";
import { sharedEngine, startClient } from "./support.js";

const engine = sharedEngine();
const rival = sharedEngine();
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** A server that starts `game` on each connection, and goes on with `script`. */
function serveGame(game, script) {
  return listen(async (peer, index) => {
    await admit(peer);
    await startGame(peer, game);
    await script(peer, index);
  });
}

async function echoMove(peer, time = 1) {
  const line = await peer.next(/^[+-]/);
  peer.send(`${line.slice(0, 7)},T${time}`);
  return line;
}

const resign = (peer) => peer.send("%TORYO,T2", "#RESIGN", "#WIN");
const TWO_MOVES = ["PI", "+", "+7776FU,T1", "-3334FU,T1"];
const FISCHER = ["BEGIN Time", "Time_Unit:1sec", "Total_Time:5", "Byoyomi:0", "Increment:10", "END Time"];

describe("under a referee", () => {
  const ENTERED = ["P+91HI81KA41KI31KI21KI11KI92GI82GI72GI62GI52OU", `P+${"00FU".repeat(10)}`, "P-59OU00AL", "+"];

  test.each([
    ["#RESIGN", { position: ["P+59OU53FU00KI", "P-51OU", "+"] }, "won", /\+0052KI\n[^%]*%TORYO\nT/],
    ["#JISHOGI", { position: ENTERED }, "won", /\n\+\n%KACHI\nT/],
    [
      "#MAX_MOVES",
      { position: ["PI82HI", "-", "-3334FU,T1500"], maxMoves: 6 },
      "drawn",
      /-3334FU\nT1.5\n[^%]*%MAX_MOVES/,
    ],
  ])("two clients reach %s", async (reason, rules, result, ending) => {
    const server = await startReferee(rules);
    const clients = [startClient(engine, server), startClient(rival, server, { user: "bob" })];
    expect(await Promise.all(clients.map(({ done }) => done))).toEqual([undefined, undefined]);
    const game = await server.games[0];
    expect(game.reason).toBe(reason);
    expect(clients[0].client.tally[result]).toBe(1);
    for (const [text] of clients.map(({ records }) => records())) {
      expect(text).toMatch(ending);
      expect(importCSA(text).getUSI({ allMoves: true })).toBe(game.usi);
    }
  });

  test("no declaration is made unless the server offers the rule", async () => {
    const server = await serveGame({ position: ENTERED, fields: ["Max_Moves:99"] }, async (peer) => {
      await peer.next();
      peer.send("#CHUDAN");
    });
    await startClient(engine, server).done;
    expect(server.heard[2]).toMatch(/^\+\d{4}[A-Z]{2}$/);
    expect(engine.options.get(OPTIONS.maxMovesToDraw)).toBe(99);
  });
});

describe("in a game", () => {
  test("the engine's clock follows the server's times, given moves included", async () => {
    const go = vi.spyOn(engine, "go");
    const position = ["PI", "+", "+7776FU,T100", "-3334FU,T7"];
    const server = await serveGame({ position }, async (peer) => {
      await echoMove(peer, 200);
      resign(peer);
    });
    await startClient(engine, server).done;
    const [first, pondering] = go.mock.calls.map(([limits]) => limits);
    expect(first.clock).toEqual({ time: [500_000, 593_000], increment: [0, 0], byoyomi: 10_000 });
    expect(pondering.clock.time[0]).toBeLessThan(300_000);
    expect(pondering.clock.time[0]).toBeGreaterThan(240_000);
  });

  test("given moves add no increments to the engine's clock", async () => {
    const go = vi.spyOn(engine, "go");
    const server = await serveGame({ position: TWO_MOVES, time: FISCHER }, (peer) =>
      echoMove(peer).then(() => resign(peer)),
    );
    await startClient(engine, server).done;
    expect(go.mock.calls[0][0].clock).toEqual({ time: [5000, 5000], increment: [10_000, 10_000], byoyomi: 0 });
  });

  // The opponent's flag falls after 15 s on shogi-server, which may take 60 s more to see it.
  test.each([
    [76, ["PI", "+"], "won"],
    [76, ["PI", "+", "+7776FU,T900", "-3334FU,T1"], "won"],
    [78, ["PI", "+"], "broken"],
  ])("a verdict on time after %d s, from %j, finds the game %s", async (seconds, position, result) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const waiting = vi.spyOn(Connection.prototype, "expect");
    const server = await serveGame({ turn: "-", position, time: FISCHER }, async (peer) => {
      while (waiting.mock.lastCall[0] !== "the opponent's move") await nextTurn();
      vi.advanceTimersByTime(seconds * 1000);
      peer.socket.end("#TIME_UP\n#WIN\n");
    });
    const { done, client } = startClient(engine, server, { timeoutMs: 1000 });
    expect(await done).toBe(result === "won" ? undefined : "the server is silent: waited 77 s for the opponent's move");
    expect(client.tally[result]).toBe(1);
  });

  test.each([true, false])("pondering goes on only if the guess was right: %s", async (isRight) => {
    const [go, ponderhit] = [vi.spyOn(engine, "go"), vi.spyOn(engine, "ponderhit")];
    const server = await serveGame({}, async (peer) => {
      const [, guess] = /^\+\w{6},'\* -?\d+ (-\w{6})/.exec(await echoMove(peer));
      peer.send(`${isRight ? guess : guess === "-1112KY" ? "-9192KY" : "-1112KY"},T0`);
      await echoMove(peer);
      resign(peer);
    });
    const { done, records } = startClient(engine, server, { sendsScores: true });
    expect(await done).toBeUndefined();
    expect(ponderhit).toHaveBeenCalledTimes(isRight ? 1 : 0);
    expect(go.mock.calls.filter(([limits]) => !limits.ponder)).toHaveLength(isRight ? 1 : 2);
    expect(records()[0].match(/^'\*\* -?\d+ /gm)).toHaveLength(2);
  });

  test.each([1, 7, Infinity])("packets of %d bytes, CRLF and unknown lines change nothing", async (size) => {
    const lines = [...summaryLines({ turn: "-", names: ["羽", "alice"] }), "START:game1", "", "##[CHAT] hi"];
    const bytes = Buffer.from(["LOGIN:alice OK", ...lines, "%TORYO,T3", "#RESIGN", "#WIN"].join("\r\n"));
    const server = await listen(async ({ socket }) => {
      for (let at = 0; at < bytes.length; at += size) await nextTurn(socket.write(bytes.subarray(at, at + size)));
      socket.end();
    });
    const { done, records } = startClient(engine, server);
    expect(await done).toBeUndefined();
    expect(records()[0]).toMatch(/N\+羽\n[^]*\n\+\n%TORYO\nT3\n'alice: won by resignation\n$/);
  });

  test("an opponent's illegal move is kept as a comment", async () => {
    const server = await serveGame({ turn: "-" }, (peer) => peer.send("+7775FU,T1", "#ILLEGAL_MOVE", "#WIN"));
    const { done, records } = startClient(engine, server);
    expect(await done).toBeUndefined();
    expect(records()[0]).toContain("'illegal move: +7775FU\n%ILLEGAL_MOVE\n");
  });

  test("a verdict ends a search that is still running", async () => {
    const realGo = engine.go.bind(engine);
    vi.spyOn(engine, "go").mockImplementation(() => realGo({ infinite: true }));
    const server = await serveGame({}, (peer) => peer.send("#TIME_UP", "#LOSE"));
    const { done, client } = startClient(engine, server);
    await done;
    expect(client.tally.lost).toBe(1);
    expect(engine.current).toBeUndefined();
    expect(server.heard.slice(1)).toEqual(["AGREE game1", "LOGOUT"]);
  });

  test("the record is on disk move by move, and leaving waits for the end", async () => {
    const server = await serveGame({ turn: "-" }, async (peer) => {
      peer.send("+7776FU,T5");
      await peer.next(/^-/);
      const seen = { record: run.records()[0], isPlaying: run.client.leave() };
      peer.send("#CHUDAN");
      Object.assign(midGame, seen);
    });
    const midGame = {};
    const run = startClient(engine, server, { games: 0 });
    expect(await run.done).toBeUndefined();
    expect(midGame).toEqual({ record: expect.stringMatching(/\+7776FU\nT5\n$/), isPlaying: true });
    expect(run.client.tally).toMatchObject({ halted: 1, broken: 0 });
  });

  test("a game id stays inside the folder, replaces no record, and carries no control characters", async () => {
    const parent = scratchFolder();
    const server = await serveGame({ id: "../up\x1b[2J", turn: "-" }, resign);
    const { done, output, records } = startClient(engine, server, { games: 2, folder: join(parent, "out") });
    await done;
    expect(readdirSync(parent, { recursive: true }).sort()).toEqual([
      "out",
      join("out", "___up__2J-2.csa"),
      join("out", "___up__2J.csa"),
    ]);
    expect([...output, ...records()].join()).not.toContain("\x1b");
  });

  test("a record that cannot be written does not cost the game", async () => {
    const { done, folder, output, client } = startClient(engine, await serveGame({ turn: "-" }, resign));
    rmSync(folder, { recursive: true });
    await done;
    expect(client.tally.won).toBe(1);
    expect(output).toContainEqual(expect.stringMatching(/cannot write .* playing on/));
  });
});

describe("a fault", () => {
  test.each([
    ["a hang-up", (peer) => peer.socket.end(), /server closed the connection/],
    ["a reset", (peer) => setTimeout(() => peer.socket.resetAndDestroy(), 50), /reset|closed/],
    ["an endless line", (peer) => peer.socket.write("x".repeat(20_000)), /line of more than 16384/],
    ["an illegal move", (peer) => peer.socket.end("+1111OU,T1\n"), /illegal move "\+1111OU"/],
  ])("such as %s ends a game with a message and the record", async (_name, fault, message) => {
    const server = await serveGame({ turn: "-", position: TWO_MOVES }, fault);
    const { done, records, client } = startClient(engine, server);
    expect(await done).toMatch(message);
    expect(client.tally.broken).toBe(1);
    expect(records()[0]).toMatch(/%CHUDAN\n'broken off: /);
    expect(importCSA(records()[0]).getUSI({ allMoves: true })).toBe("position startpos moves 7g7f 3c3d");
  });

  test.each([
    ["a refusal", (peer) => peer.send("LOGIN:incorrect"), /refused the login of alice/],
    [
      "another protocol",
      async (peer) => peer.send(`400 ${await peer.next()}`),
      /"400 LOGIN alice \*\*\*\*".*CSA server/,
    ],
    [
      "a rejection",
      (peer) => peer.send("LOGIN:alice OK", ...summaryLines(), "REJECT:game1 by bob"),
      /rejected.*by bob/,
    ],
    [
      "an endless summary",
      (peer) => peer.socket.write(`LOGIN:a OK\nBEGIN Game_Summary\n${"x\n".repeat(22e3)}`),
      /longer than/,
    ],
  ])("such as %s before a game ends in a message without the password", async (_, serve, message) => {
    const { done, output, records } = startClient(engine, await listen(serve), { tracesProtocol: true });
    expect(await done).toMatch(message);
    expect(output).toContain("> LOGIN alice ****");
    expect(output.join()).not.toContain(PASSWORD);
    expect(records()).toEqual([]);
  });

  test("in the summary rejects the game", async () => {
    const server = await listen((peer) => peer.send("LOGIN:alice OK", ...summaryLines({ turn: "" })));
    expect(await startClient(engine, server).done).toMatch(/rejected the game on offer: Your_Turn/);
    expect(server.heard).toContain("REJECT");
  });

  test("before the first login is not retried by default", async () => {
    const server = await listen(() => undefined);
    expect(await startClient(engine, server, { timeoutMs: 50, retries: undefined }).done).toMatch(/silent.*the login$/);
  });

  test("is retried after longer and longer pauses, which a finished game resets", async () => {
    const server = await listen(async (peer, index) => {
      if (index !== 2) return peer.send("LOGIN:incorrect");
      await admit(peer);
      await startGame(peer, { turn: "-" });
      resign(peer);
    });
    const { done, output } = startClient(engine, server, { games: 2, retries: 3 });
    expect(await done).toMatch(/refused the login.*4 failures in a row/);
    const pauses = output.flatMap((line) => /again in (\S+) s/.exec(line)?.[1] ?? []);
    expect(pauses.map(Number)).toEqual([0.001, 0.002, 0.001, 0.002, 0.004]);
  });

  test("in a game is followed by the next game", async () => {
    const server = await serveGame({ turn: "-" }, (peer, index) => (index === 0 ? peer.socket.end() : resign(peer)));
    const { done, client } = startClient(engine, server, { games: 2, retries: undefined });
    expect(await done).toBeUndefined();
    expect(client.tally).toMatchObject({ broken: 1, won: 1 });
  });

  test("that refuses the next connection is named", async () => {
    const server = await serveGame({ turn: "-" }, (peer) => {
      server.stopListening();
      resign(peer);
    });
    expect(await startClient(engine, server, { games: 2 }).done).toMatch(/^127.0.0.1:\d+: the connection was refused$/);
  });

  test("is noticed between games when keep-alives go unanswered", async () => {
    let echoed = 0;
    const server = await listen(async (peer) => {
      await admit(peer);
      for (; echoed < 3; echoed++) peer.send(await peer.next(/^$/));
    });
    expect(await startClient(engine, server, { keepAliveMs: 20, timeoutMs: 1000 }).done).toMatch(/silent.*keep-alive/);
    expect(echoed).toBe(3);
  });
});
