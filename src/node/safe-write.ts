// The two ways in which a file is written: replaced whole, or added to by whole pieces.
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { atEnd } from "./ending-signals.ts";
import { fileError } from "./files.ts";

export type Chunk = string | Uint8Array;

/** The same for each run, so that the next one clears away what a killed one left. */
const DRAFT_SUFFIX = ".tsubame-tmp";
const SCRATCH_SUFFIX = ".tsubame-scratch";
/** How Windows refuses to replace a file that is open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Where a write to `path` lands, through any links, whether or not that file exists yet. */
export function realTarget(path: string): string {
  try {
    return fs.realpathSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || dirname(path) === path) throw error;
  }
  const folder = realTarget(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realTarget(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** Windows replaces no file that is open, but lets one that Node has open be moved away. */
function moveOver(source: string, target: string): void {
  try {
    return fs.renameSync(source, target);
  } catch (error) {
    if (process.platform !== "win32" || !IN_USE.includes(codeOf(error))) throw error;
  }
  // The name stays taken for as long as the reader has the file.
  const aside = `${target}.${process.pid}-${Date.now()}.old`;
  try {
    fs.renameSync(target, aside);
  } catch {
    throw new FileInUseError("another program has it open");
  }
  try {
    fs.renameSync(source, target);
  } catch (error) {
    fs.renameSync(aside, target);
    throw error;
  }
  fs.rm(aside, { force: true }, () => undefined);
}

/** What was to be written is in the file that the message names. */
export class FileInUseError extends InputError {}

/** New contents for a file. They gather beside it, so that a crash or a full disk leaves the old file whole. */
export class Draft {
  private readonly descriptor: number;
  /** Undefined for a device or a pipe, which is written directly. */
  private readonly place: { target: string; temporary: string } | undefined;
  private readonly callOff = atEnd(() => this.discard());
  private isOpen = false;

  constructor(readonly path: string) {
    try {
      const old = fs.statSync(path, { throwIfNoEntry: false });
      if (old) fs.accessSync(path, fs.constants.W_OK);
      if (!old || old.isFile()) {
        const target = realTarget(path);
        this.place = { target, temporary: target + DRAFT_SUFFIX };
        fs.rmSync(this.place.temporary, { force: true });
      }
      this.descriptor = this.place ? fs.openSync(this.place.temporary, "wx", old?.mode) : fs.openSync(path, "w");
      this.isOpen = true;
      if (old && this.place) this.inherit(old);
    } catch (error) {
      this.discard();
      throw fileError("write", path, error);
    }
  }

  write(chunk: Chunk): void {
    writing(this.path, () => fs.writeFileSync(this.descriptor, chunk));
  }

  /** Puts it in the file's place. */
  commit(): void {
    const { path, place } = this;
    try {
      if (place) fs.fsyncSync(this.descriptor);
      // A run on another machine is beyond the reach of a lock, and its half-written draft must not become the file.
      if (place && fs.statSync(place.temporary).ino !== fs.fstatSync(this.descriptor).ino)
        throw new Error("another run is writing it");
      this.close();
      if (place) moveOver(place.temporary, place.target);
    } catch (error) {
      if (error instanceof FileInUseError)
        throw new FileInUseError(`cannot write ${path}: ${error.message}. The result is in ${place!.temporary}`);
      this.close();
      if (place) fs.rmSync(place.temporary, { force: true });
      throw fileError("write", path, error);
    }
  }

  /** Does nothing after `commit`. */
  discard(): void {
    const { isOpen, place } = this;
    this.close();
    if (isOpen && place) fs.rmSync(place.temporary, { force: true });
  }

  private close(): void {
    this.callOff();
    if (!this.isOpen) return;
    this.isOpen = false;
    fs.closeSync(this.descriptor);
  }

  private inherit({ uid, gid, mode }: fs.Stats): void {
    const { descriptor } = this;
    // Only root may give a file away, and some disks have no owners or modes.
    for (const step of [
      () => fs.fchownSync(descriptor, -1, gid),
      () => fs.fchownSync(descriptor, uid, -1),
      () => fs.fchmodSync(descriptor, mode),
    ])
      try {
        step();
      } catch {
        continue;
      }
  }
}

export function replaceFile(path: string, contents: Chunk | Iterable<Chunk>): void {
  let draft: Draft | undefined;
  try {
    // Ctrl-C waits while there is a draft, so the work before the first chunk is done without one.
    for (const chunk of typeof contents === "string" || contents instanceof Uint8Array ? [contents] : contents)
      (draft ??= new Draft(path)).write(chunk);
    (draft ??= new Draft(path)).commit();
  } finally {
    draft?.discard();
  }
}

/** Adds all of `chunk` or none of it. The file must exist. */
export function appendToFile(path: string, chunk: Chunk): void {
  writing(path, () => {
    const before = fs.statSync(path);
    try {
      fs.appendFileSync(path, chunk);
    } catch (error) {
      if (before.isFile()) fs.truncateSync(path, before.size);
      throw error;
    }
  });
}

/** Drops the half of a piece that a killed run left. */
export function cutFile(path: string, length: number): void {
  writing(path, () => fs.truncateSync(path, length));
}

/** A folder for the scratch files of `work`, beside the output `path`. The caller holds the lock. */
export async function withScratchFolder<T>(path: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = writing(path, () => realTarget(path)) + SCRATCH_SUFFIX;
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  const callOff = atEnd(remove);
  try {
    remove();
    fs.mkdirSync(folder, { mode: 0o700 });
    return await work(folder);
  } finally {
    remove();
    callOff();
  }
}
