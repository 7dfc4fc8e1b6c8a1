// Measures `tsubame analyze`: node dist/dev/analyze.js [time|memory]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { gameOf, playLine } from "../src/records/game.ts";
import { formatKif } from "../src/records/write/kif.ts";
import { GAME_MOVES, measure, weakGames } from "./review/measure.ts";

const BATCH_GAME_MOVES = 20;

const part = process.argv[2];
const folder = mkdtempSync(join(tmpdir(), "tsubame-analyze-"));
try {
  const { sfen, moves } = weakGames(1)[0]!;
  const kif = (length: number): string => formatKif(gameOf(playLine({ sfen, moves: moves.slice(0, length) })));
  if (part !== "memory") {
    writeFileSync(join(folder, "game.kifu"), kif(GAME_MOVES));
    const { seconds } = measure(["analyze", join(folder, "game.kifu")]);
    console.log(`${GAME_MOVES} moves with the defaults on ${availableParallelism()} cores: ${seconds.toFixed(1)} s`);
  }
  for (const count of part === "time" ? [] : [10, 1000]) {
    const games = join(folder, String(count));
    const text = kif(BATCH_GAME_MOVES);
    mkdirSync(games);
    for (let index = 0; index < count; index++) writeFileSync(join(games, `${index}.kifu`), text);
    const { megabytes } = measure(["analyze", games, "--depth", "1", "--hash", "1"]);
    console.log(
      `${count} games of ${BATCH_GAME_MOVES} moves at depth 1: peak resident memory ${megabytes.toFixed(0)} MB`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
