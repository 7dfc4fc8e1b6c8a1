// The library for browsers, its declarations, and the two adapters.
import { build } from "esbuild";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { COMMON_OPTIONS } from "./host.js";
import { bannerFor, noticesFor, packagesIn } from "./notices.js";

/** Old enough that a browser without SIMD gets as far as the error that says so. */
const BROWSER_OPTIONS = { ...COMMON_OPTIONS, target: "es2020", minify: true };

const NETWORK = "eval/tsubame.nnue";
const BOOK = "eval/book.db";

/** See src/browser/embedded.d.ts. @type {import("esbuild").Plugin} */
const embedFiles = {
  name: "embed",
  setup(hooks) {
    hooks.onResolve({ filter: /^embedded:/ }, ({ path }) => ({
      path: path.replace(/^embedded:/, ""),
      namespace: "embedded",
    }));
    hooks.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => {
      const file = join("dist/browser", path);
      const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
      return { loader: "text", contents: path.endsWith(".js") ? bytes : gzipSync(bytes).toString("base64") };
    });
  },
};

/** Makes `folder` anew, with `files` as `{ name: source }`. @param {string} folder @param {Record<string, string>} files */
function stock(folder, files) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, source] of Object.entries(files)) if (existsSync(source)) copyFileSync(source, join(folder, name));
}

/** @param {string[]} files */
function underOwnNames(...files) {
  return Object.fromEntries(files.map((file) => [basename(file), file]));
}

async function describeForShogiHome() {
  const entryPoints = ["src/browser/shogihome-manifest.ts"];
  const { outputFiles } = await build({ ...COMMON_OPTIONS, entryPoints, write: false });
  const { describeEngine } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
  return describeEngine();
}

export async function buildLibrary() {
  const types = readFileSync("src/library/types.ts", "utf8").replace(/^\/\/.*\n+/, "");
  writeFileSync("dist/index.d.ts", `${types}\nexport declare const createEngine: CreateEngine;\n`);

  // The worker holds the whole engine, so no other bundle includes a package that it does not.
  const worker = { entryPoints: ["src/browser/worker.ts"], format: /** @type {const} */ ("iife") };
  const { metafile } = await build({ ...BROWSER_OPTIONS, ...worker, metafile: true, write: false });
  const packages = packagesIn(Object.keys(metafile.inputs));
  /** @param {import("esbuild").BuildOptions} options */
  const bundle = (options) => build({ ...BROWSER_OPTIONS, banner: { js: bannerFor(packages) }, ...options });

  stock("dist/browser", underOwnNames("dist/tsubame.wasm", "dist/tsubame-single.wasm", NETWORK, BOOK));
  await bundle({ ...worker, outfile: "dist/browser/worker.js" });
  await bundle({ entryPoints: ["src/browser/index.ts"], outfile: "dist/browser/index.js" });

  stock("dist/bundler", {});
  await bundle({
    entryPoints: { index: "src/browser/bundler.ts" },
    outdir: "dist/bundler",
    splitting: true,
    plugins: [embedFiles],
  });

  stock("dist/lishogi", {
    "yaneuraou.k-p.wasm": "dist/tsubame.wasm",
    "yaneuraou.k-p.worker.js": "dist/browser/worker.js",
    ...underOwnNames(NETWORK),
  });
  await bundle({ entryPoints: ["src/browser/lishogi.ts"], format: "iife", outfile: "dist/lishogi/yaneuraou.k-p.js" });

  stock("dist/shogihome", underOwnNames("dist/tsubame-single.wasm", NETWORK, BOOK));
  await bundle({
    entryPoints: ["src/browser/shogihome.ts"],
    external: ["node:*"],
    outfile: "dist/shogihome/tsubame-single.js",
  });
  writeFileSync("dist/shogihome/engine.json", `${JSON.stringify(await describeForShogiHome(), null, 2)}\n`);

  for (const folder of ["browser", "bundler", "lishogi", "shogihome"])
    writeFileSync(join("dist", folder, "LICENSES.txt"), noticesFor(packages));
}
