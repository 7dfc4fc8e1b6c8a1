// Books as files on a disk.
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { fileError, readBytes } from "./files.ts";
import { packagePath } from "./paths.ts";
import type { BookSource } from "../usi/book-extension.ts";
import { type BookFile, bookFromBytes } from "../engine/book/format/book-file.ts";

const BUILT_IN_PATH = packagePath("eval", "book.db");
const MAX_PIPED_BYTES = 2 ** 30;

/** Close it after use. */
export function openBookFile(path: string): BookFile {
  let descriptor: number;
  let size: number;
  try {
    // A pipe cannot be read at an offset, and `readBytes` names anything else that is not a file.
    if (!statSync(path).isFile()) return bookFromBytes(path, readBytes(path, MAX_PIPED_BYTES));
    descriptor = openSync(path, "r");
    size = fstatSync(descriptor).size;
  } catch (error) {
    throw fileError("read", path, error);
  }
  function read(offset: number, length: number): Uint8Array {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
    let filled = 0;
    try {
      for (let count = 1; count > 0 && filled < bytes.length; filled += count)
        count = readSync(descriptor, bytes, filled, bytes.length - filled, offset + filled);
    } catch (error) {
      throw fileError("read", path, error);
    }
    return bytes.subarray(0, filled);
  }
  return { name: path, size, read, close: () => closeSync(descriptor) };
}

function statsOf(path: string): Stats | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** `path`, or the .ybb that stands in for a missing .db. */
function existingForm(path: string): string | undefined {
  return [path, path.replace(/\.db$/i, ".ybb")].find(statsOf);
}

/** x-000.db, x-001.db and so on up to the first gap, then x.db. */
function seriesOf(path: string): string[] {
  const extension = extname(path);
  const stem = path.slice(0, path.length - extension.length);
  const series: string[] = [];
  for (let part; (part = existingForm(`${stem}-${String(series.length).padStart(3, "0")}${extension}`));)
    series.push(part);
  const last = existingForm(path);
  return last ? [...series, last] : series;
}

/** Where a relative name is looked for: under `BookDir` in the package or in the working folder, then in the latter. */
export function foldersOf(folder: string): string[] {
  return [resolve(packagePath(), folder), resolve(folder), resolve()];
}

function placesOf(name: string, folder: string): string[] {
  return [...new Set(foldersOf(folder).map((base) => resolve(base, name)))];
}

function findBooks(name: string, folder: string): string[] {
  return (
    placesOf(name, folder)
      .map(seriesOf)
      .find((series) => series.length > 0) ?? []
  );
}

export function notFound(name: string, folder: string): InputError {
  return new InputError(`there is no file ${placesOf(name, folder).join(" or ")}`);
}

export const DISK_BOOKS: BookSource = {
  builtIn: () => bookFromBytes("the built-in book", readBytes(BUILT_IN_PATH, MAX_PIPED_BYTES)),
  open(name, folder) {
    const paths = findBooks(name, folder);
    if (paths.length === 0) throw notFound(name, folder);
    return paths.map(openBookFile);
  },
  stamp: (name, folder) =>
    findBooks(name, folder)
      .map((path) => [path, statsOf(path)?.size, statsOf(path)?.mtimeMs].join())
      .join(),
};
