// The entry point in the board's folder. The network there is the script that bundlers import, so that the package
// carries it once for both. It is fetched, since a browser never repeats an `import()` that has failed.
import { download } from "../../base/download.ts";
import { filesBeside, libraryOn, type PackageFiles } from "./create-engine.ts";

const beside = filesBeside(import.meta.url);

const SITE_FILES: PackageFiles = {
  ...beside,
  async locate(name, onDownload) {
    if (!name.endsWith(".nnue")) return beside.locate(name, onDownload);
    const script = new TextDecoder().decode(await download(new URL(`${name}.js`, import.meta.url).href, onDownload));
    return { packed: script.split('"')[1] ?? "" };
  },
};

export const { createEngine, createPool } = libraryOn(SITE_FILES);
