// The analysis board as a static site: the page, beside the folder engine/ that library.js fills.
import { build } from "esbuild";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { COMMON_OPTIONS } from "./host.js";
import { noticesFor, packagesIn } from "./notices.js";

/** The page loads the library from there, rather than bundling its source. @type {import("esbuild").Plugin} */
const publishedLibrary = {
  name: "published-library",
  setup(hooks) {
    hooks.onResolve({ filter: /\/src\/library\/browser\/index\.ts$/ }, () => ({
      path: "./engine/index.js",
      external: true,
    }));
  },
};

export async function buildWeb() {
  const { metafile } = await build({
    ...COMMON_OPTIONS,
    entryPoints: ["web/main.tsx", "web/style.css"],
    outdir: "dist/web",
    target: ["es2022", "safari16.4"],
    charset: "utf8",
    minify: true,
    metafile: true,
    banner: { js: "/*! The Tsubame board (MIT). The licences of all that it includes are in LICENSES.txt. */" },
    plugins: [publishedLibrary],
  });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(`web/${name}`, `dist/web/${name}`);

  const notices = [
    `The page\n\n${noticesFor(packagesIn(Object.keys(metafile.inputs)))}`,
    `The engine\n\n${readFileSync("dist/browser/LICENSES.txt", "utf8")}`,
  ];
  writeFileSync("dist/web/LICENSES.txt", notices.join(`\n${"#".repeat(80)}\n`));
}
