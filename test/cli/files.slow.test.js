// The rules of docs/files.md, through the commands.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { ownCommand } from "../../src/tools/arena/own-engine.ts";
import { BIN, run, scratchFolder, tsubame } from "../support/process.js";
import { fakeCommand, fixture } from "../tools/arena/support.js";
import { GAMES, zippedFixture } from "../tools/train/support.js";

const BOOK = `#YANEURAOU-DB2016 1.00\n# NOE:1\nsfen ${START_SFEN}\n7g7f none 30 1 1\n2g2f none 20 1 1\n`;
const RECORD = "V2.2\nPI\n+\n+7776FU\n-3334FU\n%TORYO\n";
const TRAIN = "train --data d.psv --out n.nnue --epochs 1 --batch-size 64 --hold-out 0.3 --threads 1";
const FAKES = ["--engine", fakeCommand("shuffle"), "--engine", fakeCommand("resign"), "--nodes", "1"];
const ESCAPE = "\x1b[31m";

/** A folder with a book, a record, a game file and a network, in which commands run. */
function desk(files = {}) {
  const cwd = scratchFolder();
  const at = (name) => join(cwd, name);
  const usual = {
    "a.db": BOOK,
    "g.csa": RECORD,
    "x.games": fs.readFileSync(GAMES),
    "v1.nnue": zippedFixture("v1.nnue"),
  };
  for (const [name, contents] of Object.entries({ ...usual, ...files })) fs.writeFileSync(at(name), contents);
  const call = (line, ...more) => tsubame([...line.split(" "), ...more], { cwd });
  return {
    at,
    call,
    read: (name) => fs.readFileSync(at(name), "latin1"),
    names: (folder = "") => fs.readdirSync(at(folder)).sort(),
    /** `tsubame` is a function in `script`. */
    shell: (script) =>
      run("bash", ["-c", `set -o pipefail; tsubame() { "$NODE" "$BIN" "$@"; }; ${script}`], {
        cwd,
        env: { ...process.env, NODE: process.execPath, BIN },
      }),
    async succeed(...args) {
      const result = await call(...args);
      expect(result.status, result.stderr).toBe(0);
      return result;
    },
    /** Resolves once the command has made the file `sign`. */
    async begin(line, sign, ...more) {
      const child = spawn(process.execPath, [BIN, ...line.split(" "), ...more], { cwd, stdio: "ignore" });
      onTestFinished(() => void child.kill("SIGKILL"));
      const closed = once(child, "close");
      await vi.waitUntil(() => fs.existsSync(at(sign)), { timeout: 120_000, interval: 5 });
      return (signal) => child.kill(signal) && closed;
    },
  };
}

function refusal(pattern) {
  return { status: 1, stderr: expect.stringMatching(pattern) };
}

describe("a resumed job", () => {
  test("train knows its data and its start by content, and checks its network", async () => {
    const { at, call, read, succeed } = desk();
    await succeed("data convert x.games --out d.psv");
    await succeed(`${TRAIN} --init v1.nnue`);
    const network = read("n.nnue");
    fs.rmSync(at("n.nnue"));
    fs.renameSync(at("v1.nnue"), at("moved.nnue"));
    const again = `${TRAIN} --init moved.nnue`;
    expect((await succeed(again)).stdout).not.toMatch(/training loss/);
    expect(read("n.nnue")).toBe(network);

    fs.copyFileSync(at("n.nnue"), at("v1.nnue"));
    expect(await call(`${TRAIN} --init v1.nnue`)).toMatchObject(refusal(/v1.nnue has changed since/));
    fs.copyFileSync(at("moved.nnue"), at("n.nnue"));
    expect(await call(again)).toMatchObject(refusal(/n.nnue is not the network that/));
    await succeed("data relabel d.psv --out d.psv --eval handcrafted --concurrency 1");
    expect(await call(again)).toMatchObject(refusal(/d.psv has changed since/));
    expect((await succeed(`${again} --overwrite`)).stdout).toMatch(/training loss/);
  });

  test("match knows the network that an engine was given", async () => {
    const { at, call, succeed } = desk();
    const engines = ["--engine", ownCommand(), "--engine", fakeCommand("resign")];
    const match = "match --option 1:EvalDir=v1.nnue --nodes 1 --concurrency 1 --out m.jsonl --games";
    await succeed(`${match} 1`, ...engines);
    fs.copyFileSync("eval/tsubame.nnue", at("v1.nnue"));
    expect(await call(`${match} 2`, ...engines)).toMatchObject(refusal(/v1.nnue has changed since the run in m.jsonl/));
  });
});

