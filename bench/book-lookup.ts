// node dist/dev/book-lookup.js [megabytes]: opening and searching a large text book on the fly.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openBookFile } from "../src/node/disk-books.ts";
import { openBook } from "../src/engine/book/play/open.ts";
import { openRemoteBook } from "../src/engine/book/play/open-remote.ts";
import { seededRandom } from "../src/base/random.ts";
import { parseSfen } from "../src/shogi/sfen.ts";
import { replaceFile } from "../src/node/safe-write.ts";
import { shuffledStart, sortedBook, sortedEntry } from "./book/generate.ts";
import { serveRanges } from "./book/range-server.ts";

const LOOKUPS = 1000;

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function measure(path: string, size: number, label: string): void {
  const openedAt = performance.now();
  const file = openBookFile(path);
  const book = openBook(file, { onTheFly: true, ignoresPly: true, notify: console.error });
  const opening = performance.now() - openedAt;
  const random = seededRandom(1);
  const cpuBefore = cpuMilliseconds();
  const times = Array.from({ length: LOOKUPS }, () => {
    const index = Math.floor(random() * size * 2);
    const setup = parseSfen(shuffledStart(index));
    const start = performance.now();
    const found = book.find(setup).length;
    if (found !== (index % 2 === 0 ? 9 : 0)) throw new Error(`position ${index} has ${found} moves`);
    return performance.now() - start;
  }).sort((a, b) => a - b);
  const [cpu, median, slow] = [(cpuMilliseconds() - cpuBefore) / LOOKUPS, times[LOOKUPS / 2]!, times[LOOKUPS * 0.99]!];
  console.log(
    `${label}: ${Math.round(file.size / 1e6)} MB opened in ${opening.toFixed(0)} ms; a lookup takes ` +
      `${cpu.toFixed(2)} ms of CPU, ${median.toFixed(2)} ms at the median and ${slow.toFixed(2)} ms at the 99th percentile`,
  );
  file.close?.();
}

/** Requests are counted, since their time is the network's. */
async function measureByRanges(path: string, size: number): Promise<void> {
  const file = openBookFile(path);
  const server = await serveRanges(file);
  const book = await openRemoteBook(server.url, { onTheFly: true, ignoresPly: true, notify: console.error });
  const [opening, random] = [server.requests, seededRandom(1)];
  const counts: number[] = [];
  for (let lookup = 0; lookup < 20; lookup++) {
    const before = server.requests;
    const found = await book.fetch!(parseSfen(shuffledStart(2 * Math.floor(random() * size))));
    if (found.length !== 9) throw new Error(`a position has ${found.length} moves`);
    counts.push(server.requests - before);
  }
  console.log(`at a URL: ${opening} requests to open it, and for 20 lookups ${counts.join(" ")}`);
  server.close();
  file.close?.();
}

const size = Math.ceil((Number(process.argv[2] ?? 1074) * 1e6) / sortedEntry(0).length);
const folder = mkdtempSync(join(tmpdir(), "tsubame-book-"));
try {
  const path = join(folder, "sorted.db");
  replaceFile(path, sortedBook(size));
  measure(path, size, "cached");
  await measureByRanges(path, size);
  // GNU dd can ask the system to forget one file's pages.
  if (spawnSync("dd", [`if=${path}`, "iflag=nocache", "count=0"]).status === 0) measure(path, size, "uncached");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
