import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { NETWORK_FILES } from "../wasm/network/files.ts";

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
export function builtInNetworkPath(name: string = NETWORK_FILES.builtIn): string {
  const source = packagePath("eval", name);
  return existsSync(source) ? source : packagePath("dist", "browser", name);
}

/** Stands for one of the package's own files, unless a file has that name. */
export const BUILT_IN = "builtin";

function unlessBuiltIn(given: string, own: string): string {
  return given === BUILT_IN && !existsSync(given) ? own : given;
}

export function openingsPath(given: string): string {
  return unlessBuiltIn(given, packagePath("eval", "openings.txt"));
}

export function ownNetworkPath(given: string): string {
  return unlessBuiltIn(given, builtInNetworkPath());
}
