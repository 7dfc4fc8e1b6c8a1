import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../../../base/errors.ts";
import { fileError } from "../../../node/files.ts";

const BLOCK_BYTES = 2 ** 20;

/** A file of any size, read piece by piece. */
export class InputFile {
  readonly size: number;
  private readonly descriptor: number;
  private block: Buffer = Buffer.alloc(0);
  private blockStart = 0;

  constructor(readonly path: string) {
    try {
      if (!statSync(path).isFile()) throw new InputError(`cannot read ${path}: it is not a regular file`);
      this.descriptor = openSync(path, "r");
      this.size = fstatSync(this.descriptor).size;
    } catch (error) {
      throw fileError("read", path, error);
    }
  }

  /** Shorter than `length` at the end of the file. */
  read(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - offset)));
    try {
      return bytes.subarray(0, readSync(this.descriptor, bytes, 0, bytes.length, offset));
    } catch (error) {
      throw fileError("read", this.path, error);
    }
  }

  /** `read` for a pass from start to end: it reads ahead. */
  scan(offset: number, length: number): Buffer {
    if (offset < this.blockStart || offset + length > this.blockStart + this.block.length) {
      this.block = this.read(offset, Math.max(length, BLOCK_BYTES));
      this.blockStart = offset;
    }
    return this.block.subarray(offset - this.blockStart, offset - this.blockStart + length);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