test.each([
  ["book from-games g.csa --out g.csa", "g.csa"],
  ["book from-games g.csa --out a.db", "a.db"],
  ["book solve a.db x.games", "x.games"],
  ["book convert a.db v1.nnue", "v1.nnue"],
  ["book merge a.db --out list.txt", "list.txt"],
  ["book next a.db g.csa", "g.csa"],
  ["data convert x.games --out nn.bin", "nn.bin"],
  ["data shuffle y.games --out x.games", "x.games"],
  ["train --data x.games --out v1.nnue --model linear --epochs 1 --batch-size 64 --hold-out 0.3", "v1.nnue"],
  ["analyze g.csa --depth 1 --out other.csa", "other.csa"],
  ["analyze g.csa --depth 1 --html index.html", "index.html"],
  ["tune --nodes 1 --games 2 --max-moves 2 --plot index.html", "index.html"],
])("%s replaces %s only when asked", async (line, name) => {
  const { call, read, succeed } = desk({
    "list.txt": `sfen ${START_SFEN}\nsfen ${START_SFEN}\n`,
    "nn.bin": Buffer.alloc(400, 0xff),
    "y.games": fs.readFileSync(GAMES),
    "other.csa": RECORD,
    "index.html": "<!doctype html><p>My club",
  });
  const before = read(name);
  expect(await call(line)).toMatchObject(refusal(new RegExp(`${name} exists.*--overwrite`)));
  expect(read(name)).toBe(before);
  await succeed(`${line} --overwrite`);
  expect(read(name)).not.toBe(before);
  if (name !== "g.csa") await succeed(line);
});

