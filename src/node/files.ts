import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { resolve } from "node:path";
import { InputError, messageOf } from "../base/errors.ts";

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "it is a folder",
  EEXIST: "it is not a folder",
  ENOTDIR: "part of the path is not a folder",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than the system allows",
  EROFS: "the disk is read-only",
};

/** Turns a failure of the file system into an error for the user. `action` is a verb, such as "read". */
export function fileError(action: string, path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(
    `cannot ${action} ${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}`,
  );
}

/** A file or a pipe from start to end. Each chunk is valid until the next is asked for. */
export function* chunksOf(path: string, chunkBytes = 2 ** 20): Generator<Buffer> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const buffer = Buffer.allocUnsafe(chunkBytes);
    for (let count; (count = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, count);
  } catch (error) {
    throw fileError("read", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Up to `length` bytes of a regular file. */
export function readStart(path: string, length: number): Buffer {
  const [start = Buffer.alloc(0)] = chunksOf(path, length);
  return start;
}

/** A whole file or pipe, refused as soon as it is known to be larger than `maxBytes`. */
export function readBytes(path: string, maxBytes: number): Uint8Array {
  const checkSize = (size: number): void => {
    if (size > maxBytes)
      throw new InputError(`cannot read ${path}: it is larger than the limit of ${maxBytes / 2 ** 20} MB`);
  };
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice() && path !== "/dev/stdin") throw new InputError(`cannot read ${path}: it is a device`);
    checkSize(stats.size);
    if (stats.isFile()) return readFileSync(path);
    const chunks: Buffer[] = [];
    let size = 0;
    for (const chunk of chunksOf(path)) {
      checkSize((size += chunk.length));
      chunks.push(Buffer.from(chunk));
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** The same for every path to one file, through links or in another case. Undefined if there is no such file. */
export function identityOf(file: string | number): string | undefined {
  try {
    const { dev, ino } =
      typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

export function isSameFile(path: string, other: string): boolean {
  const identity = identityOf(path);
  return identity === undefined ? resolve(path) === resolve(other) : identity === identityOf(other);
}

/** Makes a folder for output, so that one which cannot be written to fails before the work rather than after it. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw fileError("write to the folder", path, error);
  }
}
