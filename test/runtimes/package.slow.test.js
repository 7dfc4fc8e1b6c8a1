// The packed tarball, installed outside the checkout, on each runtime.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { installTarball, MATE_IN_ONE } from "../library/support.js";
import { ROOT, run, scratchFolder, tsubame } from "../support/process.js";
import { admit, listen, PASSWORD, startGame } from "../tools/csa/server.js";
import { lacksRedis, startRedis } from "../tools/queue/support.js";
import { RUNTIMES } from "./support.js";

const FIRST_INPUT = "position startpos\ngo depth 12\n";
const LIBRARY_USER = `import { createEngine, createPool } from "tsubame-shogi";
  const engine = await createEngine();
  const { nodes } = await engine.search({ position: "startpos", depth: 8 });
  await engine.setOptions({ Threads: 2 });
  const { bestMove } = await engine.search({ position: "startpos moves 7g7f", depth: 8 });
  const pool = await createPool({ size: 1 });
  const { winner } = await pool.reviewGame("▲７六歩 △投了", { depth: 1 });
  console.log(JSON.stringify({ nodes, bestMove, winner }));
  pool.terminate();
  engine.terminate();`;

let tarball;
let expected;
beforeAll(async () => {
  tarball = installTarball();
  tarball.write("user.js", LIBRARY_USER);
  expected = {
    firstMove: (await tsubame([], { input: FIRST_INPUT })).lines.at(-1),
    benchNodes: JSON.parse((await tsubame(["bench", "--depth", "6", "--json"])).stdout).nodes,
    libraryNodes: JSON.parse((await run(process.execPath, ["user.js"], { cwd: tarball.project })).stdout).nodes,
  };
});
afterAll(() => tarball.remove());

