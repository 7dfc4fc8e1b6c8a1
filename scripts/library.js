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
const REVIEW = "src/library/shared/review.ts";
const BROWSER = "dist/browser";
const BUNDLER = "dist/bundler";
const SITE = "dist/web/engine";
const WASM_FILES = ["dist/tsubame.wasm", "dist/tsubame-single.wasm"];
const NETWORKS = ["tsubame.nnue", "tsubame-lite.nnue"];

/** @param {string} name A file of the library's folder. */
function packed(name) {
  return gzipSync(readFileSync(join(BROWSER, name))).toString("base64");
}

/** See src/library/browser/embedded.d.ts. @type {import("esbuild").Plugin} */
const embedFiles = {
  name: "embed",
  setup(hooks) {
    // The board and bundlers share one copy of each network.
    hooks.onResolve({ filter: /^embedded:.*\.nnue$/ }, ({ path }) => ({
      path: `../web/engine/${path.replace(/^embedded:/, "")}.js`,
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

/** Leaves reviewGame's code in a file of its own, at `path` from the bundle. @param {string} path @returns {import("esbuild").Plugin} */
function reviewAt(path) {
  return {
    name: "review",
    setup: (hooks) => hooks.onResolve({ filter: /^\.\/review\.ts$/ }, () => ({ path, external: true })),
  };
}

/**
 * tsshogi does not say that its modules only define things, so naming a move would bring the tables of every format.
 * @type {import("esbuild").Plugin}
 */
const trimTsshogi = {
  name: "trim-tsshogi",
  setup: (hooks) =>
    hooks.onResolve({ filter: /^\.\/\w+\.mjs$/ }, ({ path, resolveDir }) =>
      resolveDir.includes(join("node_modules", "tsshogi"))
        ? { path: join(resolveDir, path), sideEffects: false }
        : null,
    ),
};

/** No other bundle includes a package that these two do not. */
async function bundledPackages() {
  const entryPoints = [...WORKER.entryPoints, REVIEW];
  const { metafile } = await build({ ...BROWSER_OPTIONS, entryPoints, outdir: BROWSER, metafile: true, write: false });
  return packagesIn(Object.keys(metafile.inputs));
}

/** @param {string[]} packages @param {import("esbuild").BuildOptions} options */
function bundle(packages, options) {
  return build({
    ...BROWSER_OPTIONS,
    banner: { js: bannerFor(packages) },
    plugins: [reviewAt("./review.js"), trimTsshogi],
    ...options,
  });
}

/** @param {string} path A TypeScript module. */
async function importSource(path) {
  const { outputFiles } = await build({ ...COMMON_OPTIONS, entryPoints: [path], write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
}

async function declarations() {
  /** @param {string} path @param {string} start */
  const textFrom = (path, start) => {
    const text = readFileSync(path, "utf8");
    return text.slice(text.indexOf(start));
  };
  const { generatedDeclarations } = await importSource("src/library/shared/declarations.ts");
  return [
    textFrom("src/library/shared/types.ts", "/**"),
    textFrom("src/review/types.ts", "export type Side"),
    textFrom("src/review/player/types.ts", "export type Phase"),
    generatedDeclarations(),
    "\nexport declare const createEngine: CreateEngine;\nexport declare const createPool: CreatePool;\n",
  ].join("\n");
}

/** False in a new checkout that has been built with `--only`. */
export function hasBothWasmBuilds() {
  return WASM_FILES.every((file) => existsSync(file));
}

export async function buildLibrary() {
  writeFileSync("dist/index.d.ts", await declarations());

  const packages = await bundledPackages();
  for (const folder of [BROWSER, BUNDLER, SITE]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "LICENSES.txt"), noticesFor(packages));
  }
  for (const file of [...WASM_FILES, ...NETWORKS.map((name) => `eval/${name}`), "eval/book.db"])
    copyFileSync(file, join(BROWSER, basename(file)));
  await bundle(packages, { ...WORKER, outdir: BROWSER });
  await bundle(packages, { entryPoints: ["src/library/browser/index.ts"], outdir: BROWSER });
  await bundle(packages, { entryPoints: [REVIEW], outdir: BROWSER });
  const entryPoints = { index: "src/library/browser/bundler.ts" };
  await bundle(packages, {
    entryPoints,
    outdir: BUNDLER,
    splitting: true,
    plugins: [embedFiles, reviewAt("../browser/review.js")],
  });

  for (const name of [...WASM_FILES.map((file) => basename(file)), "book.db", "worker.js", "review.js"])
    copyFileSync(join(BROWSER, name), join(SITE, name));
  for (const name of NETWORKS) writeFileSync(join(SITE, `${name}.js`), `export default "${packed(name)}";\n`);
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
  const { describeEngine } = await importSource("src/library/adapters/shogihome-manifest.ts");
  writeFileSync(join(BROWSER, "engine.json"), `${JSON.stringify(describeEngine(), null, 2)}\n`);
}
