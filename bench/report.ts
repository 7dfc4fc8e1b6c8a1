// Measures `tsubame report`: node dist/dev/report.js time [GAMES] | memory
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RecordMetadataKey } from "tsshogi";
import { gameOf, playLine } from "../src/records/game.ts";
import { formatKif } from "../src/records/write/kif.ts";
import type { GameLine } from "../src/shogi/game-line.ts";
import { measure, weakGames } from "./review/measure.ts";

const [part = "time", count = "100"] = process.argv.slice(2);
const root = mkdtempSync(join(tmpdir(), "tsubame-report-"));

/** Each file has another opponent, so that no two count as the same game. */
function saveGames(lines: GameLine[], files: number): string {
  const folder = join(root, String(files));
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < files; index++) {
    const record = playLine(lines[index % lines.length]!);
    record.metadata.setStandardMetadata(RecordMetadataKey.BLACK_NAME, index % 2 ? "player" : `rival ${index}`);
    record.metadata.setStandardMetadata(RecordMetadataKey.WHITE_NAME, index % 2 ? `rival ${index}` : "player");
    writeFileSync(join(folder, `${index}.kifu`), formatKif(gameOf(record)));
  }
  return folder;
}

function report(label: string, folder: string, ...flags: string[]): string {
  const args = ["report", folder, "--player", "player", "--json", "--cache", join(root, "cache"), ...flags];
  const { stdout, seconds, cpuSeconds, megabytes } = measure(args);
  console.log(`${label}: ${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB`);
  return stdout;
}

try {
  if (part === "time") {
    const lines = weakGames(Number(count));
    const folder = saveGames(lines, lines.length);
    report(`${count} games`, folder);
    // Findings are kept by the moves, so these need no search even after a run on fewer games.
    report("100 games that are kept", saveGames(lines, 100));
    const { problems } = JSON.parse(report("with --problems", folder, "--problems", join(root, "problems")));
    console.log(`${problems.kept} problems kept, ${problems.dropped} dropped`);
  } else {
    const lines = weakGames(1000, 20);
    for (const files of [100, 1000]) {
      rmSync(join(root, "cache"), { recursive: true, force: true });
      report(`${files} games of 20 moves at 1 node`, saveGames(lines, files), "--nodes", "1");
    }
  }
} finally {
  rmSync(root, { recursive: true });
}
