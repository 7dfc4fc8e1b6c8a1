import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { readConfig } from "../../../src/tools/league/config.ts";
import { checkConfig } from "../../../src/tools/league/prepare.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { configFile, fixture } from "./support.js";

test("a config of version 1 is read, with its defaults and with paths from its own folder", () => {
  expect(readConfig(fixture("config-v1.json"))).toMatchObject({
    folder: fixture("run"),
    start: "handcrafted",
    opponents: [{ name: "弱い", options: { SkillLevel: "0" }, limits: { nodes: 50 }, teaches: false }],
    play: { games: 40, limits: { depth: 2 }, bookPlies: 16 },
    train: { shape: { width: 64 }, rate: 0.002, window: 4 },
    gauntlet: { games: 20, limits: { movetime: 50 } },
    sweep: { thresholds: [0, 1000], limits: { movetime: 50 } },
  });
});

test("comments, trailing commas and other encodings change nothing", () => {
  const clean = readFileSync(fixture("config-v1.json"), "utf8");
  const typed = `// mine\n${clean}`
    .replace('"play"', '/* a "b" */ "play"')
    .replace("0] ", "0,] ")
    .replace('"depth": 2', '"depth": 2, # slow\n')
    .replaceAll("\n", "\r\n");
  const read = (contents) => ({ ...readConfig(configFile(contents)), folder: "" });
  for (const contents of [typed, `\ufeff${clean}`, Buffer.from(`\ufeff${typed}`, "utf16le")])
    expect(read(contents)).toEqual(read(clean));
  expect(read('{ "opponents": [{ "name": "a // b,]" }] }').opponents[0].name).toBe("a // b,]");
});

test.each([
  ["", /it is empty/],
  ["[]", /test.json: it must be an object/],
  ['{\n"seed": 1\n"generations": 2 }', /line 3: Expected/],
  ["{\nseed: 1 }", /line 2: seed is not JSON/],
  ['{ "seed": 1,\n"seed": 2 }', /line 2: "seed" is given twice/],
  ['{ "start": "C:\\eval" }', /write a backslash as/],
  [{ version: 2, fresh: 1 }, /has format version 2/],
  [{ play: { game: 100 } }, /no setting "play.game": choose from games/],
  [{ play: { games: "100" } }, /play.games must be a whole number from 20 to 100000, not "100"/],
  [{ gauntlet: { games: 21 } }, /gauntlet.games must be a multiple of 2/],
  [{ gauntlet: { byoyomi: 100, increment: 100 } }, /gauntlet: a clock has byoyomi or an increment/],
  [{ train: { width: 100 } }, /train.width must be a multiple of 64/],
  [{ train: { model: "linear", width: 64 } }, /linear model has no width/],
  [{ opponents: [{ command: "x" }] }, /opponents\[0\] needs a name/],
  [{ opponents: [{ name: "a" }, { name: "a" }] }, /opponents\[1\].name: "a" is taken/],
  [{ opponents: [{ name: "generation 3" }] }, /is taken/],
  [{ options: { evaldir: "x" } }, /EvalDir is the league's/],
  [{ sweep: { thresholds: [0], opponent: "nobody" } }, /sweep.opponent must be/],
  [{ sweep: { thresholds: [0] }, enteringKingRule: "NoEnteringKing" }, /a sweep needs/],
])("%j is refused", (contents, message) => {
  expect(() => readConfig(configFile(contents))).toThrow(message);
});

test.each([
  [{ start: "missing.nnue" }, /start: cannot find the network .*missing.nnue/],
  [{ start: "two.txt" }, /start: cannot load the network/],
  [{ train: { width: 64 } }, /give no train.model/],
  [{ train: { data: ["missing.games"] } }, /train.data: .*missing.games/],
  [{ gauntlet: { openings: "two.txt" } }, /200 games need 100 different openings, and there are 2/],
  [{ opponents: [{ name: "a", command: "./no-such-engine" }] }, /opponent "a": engine/],
  [{ opponents: [{ name: "a", options: { EvalDir: "missing" } }] }, /opponent "a": .*error: .*missing/],
  [{ options: { Hash: 1 } }, /options: .* no option "Hash"/],
])("%j is refused before anything is written", async (contents, message) => {
  const path = configFile(contents);
  writeFileSync(join(dirname(path), "two.txt"), "startpos\nstartpos moves 7g7f\nposition startpos\n");
  await expect(checkConfig(readConfig(path), new Board(loadCore()), { say: () => undefined })).rejects.toThrow(message);
  expect(readdirSync(dirname(path)).sort()).toEqual(["test.json", "two.txt"]);
});
