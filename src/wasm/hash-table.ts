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

export class HashTable {
  readonly address: Address;
  readonly bytes: number;
  private searchNumber = 0;

  constructor(
    private readonly core: Core,
    readonly megabytes: number,
  ) {
    this.bytes = Math.floor(megabytes * MEGABYTE);
    this.address = core.heap.allocate(this.bytes);
    // Writing every page now keeps page faults out of the first search. For a small table a quick start matters more.
    if (megabytes > SMALL_TABLE_MEGABYTES) this.clear();
  }

  get view(): TableView {
    return { address: this.address, bytes: this.bytes, searchNumber: this.searchNumber };
  }

  beginSearch(): TableView {
    this.searchNumber++;
    return this.view;
  }

  clear(): void {
    this.core.heap.zero(this.address, this.bytes);
    this.searchNumber = 0;
  }

  dispose(): void {
    this.core.heap.free(this.address);
  }
}
