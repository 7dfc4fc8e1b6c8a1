// Measures `tsubame analyze`: node dist/dev/analyze.js [time|memory]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Board } from "../src/wasm/board.ts";
import { findEnding } from "../src/wasm/ending.ts";
import type { GameLine } from "../src/shogi/game-line.ts";
import { LocalSearch } from "../src/wasm/local-search.ts";
import { DEFAULT_RULES } from "../src/shogi/rules.ts";
import { gameOf, playLine } from "../src/records/game.ts";
import { formatKif } from "../src/records/write/kif.ts";
import { packagePath } from "../src/node/paths.ts";
import { loadCore } from "../src/node/platform.ts";

const GAME_MOVES = 120;
const BATCH_GAME_MOVES = 20;
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

/** Shallow self-play, whose many mistakes cost the analysis extra searches. */
function playGame(): GameLine {
  const core = loadCore();
  const search = new LocalSearch(core, 1);
  for (let nodes = 1000; ; nodes += 100) {
    const board = new Board(core);
    while (!findEnding(board, DEFAULT_RULES)) {
      if (board.length === GAME_MOVES) return board.toGameLine();
      board.push(search.search(board, { nodes }).lines[0]!.moves[0]!);
    }
    board.dispose();
  }
}

function analyze(args: string[]): { seconds: number; megabytes: number } {
  const start = performance.now();
  const command = ["--import", REPORT_USAGE, packagePath("bin", "tsubame.js"), "analyze", ...args];
  const { status, stderr } = spawnSync(process.execPath, command, {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const { maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1)!) as NodeJS.ResourceUsage;
  return { seconds: (performance.now() - start) / 1000, megabytes: maxRSS / 1024 };
}

const part = process.argv[2];
const folder = mkdtempSync(join(tmpdir(), "tsubame-analyze-"));
try {
  const { sfen, moves } = playGame();
  const kif = (length: number): string => formatKif(gameOf(playLine({ sfen, moves: moves.slice(0, length) })));
  if (part !== "memory") {
    writeFileSync(join(folder, "game.kifu"), kif(GAME_MOVES));
    const { seconds } = analyze([join(folder, "game.kifu")]);
    console.log(`${GAME_MOVES} moves with the defaults on ${availableParallelism()} cores: ${seconds.toFixed(1)} s`);
  }
  for (const count of part === "time" ? [] : [10, 1000]) {
    const games = join(folder, String(count));
    const text = kif(BATCH_GAME_MOVES);
    mkdirSync(games);
    for (let index = 0; index < count; index++) writeFileSync(join(games, `${index}.kifu`), text);
    const { megabytes } = analyze([games, "--depth", "1", "--hash", "1"]);
    console.log(
      `${count} games of ${BATCH_GAME_MOVES} moves at depth 1: peak resident memory ${megabytes.toFixed(0)} MB`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