describe.each(RUNTIMES)("on $name", ({ name, bin, path, flags, isMissing }) => {
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, CSA_PASSWORD: PASSWORD };
  const argumentsOf = (args) => [...flags, join(tarball.installed, "bin", "tsubame.js"), ...args];
  const check = test.skipIf(isMissing);

  /** Runs a command, given as words or as a line, that must succeed. */
  async function succeed(command, options) {
    const args = typeof command === "string" ? command.split(" ") : command;
    const { status, stdout, stderr } = await run(path, argumentsOf(args), { env, cwd: tarball.project, ...options });
    expect(status, `${args.join(" ")}: ${stderr}`).toBe(0);
    return stdout;
  }

  /** Starts a command that runs until it is ended, and resolves with the first line that matches. */
  async function start(args, pattern) {
    const child = spawn(path, argumentsOf(args), { env, cwd: tarball.project });
    const closed = once(child, "close");
    onTestFinished(() => child.kill("SIGKILL") && closed);
    return new Promise((resolve, reject) => {
      for (const input of [child.stdout, child.stderr])
        createInterface({ input }).on("line", (line) => pattern.test(line) && resolve(line));
      void closed.then(() => reject(new Error(`${args[0]} ended`)));
    });
  }

  check("the README's first command finds the same move, and two threads find one", async () => {
    if (name.startsWith("node")) expect((await run(path, ["--version"])).stdout).toContain(`v${name.slice(4)}.`);
    expect(expected.firstMove).toMatch(/^bestmove \d/);
    expect(await succeed([], { input: FIRST_INPUT })).toContain(`${expected.firstMove}\n`);
    const output = await succeed([], { input: `setoption name Threads value 2\nisready\n${FIRST_INPUT}` });
    expect(output).toMatch(/readyok[^]*bestmove \d/);
    expect(output).not.toMatch(/error|died|only \d/);
  });

  check("the library searches the same tree, and a pool reviews a game", async () => {
    const { status, stdout, stderr } = await run(path, [...flags, "user.js"], { cwd: tarball.project });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(JSON.parse(stdout)).toEqual({
      nodes: expected.libraryNodes,
      bestMove: expect.stringMatching(/^\d\w\d\w$/),
      winner: "black",
    });
  });

  check("analyze finds the blunder in a record", async () => {
    const cwd = scratchFolder();
    copyFileSync(join(ROOT, "test/fixtures/web/club-game.kifu"), join(cwd, "game.kifu"));
    await succeed("analyze game.kifu --depth 6 --out review.kif --html review.html", { cwd });
    expect(new TextDecoder("shift_jis").decode(readFileSync(join(cwd, "review.kif")))).toMatch(
      /６八銀[^]*#判定=.*悪手/,
    );
    expect(readFileSync(join(cwd, "review.html"), "utf8")).toContain("<svg");
  });

  check("every other command works", async () => {
    const cwd = scratchFolder();
    const engine = [path, ...argumentsOf([])].join(" ");
    const tiny = { start: "handcrafted", generations: 0, options: { USI_Hash: 1 } };
    writeFileSync(join(cwd, "tiny.json"), JSON.stringify(tiny));
    writeFileSync(join(cwd, "problems.txt"), `${MATE_IN_ONE} moves G*5b\n`);
    writeFileSync(join(cwd, "game.ki2u"), "先手：甲\n後手：乙\n▲７六歩 △３四歩 ▲２六歩 △投了\n");
    const server = await listen(async (peer) => {
      await admit(peer);
      await startGame(peer, { turn: "-" });
      peer.send("%TORYO,T1", "#RESIGN", "#WIN");
    });
    const quick = "--depth 1 --concurrency 1";
    const commands = [
      ["usi", /bestmove/],
      ["bench --depth 6 --json", `"nodes":${expected.benchNodes},`],
      ["perft 3", "25470"],
      [["mate", MATE_IN_ONE, "--hash", "16"], "G*5b"],
      ["convert problems.txt --to kifu", "５二金打"],
      ["report game.ki2u --player 甲 --nodes 1000 --threads 1 --cache cache", "甲"],
      ["openings --count 1 --plies 2 --nodes 1000 --concurrency 1", /startpos moves \S+ \S+\n/],
      ["launcher gui", "tsubame-usi"],
      [`csa --host 127.0.0.1 --port ${server.port} --user alice`, "won by resignation"],
      [`book dig a.db --positions 3 ${quick}`, "holds 3 positions"],
      [`selfplay --out a.games --games 30 ${quick}`, /30 games/],
      ["data shuffle a.games --out a.psv", /wrote \d+ positions/],
      ["train --data a.games --out a.nnue --width 64 --epochs 1 --batch-size 64 --threads 2", "holds the network"],
      [["match", "--engine", engine, "--engine", engine, ...`--games 2 --max-moves 20 ${quick}`.split(" ")], /Elo/],
      [`suite problems.txt ${quick}`, /1/],
      [`tune --out tune.jsonl --games 2 --max-moves 20 ${quick}`, /./],
      ["league tiny.json --concurrency 1", /report/],
    ];
    for (const [command, output] of commands)
      expect(await succeed(command, { cwd, input: "go depth 1\n" })).toMatch(output);

    const [url] = /http\S+/.exec(await start(["serve", "--port", "0"], /http:/));
    expect(await (await fetch(url)).text()).toContain("<html");

    const tried = [...commands.map(([command]) => /^\w+/.exec(command)[0]), "analyze", "serve", "worker"];
    const all = readdirSync(join(tarball.installed, "dist/node/commands")).map((file) => basename(file, ".js"));
    expect(tried.sort()).toEqual(all.sort());
  });

  test.skipIf(isMissing || lacksRedis)("a worker plays games from a queue", async () => {
    const { url } = await startRedis();
    tarball.link("bullmq", "ioredis");
    await start(["worker", "--queue", url, "--concurrency", "1"], /./);
    const output = await succeed(`selfplay --out a.games --games 2 --depth 1 --queue ${url}`, { cwd: scratchFolder() });
    expect(output).toMatch(/2 games/);
  });
});
