import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { joinCommand, splitCommand } from "../../../src/tools/arena/engine-spec.ts";
import createGameHandler from "../../../src/tools/arena/game.job.ts";
import { MATCH_RULES } from "../../../src/tools/arena/game.ts";
import { inspectEngine } from "../../../src/tools/arena/usi-engine.ts";
import { MATE_SCORE, parseInfo } from "../../../src/tools/arena/usi-replies.ts";
import { scratchFolder } from "../../support/process.js";
import { fakeCommand, spec, START } from "./support.js";

/** Plays two games of `behaviour` as White against a sound engine, and returns them with what each engine heard. */
async function twoGames(behaviour, changes = {}) {
  const log = join(scratchFolder(), "log");
  vi.stubEnv("FAKE_LOG", log);
  const handler = createGameHandler();
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await handler.close();
  });
  const black = spec("sound", { command: fakeCommand("shuffle") });
  const white = spec("odd", { command: fakeCommand(behaviour), ...changes });
  const job = { black, white, opening: START, rules: MATCH_RULES, timeMargin: 0 };
  const games = [await handler.run(job), await handler.run(job)];
  await handler.close();
  const lines = readFileSync(log, "utf8").split("\n");
  const heard = (who) => lines.filter((line) => line.startsWith(`${who} `)).map((line) => line.slice(who.length + 1));
  return { games, heard };
}

test.each([
  ["crash", {}, "crash", 'exit code 3 after "Error: out of pawns"'],
  ["illegal", {}, "illegal move", 'it played "5e5d"'],
  ["hang", { limits: { byoyomi: 20 } }, "time", "did not answer"],
  ["flood", {}, "flood", "more than 32 MB"],
  ["endless-line", {}, "flood", "more than 32 MB"],
  ["flood-errors", {}, "flood", "more than 32 MB"],
])("an engine that does %s loses and is restarted", async (behaviour, changes, reason, detail) => {
  const { games, heard } = await twoGames(behaviour, changes);
  for (const game of games)
    expect(game).toMatchObject({ winner: "black", reason, detail: expect.stringContaining(detail), scores: [7] });
  const starts = (who) => heard(who).filter((line) => line === "usi").length;
  expect([starts("shuffle"), starts(behaviour)]).toEqual([1, 2]);
});

test("an engine is set up for measuring once, and cleared between games", async () => {
  const { heard } = await twoGames("resign", { options: { "skill level": "3" }, limits: { nodes: 50, depth: 2 } });
  const game = [
    "isready",
    "usinewgame",
    "isready",
    "position startpos moves 5i5h",
    "go nodes 50 depth 2",
    "gameover lose",
  ];
  expect(heard("resign").slice(1)).toEqual([
    "usi",
    "setoption name Threads value 1",
    "setoption name USI_OwnBook value false",
    "setoption name MaxMovesToDraw value 320",
    "setoption name EnteringKingRule value CSARule27",
    "setoption name Skill Level value 3",
    ...game,
    ...game,
    "quit",
  ]);
});

test.each([
  ["no-such-program --flag", {}, "cannot start no-such-program: no such file"],
  [joinCommand([process.execPath, "-e", "0"]), {}, "ended with exit code 0"],
  [fakeCommand("shuffle"), { Thread: "2" }, 'no option "Thread"'],
  [fakeCommand("shuffle"), { Threads: "9" }, "Threads must be a whole number from 1 to 8"],
  [fakeCommand("shuffle"), { USI_Hash: "1\nquit" }, "line break"],
])("a wrong command or option is named: %#", async (command, options, message) => {
  await expect(inspectEngine({ command, options }, MATCH_RULES)).rejects.toThrow(message);
});

test.each([
  ["  node  a.js\t-x ", ["node", "a.js", "-x"]],
  [String.raw`"C:\Program Files\e.exe" C:\nets\a`, [String.raw`C:\Program Files\e.exe`, String.raw`C:\nets\a`]],
  [String.raw`my\ engine --name='a "b"' "" $HOME;`, ["my engine", '--name=a "b"', "", "$HOME;"]],
])("splits %s", (command, words) => {
  expect(splitCommand(command)).toEqual(words);
  expect(splitCommand(joinCommand(words))).toEqual(words);
});

test.each([
  ["info depth 9 seldepth 12 score cp -35 lowerbound nodes 80 pv 7g7f", { depth: 9, score: -35, nodes: 80 }],
  ["info score mate -4", { score: -(MATE_SCORE - 4) }],
  ["info score mate +", { score: MATE_SCORE }],
  ["info depth 3 multipv 2 score cp 5 nodes 9", { nodes: 9 }],
  ["info string score cp 5", {}],
  ["info depth 10 score cp many", {}],
])("reads %s", (line, info) => {
  expect(parseInfo(line)).toEqual(info);
});
