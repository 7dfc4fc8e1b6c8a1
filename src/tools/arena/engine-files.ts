import { join, resolve } from "node:path";
import { fingerprintFile } from "../../node/fingerprint.ts";
import { COMPANION_NAMES, NETWORK_NAME } from "../../wasm/network/files.ts";
import type { Contents } from "../kit/journal.ts";
import { isFile, programAndArguments } from "./engine-process.ts";
import type { EngineSpec } from "./engine-spec.ts";

const NETWORK_FILES = [NETWORK_NAME, ...Object.values(COMPANION_NAMES)];

/** The files that the engines' commands and options name. Node is no part of an engine, and a log is no input. */
export function engineContents(engines: readonly EngineSpec[]): Contents {
  const paths = engines.flatMap(({ command, folder, options }) =>
    [
      ...programAndArguments(command, folder).filter((word) => word !== process.execPath),
      ...Object.entries(options).flatMap(([name, value]) =>
        value === "" || /log|learn/i.test(name) ? [] : [value, ...NETWORK_FILES.map((file) => join(value, file))],
      ),
    ].map((path) => (folder === undefined ? path : resolve(folder, path))),
  );
  return Object.fromEntries([...new Set(paths)].filter(isFile).map((path) => [path, fingerprintFile(path)]));
}
