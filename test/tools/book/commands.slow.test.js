import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { tangledBook } from "../../../bench/book/generate.ts";
import { BIN, run, scratchFolder, tsubame } from "../../support/process.js";
import { after, board, bookText, read, toDb } from "../../support/books.js";

const TREE = bookText({ "": ["7g7f none 0 20 3", "2g2f none 20 20 1"], "7g7f": ["3c3d none -30 20 2"] });
const SOLVED = bookText({ "": ["7g7f none 30 1", "2g2f none 20 0"], "7g7f": ["3c3d none -30 0"] });

function workspace(files = {}) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "book"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return {
    cwd,
    book: (line) => tsubame(["book", ...line.split(" ")], { cwd }),
    usi: (...lines) => tsubame([], { cwd, input: `${lines.join("\n")}\n` }),
    text: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}

describe("tsubame book", () => {
  it("merges, converts, counts and probes", async () => {
    const { book, text } = workspace({ "a.db": TREE, "b.db": bookText({ "": ["2g2f 8c8d 25 22 4", "2g2e"] }) });
    expect((await book("merge a.db b.db --out a.db")).stderr).toMatch(/b.db:3: 2g2e is illegal/);
    expect(text("a.db")).toBe(
      `#YANEURAOU-DB2016 1.00\n# NOE:2\n${bookText({ "7g7f": ["3c3d none -30 20 2"], "": ["2g2f 8c8d 25 22 5", "7g7f none 0 20 3"] })}`,
    );
    expect((await book("convert a.db a.ybb")).stderr).toMatch(/no replies or counts/);
    const stats = JSON.parse((await book("stats a.ybb --json")).stdout);
    expect(stats).toMatchObject({
      format: "ybb",
      onTheFly: true,
      positions: 2,
      moves: 3,
      leaves: 2,
      values: [-30, 25],
    });
    expect((await book(`probe a.ybb ${after("7g7f")}`)).lines.at(-1)).toMatch(/^3c3d +none +-30 +20 /);
  });

  it("solves in place, and lists what to analyse next", async () => {
    const { book, text } = workspace({ "a.db": TREE });
    await book("solve a.db a.db");
    expect(text("a.db")).toBe(`#YANEURAOU-DB2016 1.00\n# NOE:2\n${SOLVED}`);
    expect((await book("next a.db")).lines).toEqual([after("7g7f 3c3d"), after("2g2f")]);
    expect((await book("next a.db a.db")).stderr).toMatch(/name of a book/);
  });

  it("stops at a bad line and leaves the book alone, unless told to skip it", async () => {
    const { book, text } = workspace({ "a.db": `${TREE}oops\n` });
    expect(await book("convert a.db a.db")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/a.db:6: .*oops/),
    });
    expect(text("a.db")).toBe(`${TREE}oops\n`);
    expect((await book("convert a.db a.db --skip-bad-lines")).status).toBe(0);
    expect(text("a.db")).toBe(toDb(read(TREE)));
  });

  it.skipIf(process.platform === "win32")("leaves the book whole if the output does not fit", async () => {
    const large = [...tangledBook(board.setGame("startpos"), 300)].join("");
    const { cwd, text } = workspace({ "a.db": large });
    const script = 'trap "" XFSZ; ulimit -f 8; exec "$0" "$1" book solve a.db a.db';
    const result = await run("sh", ["-c", script, process.execPath, BIN], { cwd });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/cannot write a.db/) });
    expect([text("a.db"), readdirSync(cwd).sort()]).toEqual([large, ["a.db", "book"]]);
  });

  it("counts the moves of KIF, CSA and USI games", async () => {
    const { book, text } = workspace({
      "book/a.kif": "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n",
      "book/b.csa": "V2.2\nPI\n+\n+7776FU\n-3334FU\n+2726FU\n%TORYO\n",
      "c.txt": "position startpos moves 7g7f 8c8d\nstartpos moves 2h3h 8b7b 3h2h 7b8b 2h3h\n",
    });
    expect((await book("from-games book c.txt -o g.db --max-ply 2 --min-count 2")).stdout).toMatch(/from 4 games/);
    expect(text("g.db")).toBe(toDb(read(bookText({ "": ["7g7f none 0 0 3"], "7g7f": ["3c3d none 0 0 2"] }))));
    await book("from-games c.txt -o g.db");
    expect(text("g.db")).toContain("\n2h3h none 0 0 1\n");
  });
});

describe("tsubame book dig", () => {
  const DIG = "dig a.db --depth 2 --multipv 3 --eval handcrafted --concurrency 2";

  it("resumes after being killed, and leaves a sorted, solved book", async () => {
    const { book, cwd, text } = workspace();
    const child = spawn(process.execPath, [BIN, "book", ...`${DIG} --time 10m`.split(" ")], { cwd, stdio: "ignore" });
    onTestFinished(() => void child.kill("SIGKILL"));
    while (!existsSync(join(cwd, "a.db")) && child.exitCode === null) await setTimeout(50);
    child.kill("SIGKILL");
    await once(child, "close");
    const before = text("a.db").match(/^sfen \S+ . \S+/gm);

    const size = before.length + 20;
    expect((await book(`${DIG} --positions ${size}`)).stdout).toMatch(/^analysed 20 positions/);
    expect(text("a.db").match(/^sfen \S+ . \S+/gm)).toEqual(expect.arrayContaining(before));
    expect(JSON.parse((await book("stats a.db --json")).stdout)).toMatchObject({
      positions: size,
      onTheFly: true,
      warnings: 0,
    });
    expect((await book("probe a.db")).lines[2]).toMatch(/^\S+ +none +-?\d+ +[1-9]\d* /);
  });

  it("stops when the time is up, or when the lines end in mate", async () => {
    const { book, text } = workspace({ "roots.txt": "4k4/9/4P4/9/9/9/9/9/4K4 b G 1\n" });
    expect((await book("dig b.db --depth 200 --time 0.5s --eval handcrafted --concurrency 1")).stdout).toMatch(
      /^analysed 0 /,
    );
    expect((await book(`${DIG} --multipv 1 --positions 99 --roots roots.txt`)).stderr).toMatch(/dug to its end/);
    expect(text("a.db")).toContain("G*5b none 32000 1");
  });

  it("refuses to discard counts", async () => {
    const { book, text } = workspace({ "a.db": TREE });
    expect((await book(`${DIG} --positions 5`)).stderr).toMatch(/would discard/);
    expect(text("a.db")).toBe(TREE);
  });
});

describe("the engine", () => {
  it("solves a book with makebook, and then plays from it, but not in bench", async () => {
    const { usi, text } = workspace({ "book/a.db": TREE, "book/root_sfens.txt": "startpos moves 7g7f\n" });
    const { lines } = await usi(
      'makebook peta_shock a.db "a b.db" shrink fast',
      "makebook peta_shock_next a.db next.txt 5 eval_noise 10",
      "makebook peta_shock a.db",
      "setoption name BookFile value a b.db",
      "position startpos",
      "go btime 1000 wtime 1000",
      "bench 1 1 2 current",
    );
    expect(text("book/next.txt")).toBe(`${after("7g7f 3c3d")}\n`);
    expect(lines).toContainEqual(expect.stringMatching(/error: the forms are/));
    expect(lines).toContainEqual(expect.stringMatching(/^info depth 1 .*score cp 30 nodes 0 .*pv 7g7f 3c3d/));
    expect(lines).toContain("bestmove 7g7f ponder 3c3d");
    expect(lines).toContainEqual(expect.stringMatching(/^Nodes searched +: [1-9]/));
  });
});
