// node dist/dev/book-solve.js [positions] [--stats]: the CPU time and peak memory of `tsubame book solve`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Board } from "../src/wasm/board.ts";
import { packagePath } from "../src/node/paths.ts";
import { loadCore } from "../src/node/platform.ts";
import { replaceFile } from "../src/node/safe-write.ts";
import { tangledBook } from "./book/generate.ts";

const REPORT_USAGE = "data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))";

function tsubame(args: string[], nodeFlags: string[] = []): string {
  const command = [...nodeFlags, packagePath("bin", "tsubame.js"), ...args];
  return execFileSync(process.execPath, command, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

const size = Number(process.argv.slice(2).find((word) => word !== "--stats") ?? 1_000_000);
const folder = mkdtempSync(join(tmpdir(), "tsubame-book-"));
try {
  const input = join(folder, "generated.db");
  replaceFile(input, tangledBook(new Board(loadCore()), size));
  if (process.argv.includes("--stats")) console.log(tsubame(["book", "stats", input]));
  const start = performance.now();
  const [summary, report] = tsubame(
    ["book", "solve", input, join(folder, "solved.db")],
    ["--import", REPORT_USAGE],
  ).split("\n");
  const usage = JSON.parse(report!) as NodeJS.ResourceUsage;
  console.log(summary);
  console.log(`input:       ${Math.round(statSync(input).size / 1e6)} MB`);
  console.log(`CPU time:    ${((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1)} s`);
  console.log(`wall time:   ${((performance.now() - start) / 1000).toFixed(1)} s`);
  console.log(`peak memory: ${Math.round((usage.maxRSS * 1024) / 1e6)} MB`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