test("a league does not take over a folder's files", async () => {
  const config = { folder: ".", start: "handcrafted", generations: 1 };
  const { call, read } = desk({ "book.db": BOOK, "l.json": JSON.stringify(config) });
  expect(await call("league l.json")).toMatchObject(refusal(/book.db exists and belongs to no league/));
  expect(read("book.db")).toBe(BOOK);
});

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  test.each([
    ["selfplay --out s.games --nodes 50 --concurrency 1 --games", "s.games", []],
    ["book dig d.db --nodes 50 --concurrency 1 --positions", "d.db", []],
    ["match --out m.jsonl --concurrency 1 --games", "m.jsonl", FAKES],
  ])("a second `%s` is told, and a kill leaves no lock", async (line, name, more) => {
    const { begin, call, succeed } = desk();
    const stop = await begin(`${line} 1000000`, name, ...more);
    expect(await call(`${line} 2`, ...more)).toMatchObject(refusal(`another run is writing ${name}`));
    await stop("SIGKILL");
    await succeed(`${line} 2`, ...more);
  });

  test.each(["book next a.db", "analyze g.csa --depth 1 --json", "perft 1", "--help"])(
    "%s fails plainly if it cannot print",
    async (line) => {
      const { status, stderr } = await desk().shell(`tsubame ${line} > /dev/full`);
      expect([status, stderr]).toEqual([1, "tsubame: cannot write standard output: the disk is full\n"]);
    },
  );

  test("so does a command whose last write is cut short", async () => {
    const result = await desk().shell("ulimit -f 1; tsubame analyze g.csa --depth 1 --json > list");
    expect(result).toMatchObject(refusal(/cannot write standard output/));
  });

  test("a reader that leaves costs no file", async () => {
    const { names, shell } = desk({ "many.csa": Array(20).fill(RECORD).join("/\n") });
    expect(await shell("tsubame analyze many.csa --depth 1 --out o/ | true")).toMatchObject({ status: 0, stderr: "" });
    expect(names("o")).toHaveLength(20);
    expect(await shell("tsubame analyze many.csa --depth 1 | true")).toMatchObject({ status: 141, stderr: "" });
  });

  test.each([
    ["book dig link.db --nodes 50 --positions 3", "a.db", "link.db"],
    ["data dedupe link.games --out link.games", "x.games", "link.games"],
  ])("%s keeps the link and the mode", async (line, name, link) => {
    const { at, read, succeed } = desk();
    const before = read(name);
    fs.chmodSync(at(name), 0o600);
    fs.symlinkSync(name, at(link));
    await succeed(line);
    expect([fs.readlinkSync(at(link)), fs.statSync(at(name)).mode & 0o777]).toEqual([name, 0o600]);
    expect(read(name)).not.toBe(before);
  });

  test("a full disk leaves no half of a record or of a game", async () => {
    const { names, shell, succeed } = desk({ "m.jsonl": fs.readFileSync(fixture("match-v1.jsonl")) });
    expect(await shell("ulimit -f 0; tsubame match export m.jsonl --to o")).toMatchObject(refusal(/cannot write o/));
    expect(names("o")).toEqual([]);
    await succeed("match export m.jsonl --to o");
    expect(await shell("ulimit -f 1; tsubame selfplay --out s.games --games 9 --nodes 50")).toMatchObject(
      refusal(/cannot write s.games/),
    );
    expect(JSON.parse((await succeed("data stats s.games --json")).stdout).cutOffBytes).toBe(0);
  });

  test.each(["shuffle", "convert", "dedupe"])("Ctrl-C leaves no file of data %s", async (tool) => {
    const { begin, names } = desk();
    const before = names();
    const stop = await begin(`data ${tool} --out d.psv`, "d.psv.tsubame-tmp", ...Array(3000).fill("x.games"));
    expect(await stop("SIGINT")).toEqual([null, "SIGINT"]);
    expect(names()).toEqual(before);
  });

  test.each([
    ["mate /dev/stdin", 64],
    ["analyze /dev/stdin", 64],
    ["perft --verify /dev/stdin", 256],
  ])("%s refuses a pipe without end", async (line, megabytes) => {
    const result = await desk().shell(`yes 'startpos moves 7g7f' | tsubame ${line}`);
    expect(result).toMatchObject(refusal(`larger than the limit of ${megabytes} MB`));
  });

  test.each([
    `mate no${ESCAPE}`,
    `book from-games bad${ESCAPE} g.csa --out b${ESCAPE}.db`,
    `data convert x.games --out ${ESCAPE}.psv`,
  ])("%j prints no escape code", async (line) => {
    const { stdout, stderr } = await desk({ [`bad${ESCAPE}`]: "nothing" }).call(line);
    expect(stdout + stderr).toContain("\\u001b[31m");
    expect(stdout + stderr).not.toContain("\x1b");
  });
});

test.each([
  ["book stats cut.db", /cut.db holds 1 of the 2 positions/],
  ["data convert cut.games --out d.psv", /cut.games ends in a game that was cut off/],
  ["match report cut.jsonl", /cut.jsonl ends in a line that was cut off/],
])("%s notices the cut", async (line, warning) => {
  const { succeed } = desk({
    "cut.db": BOOK.replace("NOE:1", "NOE:2"),
    "cut.games": fs.readFileSync(GAMES).subarray(0, -9),
    "cut.jsonl": fs.readFileSync(fixture("match-v1.jsonl")).subarray(0, -9),
  });
  expect((await succeed(line)).stderr).toMatch(warning);
});

test.each([
  ["KIF", `手合割：平手\n${"*\n".repeat(600_000)}`, /may have 500000 lines/],
  ["CSA", `PI\n+\n${`${"T1,".repeat(1000)}\n`.repeat(600)}`, /may have 500000 lines/],
  ["JKF", `{"moves":[${"{},".repeat(5_000_000)}{}]}`, /may have 5000000 values/],
])("a %s record of millions of trifles is refused", async (_, text, message) => {
  expect(await desk({ big: text }).call("analyze big")).toMatchObject(refusal(message));
});

test.each([
  ["match --option 2:EvalDir=g.csa --games 2", 2, /cannot load the network g.csa/],
  ["match --option USI_OwnBook=true --option BookFile=none.db --games 2", 2, /none.db/],
  ["tune --option EvalDir=none --games 2", 0, /cannot find the network none/],
])("%s measures nothing else instead", async (line, engines, message) => {
  const result = await desk().call(`${line} --nodes 1`, ...Array(engines).fill(["--engine", ownCommand()]).flat());
  expect(result).toMatchObject({ ...refusal(message), stdout: "" });
});
