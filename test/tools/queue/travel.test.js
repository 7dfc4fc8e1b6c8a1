import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { parseQueueAddress } from "../../../src/tools/queue/address.ts";
import { packEngine } from "../../../src/tools/queue/travel/engine.ts";
import { travelOf } from "../../../src/tools/queue/travel/kinds.ts";
import { Roster } from "../../../src/tools/queue/travel/roster.ts";
import { parseLocalEngines } from "../../../src/tools/queue/worker/local-engines.ts";
import { startChild } from "../../../src/tools/arena/children.ts";
import { joinCommand } from "../../../src/tools/arena/engine-spec.ts";
import { MATCH_RULES } from "../../../src/tools/arena/game.ts";
import { ownCommand } from "../../../src/tools/arena/own-engine.ts";
import { fakeCommand, spec, START } from "../arena/support.js";
import { BIN, scratchFolder } from "../../support/process.js";

vi.mock("../../../src/tools/arena/children.ts", { spy: true });

const HASH = "ab".repeat(32);
const viaJson = (value) => JSON.parse(JSON.stringify(value));

describe("a queue's address", () => {
  test.each([
    ["redis://box", { host: "box", port: 6379, db: 0, password: "", label: "redis://box:6379" }],
    [" REDIS://:secret@box:7/ ", { port: 7, password: "secret", label: "redis://box:7" }],
    ["redis://secret@box", { username: "", password: "secret", label: "redis://box:6379" }],
    ["redis://me:12/3#4@5?@box/2", { username: "me", password: "12/3#4@5?", db: 2, label: "redis://box:6379/2" }],
    ["redis://:a%2Fb@box", { password: "a/b" }],
    ["redis://:100%@box", { password: "100%" }],
    ["rediss://:secret@[::1]:7", { host: "::1", usesTls: true, label: "rediss://[::1]:7" }],
  ])("%s", (text, expected) => expect(parseQueueAddress(text, {})).toMatchObject(expected));

  test("takes its password from the environment if it has none", () => {
    const environment = { TSUBAME_REDIS_PASSWORD: "other" };
    expect(parseQueueAddress("redis://box", environment).password).toBe("other");
    expect(parseQueueAddress("redis://:own@box", environment).password).toBe("own");
  });

  test.each([
    "secret@box",
    "http://:secret@box",
    "redis://:secret",
    "redis://box?password=secret",
    "redis://box:99999",
  ])("%s is refused, and not repeated", (text) =>
    expect(() => parseQueueAddress(text, {})).toThrow(/^--queue must look like (?!.*(secret|box))/),
  );
});

test("a worker's engines and their options are read from its flags", () => {
  expect(parseLocalEngines(["a=./a --x=1", " a:b 2 = ./b"], ["a:b 2:Book File = C:\\x=y", "a:Threads=2"])).toEqual([
    { name: "a", command: "./a --x=1", options: { Threads: "2" } },
    { name: "a:b 2", command: "./b", options: { "Book File": "C:\\x=y" } },
  ]);
  expect(() => parseLocalEngines(["./a"], [])).toThrow("NAME=COMMAND");
  expect(() => parseLocalEngines(["a=./a", "a=./b"], [])).toThrow('two engines are named "a"');
  expect(() => parseLocalEngines(["a=./a"], ["b:Threads=2"])).toThrow("NAME:OPTION=VALUE");
});

test("only this installation travels as Tsubame; any other command is left behind", () => {
  const folder = scratchFolder();
  const [link, other] = [join(folder, "link to it"), join(folder, "tsubame.js")];
  symlinkSync(BIN, link);
  writeFileSync(other, "");
  const packed = (command, changes) => packEngine(spec("shown", { command, ...changes }), () => HASH);
  expect(packed(ownCommand()).build).toBe("threaded");
  expect(packed(link).build).toBe("threaded");
  expect(packed(joinCommand(["node", BIN, "usi", "--build=tuning"])).build).toBe("tuning");
  for (const command of [joinCommand(["node", other]), ownCommand("usi", "--presets", "x"), "./peer"])
    expect(packed(command)).toEqual({
      name: "shown",
      knownAs: "shown",
      options: {},
      networks: {},
      limits: { nodes: 1 },
    });
  expect(packed("./peer", { knownAs: "peer" }).knownAs).toBe("peer");

  mkdirSync(join(folder, "net"));
  writeFileSync(join(folder, "net", "nn.bin"), "");
  expect(packed("./peer", { options: { EvalDir: join(folder, "net") } }).networks).toEqual({ EvalDir: HASH });
  expect(packed("./peer", { options: { EvalDir: folder } }).networks).toEqual({});
});

