// The figures of docs/league.md: node dist/dev/league.js [from-nothing] [entering-king]
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/node/paths.ts";

const asked = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "tsubame-league-"));
for (const name of asked.length > 0 ? asked : ["from-nothing", "entering-king"]) {
  const config = join(folder, `${name}.json`);
  copyFileSync(packagePath("bench", "league", `${name}.json`), config);
  const start = performance.now();
  // One game at a time gives the same games on every run.
  const command = [packagePath("bin", "tsubame.js"), "league", config, "--concurrency", "1"];
  if (spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0) process.exit(1);
  console.log(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
}
