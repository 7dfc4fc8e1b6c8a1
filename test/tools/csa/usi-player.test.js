import { expect, onTestFinished, test } from "vitest";
import { ownCommand } from "../../../src/tools/arena/own-engine.ts";
import { goArguments, UsiPlayer } from "../../../src/tools/csa/usi-player.ts";
import { fakeCommand, spec } from "../arena/support.js";
import { admit, listen, startGame, startReferee } from "./server.js";
import { startClient } from "./support.js";

function playerOf(command, options = {}) {
  const warnings = [];
  const settings = { ponders: true, marginMs: 500, warn: (line) => warnings.push(line) };
  const player = new UsiPlayer(spec("it", { command, options }), settings);
  onTestFinished(() => player.close());
  return { player, warnings };
}

test.each([
  [{ time: [9000, 7000], increment: [0, 0], byoyomi: 1000 }, "btime 8500 wtime 7000 byoyomi 1000", 9500],
  [{ time: [100, 7000], increment: [0, 0], byoyomi: 1000 }, "btime 0 wtime 7000 byoyomi 600", 600],
  [{ time: [100, 7000], increment: [2000, 3000], byoyomi: 0 }, "btime 0 wtime 7000 binc 1600 winc 3000", 1600],
  [{ time: [900, 7000], increment: [2000, 2000], byoyomi: 50 }, "btime 2400 wtime 7000 byoyomi 50", 2450],
  [{ time: [100, 7000], increment: [0, 0], byoyomi: 0 }, "btime 0 wtime 7000 byoyomi 10", 10],
])("the margin comes off the clock %j", (clock, words, longest) => {
  expect(goArguments({ clock }, 0, 500)).toEqual([words, longest]);
});

test("two USI engines ponder and play a game out, with scores in the record", async () => {
  const server = await startReferee({ maxMoves: 30 });
  const players = [3, 2].map((depth) => playerOf(ownCommand(), { USI_Hash: "1", DepthLimit: String(depth) }));
  const runs = players.map(({ player }, index) => startClient(player, server, { user: ["alice", "bob"][index] }));
  expect(await Promise.all(runs.map(({ done }) => done))).toEqual([undefined, undefined]);
  expect((await server.games[0]).reason).toMatch(/#MAX_MOVES|#SENNICHITE/);
  expect(players.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(runs[0].records()[0]).toMatch(/^'\*\* -?\d+ -\d{4}[A-Z]{2}/m);
});

test.each([
  ["dreamer", "+5958OU", []],
  ["crash", "%TORYO", [/out of pawns"; starting it again$/, /; resigning$/]],
  ["illegal", "%TORYO", [/illegal move "5e5d"; starting it again$/, /; resigning$/]],
])("an engine that is a %s sends %s", async (behaviour, expected, complaints) => {
  const server = await listen(async (peer) => {
    await admit(peer);
    await startGame(peer, { time: ["BEGIN Time", "Time_Unit:1msec", "Total_Time:700", "END Time"] });
    await peer.next(/^[+%]/);
    peer.send("#TIME_UP", "#LOSE");
  });
  const { player, warnings } = playerOf(fakeCommand(behaviour));
  await startClient(player, server).done;
  expect(server.heard).toContain(expected);
  expect(warnings).toEqual(complaints.map((pattern) => expect.stringMatching(pattern)));
});
