import { accessSync, constants, mkdirSync, readFileSync, statSync } from "node:fs";
import { InputError, messageOf } from "../base/errors.ts";

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "it is a folder",
  EEXIST: "it is not a folder",
  ENOTDIR: "part of the path is not a folder",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
};

/** Turns a failure of the file system into an error for the user. `action` is a verb, such as "read". */
export function fileError(action: string, path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(
    `cannot ${action} ${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}`,
  );
}

/** A whole regular file, refused at once if it is larger than `maxBytes`. */
export function readBytes(path: string, maxBytes: number): Uint8Array {
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice() && path !== "/dev/stdin") throw new InputError(`cannot read ${path}: it is a device`);
    if (stats.size > maxBytes)
      throw new InputError(`cannot read ${path}: it is larger than the limit of ${maxBytes / 2 ** 20} MB`);
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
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
