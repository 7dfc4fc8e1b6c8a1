// The figures of docs/league.md: node dist/dev/league.js [--folder KEPT] [from-nothing] [entering-king]
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Board } from "../src/wasm/board.ts";
import { formatGameLine } from "../src/shogi/game-line.ts";
import { seededRandom } from "../src/base/random.ts";
import { ownCommand } from "../src/tools/arena/own-engine.ts";
import { readConfig } from "../src/tools/league/config.ts";
import { generationFiles, leagueFiles } from "../src/tools/league/folder.ts";
import { ThompsonBook } from "../src/tools/league/thompson-book.ts";
import { packagePath } from "../src/node/paths.ts";
import { loadCore } from "../src/node/platform.ts";

const FINAL_PAIRS = 50;

/** One game at a time gives the same games on every run. */
function tsubame(...args: string[]): void {
  const command = [packagePath("bin", "tsubame.js"), ...args, "--concurrency", "1"];
  if (spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0) process.exit(1);
}

/** New games, on which no promotion depended. */
function playLastAgainstFirst(configPath: string): void {
  const { folder, play, rules } = readConfig(configPath);
  const openings = join(folder, "final-openings.txt");
  const lines = new ThompsonBook(new Board(loadCore()), 0).drawDistinct(FINAL_PAIRS, seededRandom(0));
  writeFileSync(openings, lines.map((line) => `${formatGameLine(line)}\n`).join(""));
  tsubame(
    "match",
    ...["--engine", ownCommand(), "--name", "last", "--option", `1:EvalDir=${leagueFiles(folder).best}`],
    ...["--engine", ownCommand(), "--name", "first", "--option", `2:EvalDir=${generationFiles(folder, 0).network}`],
    ...["--option", "USI_Hash=1", "--nodes", String(play.limits.nodes), "--max-moves", String(rules.maxMoves)],
    ...["--openings", openings, "--games", String(2 * FINAL_PAIRS)],
  );
}

const { values, positionals } = parseArgs({ options: { folder: { type: "string" } }, allowPositionals: true });
const folder = values.folder ?? mkdtempSync(join(tmpdir(), "tsubame-league-"));
mkdirSync(folder, { recursive: true });
for (const name of positionals.length > 0 ? positionals : ["from-nothing", "entering-king"]) {
  const config = join(folder, `${name}.json`);
  copyFileSync(packagePath("bench", "league", `${name}.json`), config);
  const start = performance.now();
  tsubame("league", config);
  console.log(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
  if (name === "from-nothing") playLastAgainstFirst(config);
}
