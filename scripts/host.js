import { build } from "esbuild";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

/** @param {string} folder @param {RegExp} pattern */
function filesIn(folder, pattern) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
}

/** What every bundle is built with. */
export const COMMON_OPTIONS = /** @type {const} */ ({
  bundle: true,
  format: "esm",
  logLevel: "warning",
  define: { TSUBAME_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version) },
});

/** The library, the command line, its commands, workers and jobs. A file becomes an entry point by where it lies or how it is named. */
export async function buildHost() {
  const entryPoints = [
    { in: "src/cli/main.ts", out: "main" },
    { in: "src/library/node/index.ts", out: "index" },
    ...filesIn("src/cli/commands", /^[^/\\]+\.ts$/).map((file) => ({
      in: file,
      out: `commands/${basename(file, ".ts")}`,
    })),
    ...filesIn("src", /\.worker\.ts$/).map((file) => ({ in: file, out: `workers/${basename(file, ".worker.ts")}` })),
    ...filesIn("src", /\.job\.ts$/).map((file) => ({ in: file, out: `jobs/${basename(file, ".job.ts")}` })),
  ];
  const options = {
    ...COMMON_OPTIONS,
    platform: /** @type {const} */ ("node"),
    target: "node20",
    packages: /** @type {const} */ ("external"),
  };
  rmSync("dist/node", { recursive: true, force: true });
  await build({ ...options, entryPoints, splitting: true, outdir: "dist/node", chunkNames: "chunks/[name]-[hash]" });
  await build({ ...options, entryPoints: filesIn("bench", /^[^/\\]+\.ts$/), outdir: "dist/dev" });
}
