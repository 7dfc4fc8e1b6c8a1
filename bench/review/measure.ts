// Games to review, and what a command spends on them.
import { spawnSync } from "node:child_process";
import { pick, seededRandom } from "../../src/base/random.ts";
import { loadEvaluation, resolveEvaluation } from "../../src/node/evaluation.ts";
import { packagePath } from "../../src/node/paths.ts";
import { loadCore } from "../../src/node/platform.ts";
import type { GameLine } from "../../src/shogi/game-line.ts";
import { DEFAULT_RULES } from "../../src/shogi/rules.ts";
import { Board } from "../../src/wasm/board.ts";
import { findEnding } from "../../src/wasm/ending.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";

export const GAME_MOVES = 120;
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

/** Shallow self-play, whose many mistakes cost a review extra searches. Each is the first `length` moves of a game. */
export function weakGames(count: number, length = GAME_MOVES): GameLine[] {
  const core = loadCore();
  const search = new LocalSearch(core, 1, loadEvaluation(core, resolveEvaluation("", {})));
  const random = seededRandom(1);
  const games: GameLine[] = [];
  while (games.length < count) {
    const board = new Board(core);
    while (board.length < length && !findEnding(board, DEFAULT_RULES)) {
      const { lines } = search.search(board, { depth: 2, lineCount: board.length < 12 ? 4 : 1 });
      board.push(pick(lines, random)!.moves[0]!);
    }
    if (board.length === length) games.push(board.toGameLine());
    board.dispose();
  }
  return games;
}

/** Runs `tsubame` with these arguments. */
export function measure(args: string[]) {
  const start = performance.now();
  const command = ["--import", REPORT_USAGE, packagePath("bin", "tsubame.js"), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1)!) as NodeJS.ResourceUsage;
  const seconds = (performance.now() - start) / 1000;
  return { stdout, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}
