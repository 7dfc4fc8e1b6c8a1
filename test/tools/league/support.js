import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "../../support/process.js";

export function fixture(name) {
  return fileURLToPath(new URL(`../../fixtures/league/${name}`, import.meta.url));
}

/** Writes `contents`, which are text, bytes or an object, as a config in a new folder. */
export function configFile(contents) {
  const path = join(scratchFolder(), "test.json");
  writeFileSync(path, typeof contents === "string" || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents));
  return path;
}
