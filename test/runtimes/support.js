// The runtimes that .ci/run installs, each in a folder of its own.
import { existsSync } from "node:fs";
import { join } from "node:path";

const FOLDER = process.env.TSUBAME_RUNTIMES ?? "/opt/tsubame-runtimes";

function runtime(name, program, flags = []) {
  const bin = join(FOLDER, name, "bin");
  const path = join(bin, program);
  // CI never skips: there, a missing runtime fails.
  return { name, bin, path, flags, isMissing: !existsSync(path) && !process.env.CI };
}

export const RUNTIMES = [
  ...[20, 22, 24, 25, 26].map((version) => runtime(`node${version}`, "node")),
  runtime("bun", "bun"),
  runtime("deno", "deno", ["run", "--allow-all"]),
];
