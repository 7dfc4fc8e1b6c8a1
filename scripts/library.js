// The library for browsers, its declarations, and the two adapters.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { COMMON_OPTIONS } from "./host.js";
import { bannerFor, noticesFor, packagesIn } from "./notices.js";

/** Old enough that a browser without SIMD gets as far as the error that says so. */
const BROWSER_OPTIONS = { ...COMMON_OPTIONS, target: "es2020", minify: true };
const WORKER = { entryPoints: ["src/library/browser/worker.ts"], format: /** @type {const} */ ("iife") };
const BROWSER = "dist/browser";
const BUNDLER = "dist/bundler";
const SITE = "dist/web/engine";
const WASM_FILES = ["dist/tsubame.wasm", "dist/tsubame-single.wasm"];

/** @param {string} name A file of the library's folder. */
function packed(name) {
  return gzipSync(readFileSync(join(BROWSER, name))).toString("base64");
}

/** See src/library/browser/embedded.d.ts. @type {import("esbuild").Plugin} */
const embedFiles = {
  name: "embed",
  setup(hooks) {
    // The board and bundlers share one copy of the network.
    hooks.onResolve({ filter: /^embedded:tsubame\.nnue$/ }, () => ({
      path: "../web/engine/tsubame.nnue.js",
      external: true,
    }));
    hooks.onResolve({ filter: /^embedded:/ }, ({ path }) => ({
      path: path.replace(/^embedded:/, ""),
      namespace: "embedded",
    }));
    hooks.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => ({
      loader: "text",
      contents: path.endsWith(".js") ? readFileSync(join(BROWSER, path)) : packed(path),
    }));
  },
};

/** The worker holds the whole engine, so no other bundle includes a package that it does not. */
async function bundledPackages() {
  const { metafile } = await build({ ...BROWSER_OPTIONS, ...WORKER, metafile: true, write: false });
  return packagesIn(Object.keys(metafile.inputs));
}

/** @param {string[]} packages @param {import("esbuild").BuildOptions} options */
function bundle(packages, options) {
  return build({ ...BROWSER_OPTIONS, banner: { js: bannerFor(packages) }, ...options });
}

async function describeForShogiHome() {
  const entryPoints = ["src/library/adapters/shogihome-manifest.ts"];
  const { outputFiles } = await build({ ...COMMON_OPTIONS, entryPoints, write: false });
  const { describeEngine } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
  return describeEngine();
}

/** False in a new checkout that has been built with `--only`. */
export function hasBothWasmBuilds() {
  return WASM_FILES.every((file) => existsSync(file));
}

export async function buildLibrary() {
  const types = readFileSync("src/library/shared/types.ts", "utf8").replace(/^\/\/.*\n+/, "");
  writeFileSync("dist/index.d.ts", `${types}\nexport declare const createEngine: CreateEngine;\n`);

  const packages = await bundledPackages();
  for (const folder of [BROWSER, BUNDLER, SITE]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "LICENSES.txt"), noticesFor(packages));
  }
  for (const file of [...WASM_FILES, "eval/tsubame.nnue", "eval/book.db"])
    copyFileSync(file, join(BROWSER, basename(file)));
  await bundle(packages, { ...WORKER, outdir: BROWSER });
  await bundle(packages, { entryPoints: ["src/library/browser/index.ts"], outdir: BROWSER });
  const entryPoints = { index: "src/library/browser/bundler.ts" };
  await bundle(packages, { entryPoints, outdir: BUNDLER, splitting: true, plugins: [embedFiles] });

  for (const name of [...WASM_FILES.map((file) => basename(file)), "book.db", "worker.js"])
    copyFileSync(join(BROWSER, name), join(SITE, name));
  writeFileSync(join(SITE, "tsubame.nnue.js"), `export default "${packed("tsubame.nnue")}";\n`);
  await bundle(packages, { entryPoints: { index: "src/library/browser/site.ts" }, outdir: SITE });
}

/** @param {string} name A file of the library's folder. */
function sha256Literal(name) {
  return JSON.stringify(
    createHash("sha256")
      .update(readFileSync(join(BROWSER, name)))
      .digest("hex"),
  );
}

/** They join the library's folder, since one each would add two copies of the network to the package. */
export async function buildAdapters() {
  const packages = await bundledPackages();
  const define = {
    ...COMMON_OPTIONS.define,
    WASM_SHA256: sha256Literal("tsubame.wasm"),
    NETWORK_SHA256: sha256Literal("tsubame.nnue"),
  };
  await bundle(packages, {
    define,
    entryPoints: { "yaneuraou.k-p": "src/library/adapters/lishogi.ts" },
    format: "iife",
    outdir: BROWSER,
  });
  copyFileSync(join(BROWSER, "tsubame.wasm"), join(BROWSER, "yaneuraou.k-p.wasm"));

  const entryPoints = { "tsubame-single": "src/library/adapters/shogihome.ts" };
  await bundle(packages, { entryPoints, define, external: ["node:*"], outdir: BROWSER });
  writeFileSync(join(BROWSER, "engine.json"), `${JSON.stringify(await describeForShogiHome(), null, 2)}\n`);
}
