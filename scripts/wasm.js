import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeSuspendable } from "./suspend.js";

/**
 * @typedef {object} WasmBuild
 * @property {string} entry
 * @property {string} target A target of asconfig.json.
 * @property {string} output
 * @property {boolean} [tunable] Search parameters are asked of the host instead of being constants.
 * @property {boolean} [suspends] The checkpoint can suspend the search.
 * @property {boolean} [onRequest] Built only when named after `--with`.
 */

/** @type {Record<string, WasmBuild>} */
export const WASM_BUILDS = {
  threaded: { entry: "assembly/index.ts", target: "threaded", output: "dist/tsubame.wasm" },
  single: { entry: "assembly/index.ts", target: "single", output: "dist/tsubame-single.wasm", suspends: true },
  tuning: { entry: "assembly/index.ts", target: "threaded", output: "dist/tsubame-tuning.wasm", tunable: true },
  train: { entry: "assembly/train/index.ts", target: "threaded", output: "dist/tsubame-train.wasm" },
  probe: { entry: "assembly/dev/probe.ts", target: "checked", output: "dist/dev/probe.wasm", onRequest: true },
  sampler: {
    entry: "assembly/dev/sampler.ts",
    target: "tapped",
    output: "dist/dev/sampler.wasm",
    onRequest: true,
  },
  kernels: { entry: "assembly/dev/kernels.ts", target: "threaded", output: "dist/dev/kernels.wasm", onRequest: true },
};

/** @param {string} file @param {Set<string>} found @returns {Set<string>} The file and all that it imports. */
function sourcesOf(file, found = new Set()) {
  found.add(file);
  for (const [, path] of readFileSync(file, "utf8").matchAll(/from "(\.[^"]+)"/g)) {
    const imported = join(dirname(file), `${path}.ts`);
    if (!found.has(imported)) sourcesOf(imported, found);
  }
  return found;
}

/** @param {WasmBuild} build */
function fingerprint(build) {
  const tools = readdirSync("scripts").filter((name) => /^(wasm|transforms|suspend)\.js$/.test(name));
  const hash = createHash("sha256");
  const compiler = new URL("../package.json", import.meta.resolve("assemblyscript"));
  const files = ["asconfig.json", compiler, ...tools.map((name) => join("scripts", name)), ...sourcesOf(build.entry)];
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest("hex");
}

/** Compiles one build, unless its sources are unchanged. @param {WasmBuild} build @param {boolean} keepNames */
export async function buildWasm(build, keepNames) {
  const stampFile = `${build.output}.stamp`;
  const stamp = `${fingerprint(build)} ${keepNames}`;
  if (existsSync(build.output) && existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  const asc = await import("assemblyscript/asc");
  const { FixedParameters, InlineTag, RotatedLoops } = await import("./transforms.js");
  /** @type {Uint8Array} */
  let binary = new Uint8Array();
  const args = [build.entry, "--target", build.target, "--outFile", build.output, ...(keepNames ? ["--debug"] : [])];
  const { error } = await asc.main(args, {
    stderr: process.stderr,
    // The compiler also takes classes, and fills in the members that its types ask of an instance.
    transforms: /** @type {never} */ ([InlineTag, RotatedLoops, ...(build.tunable ? [] : [FixedParameters])]),
    writeFile: (_name, contents) => {
      if (typeof contents !== "string") binary = contents;
    },
  });
  if (error) throw new Error(`${build.output}: ${error.message}`);

  mkdirSync(dirname(build.output), { recursive: true });
  writeFileSync(`${build.output}.tmp`, build.suspends ? await makeSuspendable(binary) : binary);
  renameSync(`${build.output}.tmp`, build.output);
  writeFileSync(stampFile, stamp);
}
