import { expect, test } from "vitest";
import { startEngine, tsubame } from "../support/process.js";

async function piped(input) {
  const { status, lines, stderr } = await tsubame([], { input });
  expect([status, stderr]).toEqual([0, ""]);
  return lines;
}

const bestMoves = (lines) => lines.filter((line) => line.startsWith("bestmove"));

test("piped commands run in order, and a finite search finishes", async () => {
  const lines = await piped("position startpos\ngo depth 8\nposition sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G\ngo depth 3");
  expect(lines.some((line) => line.startsWith("info depth 8 "))).toBe(true);
  expect(bestMoves(lines)).toEqual([expect.stringMatching(/^bestmove \d\w\d\w ponder /), "bestmove G*5b"]);
});

test("a BOM, CRLF, tabs and doubled spaces are ordinary input", async () => {
  const lines = await piped("\uFEFFusi\r\n\r\n  position\tstartpos  moves 7g7f  3c3d 8h2b\r\nd\r\n");
  expect(lines).toContain("usiok");
  expect(lines.at(-1)).toBe("sfen lnsgkgsnl/1r5B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4");
});

test.each([
  "go infinite\n",
  "go ponder btime 1 wtime 1\n",
  "go ponder\nponderhit\n",
  "Threads 2\ngo\n",
  "go depth 200\nquit\nd\n",
])("the process answers %j once and ends", async (input) => {
  const lines = await piped(input);
  expect(bestMoves(lines)).toEqual([lines.at(-1)]);
});

test("a piped quit waits for perft", async () => {
  expect((await piped("go perft 5\nquit\n")).at(-1)).toBe("Nodes searched: 19861490");
});

test("a game as a GUI plays it", async () => {
  const { send, until, exited } = startEngine();
  send("usi");
  await until(/^usiok/);
  send("setoption name USI_Ponder value true", "setoption name USI_OwnBook value false", "isready");
  await until(/^readyok/);
  send("usinewgame", "position startpos", "go btime 0 wtime 0 byoyomi 400");
  const [, move, , reply = "3c3d"] = (await until(/^bestmove/)).at(-1).split(" ");
  send(`position startpos moves ${move} ${reply}`, "go ponder btime 0 wtime 0 byoyomi 400");
  await until(/^info depth 3/);
  send("ponderhit");
  expect((await until(/^bestmove/)).at(-1)).toMatch(/^bestmove \w[\w*]\d\w/);
  send("gameover lose", "quit");
  expect(await exited).toBe(0);
});

test("the process ends when its reader goes away", async () => {
  const { send, until, child, exited } = startEngine();
  send("go infinite");
  await until(/^info depth/);
  child.stdout.destroy();
  send("isready");
  expect(await exited).toBe(0);
});