describe("a job on a worker", () => {
  const site = { timeScale: 2.5, fetchNetwork: async (hash) => `cache/${hash}` };
  const game = travelOf("game");
  const own = (options) => spec("own", { command: ownCommand(), options });
  const packedGame = (black) =>
    viaJson(game.pack({ black, white: spec("peer"), opening: START, rules: MATCH_RULES }, () => HASH));

  beforeAll(async () => {
    site.roster = await Roster.of([
      { name: "peer", command: fakeCommand("shuffle"), options: { "skill level": "3" } },
      { name: "booked", command: ownCommand(), options: { BookDir: "local-books" } },
    ]);
  });

  test("gets the worker's commands, files and time", async () => {
    const options = { evaldir: "nets/new.nnue", Threads: "2", BookFile: "no_book", EnteringKingRule: "TryRule" };
    const black = { ...own(options), limits: { time: 1000, increment: 10, byoyomi: 0, nodes: 7 } };
    const job = await game.unpack(packedGame(black), site);
    expect(job.black).toEqual({
      name: "own",
      command: ownCommand("usi", "--build", "threaded"),
      options: { EvalDir: `cache/${HASH}`, Threads: "2", BookFile: "no_book", EnteringKingRule: "TryRule" },
      limits: { time: 2500, increment: 25, byoyomi: 0, nodes: 7 },
    });
    expect(job.white).toMatchObject({ command: fakeCommand("shuffle"), options: { "Skill Level": "3" } });
    expect(game.packOutput({ times: [250] }, site).times).toEqual([100]);
    const booked = await game.unpack(packedGame(spec("booked", { options: { BookDir: "elsewhere" } })), site);
    expect(booked.black.options).toEqual({ BookDir: "local-books" });
  });

  test("shares one look at Tsubame's options with the jobs that arrive beside it", async () => {
    const fresh = { ...site, roster: await Roster.of([]) };
    const packed = packedGame(own({}));
    startChild.mockClear();
    await Promise.all([1, 2, 3].map(() => game.unpack({ ...packed, white: packed.black }, fresh)));
    expect(startChild).toHaveBeenCalledOnce();
  });

  test.each([
    [{ command: "./other" }, 'no setting "game.black.command"'],
    [{ build: undefined, knownAs: "./other" }, 'no engine named "./other"'],
    [{ build: "single --presets x" }, "build must be one of"],
    [{ options: { EvalDir: "../nets" } }, 'option "EvalDir"'],
    [{ options: { bookfile: "user.db" } }, 'option "BookFile"'],
    [{ options: { WriteDebugLog: "1" } }, 'option "WriteDebugLog"'],
    [{ options: { DebugLogFile: "log.txt" } }, 'option "DebugLogFile"'],
    [{ options: { EnteringKingRule: "log.txt" } }, 'option "EnteringKingRule"'],
    [{ options: { Threads: "1\nquit" } }, "must be one line"],
    [{ options: { "x\nquit\nEvalDir": "" } }, "cannot be set"],
    [{ networks: { WriteDebugLog: HASH } }, "does not take a network"],
    [{ networks: { EvalDir: "../nets" } }, "must be text that matches"],
    [{ limits: { nodes: "1\nquit" } }, "nodes must be a whole number"],
    [{ limits: {} }, "it has no limit"],
  ])("is refused with the engine %j", async (changes, message) => {
    const packed = packedGame(own({}));
    await expect(game.unpack({ ...packed, black: { ...packed.black, ...changes } }, site)).rejects.toThrow(message);
  });

  test.each([
    [{ opening: { ...START, sfen: `${START.sfen}\n` } }, "opening.sfen"],
    [{ opening: { ...START, moves: ["7g7f\n"] } }, "opening.moves"],
    [{ rules: { ...MATCH_RULES, maxMoves: "1\nquit" } }, "rules.maxMoves"],
    [{ white: null }, "white must be an object"],
  ])("is refused with %j", async (changes, message) => {
    await expect(game.unpack({ ...packedGame(own({})), ...changes }, site)).rejects.toThrow(message);
  });

  test.each([
    ["book-analysis", { sfen: START.sfen, lineCount: 2, nodes: 10 }],
    [
      "selfplay",
      {
        seed: 1,
        index: 0,
        start: START,
        play: { depth: 1, randomPlies: 0, randomRate: 0, resignCentipawns: 0, maxPlies: 9 },
      },
    ],
  ])("%s takes its network by hash, never by path", async (kind, rest) => {
    const travel = travelOf(kind);
    const inputWith = (evalDir) => ({ ...rest, evaluation: { evalDir, fvScale: 16 } });
    const carry = (evalDir) => travel.unpack(viaJson(travel.pack(inputWith(evalDir), () => HASH)), site);
    expect(await carry("nets/new.nnue")).toEqual(inputWith(`cache/${HASH}`));
    for (const keyword of ["", "handcrafted"]) expect(await carry(keyword)).toEqual(inputWith(keyword));
    await expect(travel.unpack(inputWith("nets/new.nnue"), site)).rejects.toThrow("the network must be");
  });

  test.each(["problem", "../main", "constructor"])("of the kind %s is refused", (kind) => {
    expect(() => travelOf(kind)).toThrow("cannot go through a queue");
  });
});
