import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

const PACKAGE_ROOT = findPackageRoot();

/** A file of the installed package. */
export function packagePath(...parts: string[]): string {
  return join(PACKAGE_ROOT, ...parts);
}

/** The script that the build makes from `<name>.worker.ts`. */
export function workerPath(name: string): string {
  return packagePath("dist", "node", "workers", `${name}.js`);
}

/** A checkout's is in eval/. The package leaves that copy out, since browsers need one too. */
export function builtInNetworkPath(): string {
  const source = packagePath("eval", "tsubame.nnue");
  return existsSync(source) ? source : packagePath("dist", "browser", "tsubame.nnue");
}
