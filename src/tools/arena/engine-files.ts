import { statSync } from "node:fs";
import { join } from "node:path";
import { fingerprintFile } from "../../node/fingerprint.ts";
import { COMPANION_NAMES, NETWORK_NAME } from "../../wasm/network/files.ts";
import type { Contents } from "../kit/journal.ts";
import { programAndArguments } from "./engine-process.ts";
import type { EngineSpec } from "./engine-spec.ts";

const NETWORK_FILES = [NETWORK_NAME, ...Object.values(COMPANION_NAMES)];

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The files that the engines' commands and options name. Node is no part of an engine, and a log is no input. */
export function engineContents(engines: readonly EngineSpec[]): Contents {
  const paths = engines.flatMap(({ command, options }) => [
    ...programAndArguments(command).filter((word) => word !== process.execPath),
    ...Object.entries(options).flatMap(([name, value]) =>
      value === "" || /log|learn/i.test(name) ? [] : [value, ...NETWORK_FILES.map((file) => join(value, file))],
    ),
  ]);
  return Object.fromEntries([...new Set(paths)].filter(isFile).map((path) => [path, fingerprintFile(path)]));
}
