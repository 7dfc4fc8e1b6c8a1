// node dist/dev/pool.js [calls]: a pool's memory over many calls, and its throughput by its size.
import { BENCH_POSITIONS } from "../src/engine/bench.ts";
import { createPool } from "../src/library/node/index.ts";
import type { Pool } from "../src/library/shared/types.ts";

const CALLS = Number(process.argv[2] ?? 10_000);
const SEARCHES = 240;
const BATCH = 100;
const NODES = 20_000;
const MATE = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";

const positionAt = (index: number): string => BENCH_POSITIONS[index % BENCH_POSITIONS.length]!;

async function inBatches(count: number, call: (index: number) => Promise<unknown>): Promise<void> {
  for (let done = 0; done < count; done += BATCH)
    await Promise.all(Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => call(done + index)));
}

function mixedCall(pool: Pool, index: number): Promise<unknown> {
  const [position, { signal }] = [positionAt(index), new AbortController()];
  if (index % 3 === 0) return pool.search({ position, nodes: 500, notation: "japanese", signal });
  return index % 3 === 1 ? pool.solveMate({ position: MATE, signal }) : pool.status(position, { signal });
}

// First, while the process holds nothing of other pools.
const pool = await createPool({ size: 2 });
const megabytes: number[] = [];
for (let part = 0; part < 10; part++) {
  await inBatches(CALLS / 10, (index) => mixedCall(pool, index));
  megabytes.push(Math.round(process.memoryUsage.rss() / 2 ** 20));
}
console.log(`resident MB after each tenth of ${CALLS} calls: ${megabytes.join(" ")}`);
pool.terminate();

for (const size of [1, 2]) {
  const pool = await createPool({ size });
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await inBatches(SEARCHES, (index) => pool.search({ position: positionAt(index), nodes: NODES }));
  const [seconds, { user, system }] = [(performance.now() - start) / 1000, process.cpuUsage(cpu)];
  const cores = (user + system) / 1e6 / seconds;
  console.log(
    `size ${size}: ${(SEARCHES / seconds).toFixed(1)} searches of ${NODES} nodes a second, on ${cores.toFixed(2)} cores`,
  );
  pool.terminate();
}
