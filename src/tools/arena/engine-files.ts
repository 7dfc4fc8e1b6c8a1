import { statSync } from "node:fs";
import { join } from "node:path";
import { fingerprintFile } from "../../node/fingerprint.ts";
import type { Contents } from "../kit/journal.ts";
import { programAndArguments } from "./engine-process.ts";
import type { EngineSpec } from "./engine-spec.ts";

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
      value === "" || /log|learn/i.test(name) ? [] : [value, join(value, "nn.bin")],
    ),
  ]);
  return Object.fromEntries([...new Set(paths)].filter(isFile).map((path) => [path, fingerprintFile(path)]));
}
