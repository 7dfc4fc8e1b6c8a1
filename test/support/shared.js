import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const DATA = fileURLToPath(new URL("../../../shared/data/", import.meta.url));

/** For `skipIf`. CI never skips: there, missing data fails. */
export const lacksSharedData = !existsSync(DATA) && !process.env.CI;

export function sharedPath(name) {
  return DATA + name;
}

export function sharedLines(name) {
  return readFileSync(sharedPath(name), "utf8").trim().split(/\r?\n/);
}
