import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fileError } from "./files.ts";

/** Writes beside `path` and renames, so that a crash or a full disk leaves the old file whole. */
export function replaceFile(path: string, contents: string | Uint8Array | Iterable<string | Uint8Array>): void {
  const temporary = `${path}.${process.pid}.tmp`;
  const chunks = typeof contents === "string" || contents instanceof Uint8Array ? [contents] : contents;
  try {
    const file = openSync(temporary, "w");
    try {
      for (const chunk of chunks) writeFileSync(file, chunk);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw (error as NodeJS.ErrnoException).syscall ? fileError("write", path, error) : error;
  }
}
