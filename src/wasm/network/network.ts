import type { Core } from "../core.ts";
import type { Address } from "../heap.ts";

/** The fields of assembly/eval/network.ts, in order. */
const FIELDS = [
  "head",
  "width",
  "biases",
  "rows",
  "countsAbsentPieces",
  "firstSize",
  "firstBiases",
  "firstWeights",
  "secondSize",
  "secondBiases",
  "secondWeights",
  "outputBias",
  "outputWeights",
  "divisor",
] as const;
export type NetworkFields = Record<(typeof FIELDS)[number], number>;

/** The values of the `head` field. */
export const HEADS = { dense: 0, squared: 1, linear: 2 } as const;

/** Which row each piece activates. Pieces are indexed as the view sees them: its own count as Black's. */
export interface FeatureTables {
  /** By the own king's square. */
  kingBlocks: number[];
  /** By piece: the row on square 0, or −1 for none. */
  boardRows: number[];
  /** By piece: the row of the first copy in hand. */
  handRows: number[];
}

const HEADER_BYTES = 1024;

/** A network in the core's memory. */
export class Network {
  readonly address: Address;
  private next: Address;

  /** Reserves `bytes` for the arrays that `reserve` hands out. */
  constructor(
    private readonly core: Core,
    /** Its shape, for messages. */
    readonly description: string,
    bytes: number,
  ) {
    this.address = core.heap.allocate(HEADER_BYTES + bytes);
    this.next = this.address + HEADER_BYTES;
  }

  /** The next `bytes`, which are rounded up to whole cache lines. */
  reserve(bytes: number): Address {
    const address = this.next;
    this.next += Math.ceil(bytes / 64) * 64;
    return address;
  }

  setFields(fields: Partial<NetworkFields>): void {
    const words = new Int32Array(this.core.memory.buffer, this.address, FIELDS.length);
    FIELDS.forEach((name, index) => (words[index] = fields[name] ?? words[index]!));
  }

  setFeatures({ kingBlocks, boardRows, handRows }: FeatureTables): void {
    new Int32Array(this.core.memory.buffer, this.address + FIELDS.length * 4).set([
      ...kingBlocks,
      ...boardRows,
      ...handRows,
    ]);
  }

  dispose(): void {
    this.core.heap.free(this.address);
  }
}
