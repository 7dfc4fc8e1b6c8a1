// What a command does before it works for an output. safe-write.ts then does the writing.
import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../base/errors.ts";
import { fileError, readStart } from "./files.ts";
import { type Release, tryLock } from "./lock.ts";
import { realTarget } from "./safe-write.ts";
import { outliveStandardOutput } from "./terminal.ts";

const SAMPLE_BYTES = 2 ** 16;

/** What an output may replace unasked. */
export interface FileKind {
  /** With its article. */
  name: string;
  /** `start` is the first 64 KB. An InputError means no. */
  matches(start: Buffer, size: number): boolean;
}

function isOfKind(path: string, size: number, kind: FileKind): boolean {
  const start = readStart(path, SAMPLE_BYTES);
  try {
    return kind.matches(start, size);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Throws if `path` cannot be written, or holds something other than `kind`. Without a kind, it may hold anything. */
export function checkOutput(path: string, kind?: FileKind): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old?.isDirectory()) throw new InputError(`cannot write ${path}: it is a folder`);
    accessSync(old ? path : dirname(realTarget(path)), constants.W_OK);
    if (kind && old?.isFile() && old.size > 0 && !isOfKind(path, old.size, kind))
      throw new InputError(`${path} exists and is not ${kind.name}: choose another name, or add --overwrite`);
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Keeps other runs from a file or a folder, by whatever path, until the release or the end of this process. */
export async function lockOutput(path: string): Promise<Release> {
  outliveStandardOutput();
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isCharacterDevice() || path.startsWith("/dev/std"))
      return () => undefined;
    const release = await tryLock(realTarget(path));
    if (release) return release;
  } catch (error) {
    throw fileError("write", path, error);
  }
  throw new InputError(`another run is writing ${path}: wait for it to end, or choose another name`);
}

/** Checks and locks `path` for as long as `work` lasts. */
export async function withOutput<T>(path: string, kind: FileKind | undefined, work: () => T | Promise<T>): Promise<T> {
  const release = await lockOutput(path);
  try {
    checkOutput(path, kind);
    return await work();
  } finally {
    release();
  }
}
