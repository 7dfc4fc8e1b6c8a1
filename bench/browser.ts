// The library's figures in Chromium, against Node. Usage: node dist/dev/browser.js [--depth N] [--rounds N]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { BENCH_POSITIONS } from "../src/engine/bench.ts";
import { createEngine } from "../src/library/node/index.ts";
import type { Build, CreateEngine, Engine } from "../src/library/shared/types.ts";
import { packagePath } from "../src/node/paths.ts";
import { launchChromium, serveFolder } from "../test/support/chromium.js";

declare const window: { createEngine: CreateEngine; engine: Engine };

const STARTS = 5;
const SETTLING_MS = 500;
const STOPS = 30;
const BUILDS: Build[] = ["threaded", "single"];
const PAGE = `<link rel="icon" href="data:,">
<script type="module">import { createEngine } from "./index.js"; window.createEngine = createEngine;</script>`;

const { values } = parseArgs({
  options: { depth: { type: "string", default: "13" }, rounds: { type: "string", default: "3" } },
});
const depth = Number(values.depth);
const folder = packagePath("dist", "browser");
const browser = await launchChromium();
const devtools = await browser.newBrowserCDPSession();
const files = { "/index.html": PAGE };
const servers = {
  threaded: await serveFolder(folder, { files, isolated: true }),
  single: await serveFolder(folder, { files }),
};

const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!;
const spread = (times: number[]): string =>
  `median ${median(times).toFixed(1)} ms, longest ${Math.max(...times).toFixed(1)} ms`;

/** The CPU time of the processes that run pages and their workers. */
async function rendererCpuMs(): Promise<number> {
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime * 1000 : 0), 0);
}

/** In a context of its own, so that nothing is cached. */
async function openPage(build: Build): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(servers[build].url);
  return page;
}

function reportSizes(): void {
  const size = (name: string): number => gzipSync(readFileSync(`${folder}/${name}`)).length / 1000;
  const scripts = size("index.js") + size("worker.js");
  const [threaded, single] = ["tsubame.wasm", "tsubame-single.wasm"].map((name) => (scripts + size(name)).toFixed(1));
  console.log(
    `download with gzip: threaded ${threaded} KB, single ${single} KB; network ${size("tsubame.nnue").toFixed(0)} KB`,
  );
}

async function reportStart(build: Build): Promise<void> {
  const times = [];
  const cpuTimes = [];
  for (let run = 0; run < STARTS; run++) {
    const page = await openPage(build);
    // Lets the new process finish its own start-up.
    await page.waitForFunction(() => window.createEngine);
    await page.waitForTimeout(SETTLING_MS);
    const before = await rendererCpuMs();
    times.push(
      await page.evaluate(async () => {
        const start = performance.now();
        const engine = await window.createEngine();
        await new Promise((onProgress) => void engine.search({ depth: 1, onProgress }));
        return performance.now() - start;
      }),
    );
    cpuTimes.push((await rendererCpuMs()) - before);
    await page.close();
  }
  console.log(`${build}: createEngine() to the first line: wall ${spread(times)}; CPU ${spread(cpuTimes)}`);
}

async function reportStops(build: Build, page: Page): Promise<void> {
  const times = await page.evaluate(async (count) => {
    const times = [];
    for (let run = 0; run < count; run++) {
      const controller = new AbortController();
      const search = window.engine.search({ signal: controller.signal });
      await new Promise((resolve) => setTimeout(resolve, 40 + run));
      const start = performance.now();
      controller.abort();
      await search;
      times.push(performance.now() - start);
    }
    return times;
  }, STOPS);
  console.log(`${build}: abort to the result: ${spread(times)}`);
}

interface Host {
  name: string;
  search(position: string): Promise<{ nodes: number; time: number }>;
  cpuMs(): Promise<number>;
}

function nodeHost(engine: Engine): Host {
  return {
    name: `Node ${engine.build}`,
    search: (position) => engine.newGame().then(() => engine.search({ position, depth })),
    cpuMs: async () => (process.cpuUsage().user + process.cpuUsage().system) / 1000,
  };
}

function pageHost(build: Build, page: Page): Host {
  return {
    name: `Chromium ${build}`,
    search: (position) =>
      page.evaluate((request) => window.engine.newGame().then(() => window.engine.search(request)), {
        position,
        depth,
      }),
    cpuMs: rendererCpuMs,
  };
}

/** The hosts take turns at each position, so that a change in the machine's load reaches them all. */
async function runRound(hosts: Host[], label: string): Promise<void> {
  const rows = hosts.map((host) => ({ host, nodes: 0, time: 0, cpu: 0 }));
  for (const position of BENCH_POSITIONS) {
    for (const row of rows) {
      const before = await row.host.cpuMs();
      const { nodes, time } = await row.host.search(position);
      row.cpu += (await row.host.cpuMs()) - before;
      row.nodes += nodes;
      row.time += time;
    }
  }
  console.log(label);
  for (const { host, nodes, time, cpu } of rows) {
    const speed = (ms: number, base: number): string =>
      `${(nodes / ms).toFixed(0).padStart(5)}k nodes/s (${((100 * base) / ms).toFixed(0).padStart(3)}%)`;
    console.log(
      `  ${host.name.padEnd(18)} ${nodes} nodes, wall ${speed(time, rows[0]!.time)}, CPU ${speed(cpu, rows[0]!.cpu)}`,
    );
  }
}

console.log(`Chromium ${browser.version()}, Node ${process.version}`);
reportSizes();
for (const build of BUILDS) await reportStart(build);

const hosts = [];
const pages = new Map<Build, Page>();
for (const build of BUILDS) {
  const page = await openPage(build);
  await page.evaluate(async () => void (window.engine = await window.createEngine()));
  pages.set(build, page);
  hosts.push(nodeHost(await createEngine({ build })), pageHost(build, page));
}
for (let round = 1; round <= Number(values.rounds); round++)
  await runRound(hosts, `depth ${depth}, round ${round}${round === 1 ? " (cold)" : ""}`);
for (const [build, page] of pages) await reportStops(build, page);

await browser.close();
for (const server of Object.values(servers)) server.close();
