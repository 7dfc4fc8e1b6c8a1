// How the board's list and report answer with many stored games, in Chromium: node dist/dev/board.js [GAMES]
import { gzipSync } from "node:zlib";
import { RecordMetadataKey } from "tsshogi";
import { createEngine } from "../src/library/node/index.ts";
import { packagePath } from "../src/node/paths.ts";
import { playLine } from "../src/records/game.ts";
import { launchChromium, serveFolder } from "../test/support/chromium.js";
import { BACKUP_HEADER, type BackupLine } from "../web/model/backup-format.ts";
import { takeSnapshot } from "../web/model/snapshot.ts";
import { weakGames } from "./review/measure.ts";

const DIFFERENT_GAMES = 5;
const DAY_MS = 86_400_000;
const count = Number(process.argv[2] ?? 2000);

/** A few analysed games of 120 moves, under many names and dates. */
async function makeBackup(): Promise<Buffer> {
  const engine = await createEngine();
  const games = [];
  for (const line of weakGames(DIFFERENT_GAMES)) {
    const { positions, moves } = await engine.reviewGame(line, { nodes: 2000 });
    const analysis = positions.map((position, index) => ({ position, review: moves[index - 1] }));
    games.push({ record: playLine(line), analysis });
  }
  engine.terminate();
  const lines: object[] = [{ ...BACKUP_HEADER, games: count }];
  for (let index = 0; index < count; index++) {
    const { record, analysis } = games[index % games.length]!;
    const savedAt = Date.UTC(2020, 0) + index * DAY_MS;
    record.metadata.setStandardMetadata(RecordMetadataKey.BLACK_NAME, "player");
    record.metadata.setStandardMetadata(RecordMetadataKey.WHITE_NAME, `rival ${index}`);
    record.metadata.setStandardMetadata(RecordMetadataKey.DATE, new Date(savedAt).toISOString().slice(0, 10));
    const snapshot = takeSnapshot({ record, remarks: [], game: undefined });
    lines.push({ snapshot, analysis, savedAt, isQueued: true, mined: ["black"], drills: [] } satisfies BackupLine);
  }
  return gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(""), { level: 1 });
}

const buffer = await makeBackup();
const [browser, server] = await Promise.all([launchChromium(), serveFolder(packagePath("dist", "web"))]);
const page = await browser.newPage({ locale: "en-GB" });
page.setDefaultTimeout(0);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

async function pageCpuMs(): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration")!.value * 1000;
}

async function time(label: string, act: () => Promise<unknown>, shown: string, text: string): Promise<void> {
  const [start, cpu] = [performance.now(), await pageCpuMs()];
  await act();
  await page.locator(shown, { hasText: text }).first().waitFor();
  const [wall, now] = [performance.now() - start, await pageCpuMs()];
  // A reload may start the count again.
  console.log(`${label}: ${wall.toFixed(0)} ms, ${(now < cpu ? now : now - cpu).toFixed(0)} ms of the page's CPU`);
}

const press = (name: string) => () => page.locator(`button:text-is("${name}")`).click();
const all = `${count} games`;
await page.goto(server.url);
await press("My games")();
const file = { name: "backup.jsonl.gz", mimeType: "application/gzip", buffer };
await time("restore", () => page.locator(".coach input[type=file]").first().setInputFiles(file), ".intake", all);
await time("reload", () => page.reload(), "output", all);
await time("search", () => page.locator("input[type=search]").fill(`rival ${count - 1}`), "output", "1 game");
await time("report", press("Report"), ".report", all);
await time("list", press("Games"), "output", all);
await browser.close();
server.close();
