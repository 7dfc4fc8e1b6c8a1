import type { Core } from "./core.ts";
import { type Address, MEGABYTE } from "./heap.ts";

/** What a search needs to know of the table. */
export interface TableView {
  address: Address;
  bytes: number;
  /** Ages the entries of earlier searches. */
  searchNumber: number;
}

const SMALL_TABLE_MEGABYTES = 64;
/** Room for the entries of about three searches. */
const BYTES_PER_NODE = 16;
const LEAST_BYTES_IN_USE = 2 * MEGABYTE;

export class HashTable {
  readonly address: Address;
  readonly bytes: number;
  private searchNumber = 0;
  private bytesInUse = 0;

  constructor(
    private readonly core: Core,
    readonly megabytes: number,
  ) {
    this.bytes = Math.floor(megabytes * MEGABYTE);
    this.address = core.heap.allocate(this.bytes);
    // Writing every page now keeps page faults out of the first search. For a small table a quick start matters more.
    if (megabytes > SMALL_TABLE_MEGABYTES) this.clear();
  }

  /**
   * Short searches keep to the start of the table, where they miss the processor's caches less. That part never shrinks
   * until `clear`, since a change of its size loses the entries.
   */
  beginSearch(mostNodes = Infinity): TableView {
    const wanted = Math.max(LEAST_BYTES_IN_USE, 2 ** Math.ceil(Math.log2(mostNodes * BYTES_PER_NODE)));
    this.bytesInUse = Math.min(this.bytes, Math.max(this.bytesInUse, wanted));
    return { address: this.address, bytes: this.bytesInUse, searchNumber: ++this.searchNumber };
  }

  clear(): void {
    this.core.heap.zero(this.address, this.bytes);
    this.searchNumber = this.bytesInUse = 0;
  }

  dispose(): void {
    this.core.heap.free(this.address);
  }
}
