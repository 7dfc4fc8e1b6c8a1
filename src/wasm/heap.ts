import { InputError } from "../base/errors.ts";
import { START_ERRORS } from "../base/start-errors.ts";

/** A byte offset in the wasm memory. */
export type Address = number;

const PAGE_BYTES = 65536;
const ALIGNMENT = 64;
export const MEGABYTE = 2 ** 20;

export class OutOfMemoryError extends InputError {
  override name = "OutOfMemoryError";
}

interface Block {
  start: Address;
  end: Address;
}

/** Plans the wasm memory. The core has no allocator of its own, so one thread hands out every block. */
export class Heap {
  /** In address order. */
  private readonly blocks: Block[] = [];
  /** Memory from here on has never been handed out, so it is still zero. */
  private untouched: Address;

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly start: Address,
  ) {
    this.untouched = start;
  }

  /** Zeroed and aligned to a cache line. Growing the memory can detach views of it: see `Core.bytes`. */
  allocate(bytes: number): Address {
    const alignUp = (address: Address): Address => Math.ceil(address / ALIGNMENT) * ALIGNMENT;
    let start = alignUp(this.start);
    let index = 0;
    for (const block of this.blocks) {
      if (start + bytes <= block.start) break;
      start = alignUp(block.end);
      index++;
    }
    const end = start + Math.max(bytes, 1);
    this.growTo(end, bytes);
    if (start < this.untouched) this.zero(start, Math.min(end, this.untouched) - start);
    this.untouched = Math.max(this.untouched, end);
    this.blocks.splice(index, 0, { start, end });
    return start;
  }

  /** `start` must be a multiple of 8. V8 fills shared memory one element at a time, so the elements are wide. */
  zero(start: Address, bytes: number): void {
    const words = Math.floor(bytes / 8);
    new Float64Array(this.memory.buffer, start, words).fill(0);
    new Uint8Array(this.memory.buffer, start + 8 * words, bytes % 8).fill(0);
  }

  free(address: Address): void {
    const index = this.blocks.findIndex((block) => block.start === address);
    if (index < 0) throw new Error(`no block starts at ${address}`);
    this.blocks.splice(index, 1);
  }

  private growTo(end: Address, wanted: number): void {
    const missing = end - this.memory.buffer.byteLength;
    try {
      if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch {
      throw new OutOfMemoryError(START_ERRORS.outOfMemory(Math.ceil(wanted / MEGABYTE)));
    }
  }
}
