import type { Core } from "../core.ts";
import type { Address } from "../heap.ts";

/** The fields of assembly/eval/network.ts, in order. */
const FIELDS = [
  "head",
  "width",
  "biases",
  "rows",
  "hasByteRows",
  "countsAbsentPieces",
  "firstSize",
  "secondSize",
  "stacks",
  "stackRule",
  "hasShortcut",
  "outputWeights",
  "divisor",
  "takesTactics",
  "ownTactics",
] as const;
export type NetworkFields = Record<(typeof FIELDS)[number], number>;

/** The values of the `head` field. */
export const HEADS = { dense: 0, squared: 1, linear: 2, stacked: 3 } as const;

/** Added to a king's block if its view sees the board with the files reversed. */
export const MIRRORED = 2 ** 30;

/** Which row each piece activates. Pieces are indexed as the view sees them: its own count as Black's. */
export interface FeatureTables {
  /** By the own king's square. */
  kingBlocks: number[];
  /** By piece: the row on square 0, or −1 for none. */
  boardRows: number[];
  /** By piece: the row of the first copy in hand. */
  handRows: number[];
}

export const HEADER_BYTES = 1024;

/** A network in the core's memory. */
export class Network {
  readonly address: Address;
  private next: Address;
  private readonly end: Address;

  /** Reserves `bytes` for the arrays that `reserve` hands out. */
  constructor(
    private readonly core: Core,
    /** Its shape, for messages. */
    readonly description: string,
    bytes: number,
  ) {
    this.address = core.heap.allocate(HEADER_BYTES + bytes);
    this.next = this.address + HEADER_BYTES;
    this.end = this.next + bytes;
  }

  /** The next `bytes`, which are rounded up to whole cache lines. */
  reserve(bytes: number): Address {
    const address = this.next;
    this.next += Math.ceil(bytes / 64) * 64;
    if (address + bytes > this.end) throw new Error(`too little room was planned for ${this.description}`);
    return address;
  }

  /** Reserves `count` values. The array's `byteOffset` is its address. */
  reserveShorts(count: number): Int16Array {
    return new Int16Array(this.core.memory.buffer, this.reserve(2 * count), count);
  }

  reserveInts(count: number): Int32Array {
    return new Int32Array(this.core.memory.buffer, this.reserve(4 * count), count);
  }

  field(name: keyof NetworkFields): number {
    return new Uint32Array(this.core.memory.buffer, this.address, FIELDS.length)[FIELDS.indexOf(name)]!;
  }

  /** `address` may be that of another header, reserved within this network. */
  setFields(fields: Partial<NetworkFields>, address = this.address): void {
    const words = new Int32Array(this.core.memory.buffer, address, FIELDS.length);
    FIELDS.forEach((name, index) => (words[index] = fields[name] ?? words[index]!));
  }

  setFeatures({ kingBlocks, boardRows, handRows }: FeatureTables, address = this.address): void {
    new Int32Array(this.core.memory.buffer, address + FIELDS.length * 4).set([
      ...kingBlocks,
      ...boardRows,
      ...handRows,
    ]);
  }

  /** Frees the network if `work` throws, as reading a file may at any point. */
  fill(work: () => void): this {
    try {
      work();
      return this;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    this.core.heap.free(this.address);
  }
}
