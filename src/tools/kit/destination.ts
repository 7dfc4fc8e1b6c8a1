// Where a command writes what it makes of records: to one file, or to a file for each game in a folder.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, join, parse, resolve } from "node:path";
import { decodeText } from "../../base/encoding.ts";
import { InputError } from "../../base/errors.ts";
import { identityOf, makeFolder, readBytes } from "../../node/files.ts";
import { checkOutput, lockOutput } from "../../node/output.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { MAX_RECORD_BYTES } from "../../records/read-record.ts";
import { type Entry, STANDARD_INPUT } from "./record-files.ts";

export interface DestinationKind {
  extensions: readonly string[];
  /** Goes before the extension in a folder, to keep the files apart from the records that they were made from. */
  infix: string;
  /** What it may replace unasked, and what that is called. Anything if undefined. */
  replaces: { name: string; matches(text: string): boolean } | undefined;
}

export class Destination {
  /** In lower case, without its dot. Undefined for a folder. */
  readonly extension: string | undefined;
  private readonly takenStems = new Map<string, number>();
  private protectedFiles = new Set<string | undefined>();

  /** A path is a folder if it is one already, ends in a slash or has no extension. */
  constructor(
    readonly option: string,
    readonly path: string,
    private readonly kind: DestinationKind,
  ) {
    const { extensions } = kind;
    const extension = extname(path).slice(1).toLowerCase();
    if (path === "" || path === STANDARD_INPUT) throw new InputError(`${option} needs a file or a folder`);
    if (extension === "" || /[\\/]$/.test(path) || (existsSync(path) && statSync(path).isDirectory())) return;
    if (!extensions.includes(extension))
      throw new InputError(`${option} ${path}: name a folder, or a file that ends in .${extensions.join(", .")}`);
    this.extension = extension;
  }

  /** Whether `path` is a file that an earlier run left in this folder. */
  holds(path: string): boolean {
    return (
      !this.extension && parse(path).name.endsWith(this.kind.infix) && resolve(dirname(path)) === resolve(this.path)
    );
  }

  /** Finds what would fail before any time is spent on searching. */
  async prepare(protectedFiles: Set<string | undefined>): Promise<void> {
    this.protectedFiles = protectedFiles;
    makeFolder(this.extension ? dirname(this.path) : this.path);
    // --out and --html may share a folder.
    await lockOutput(this.extension ? this.path : join(this.path, this.option));
    if (this.extension) this.checkUnprotected(this.path);
  }

  /** Returns the path that it wrote. */
  write(entry: Omit<Entry, "game">, extension: string, contents: string | Uint8Array): string {
    const path = this.extension ? this.path : join(this.path, `${this.freeStem(entry)}${this.kind.infix}.${extension}`);
    // A run that is repeated, with more inputs, finds its earlier files.
    const isThere = statSync(path, { throwIfNoEntry: false })?.size === Buffer.byteLength(contents);
    if (isThere && Buffer.from(contents).equals(readBytes(path, Infinity))) return path;
    this.checkUnprotected(path);
    replaceFile(path, contents);
    return path;
  }

  private checkUnprotected(path: string): void {
    if (this.protectedFiles.has(identityOf(path)))
      throw new InputError(`${path} is an input: give ${this.option} another name, or add --overwrite`);
    const { replaces } = this.kind;
    checkOutput(
      path,
      replaces && {
        name: replaces.name,
        matches: () => replaces.matches(decodeText(readBytes(path, MAX_RECORD_BYTES))),
      },
    );
  }

  /** Files of one name may come from several folders, and some disks ignore case. */
  private freeStem({ path, index, isAlone }: Omit<Entry, "game">): string {
    const name = path === STANDARD_INPUT ? "game" : basename(parse(path).name, this.kind.infix);
    const stem = isAlone ? name : `${name}-${index}`;
    let copy = this.takenStems.get(stem.toLowerCase()) ?? 0;
    const numbered = (): string => (copy === 0 ? stem : `${stem}~${copy + 1}`);
    while (this.takenStems.has(numbered().toLowerCase())) copy++;
    this.takenStems.set(stem.toLowerCase(), copy).set(numbered().toLowerCase(), copy);
    return numbered();
  }
}
