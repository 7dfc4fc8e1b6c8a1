import { type Graph, LEAF, type Parents } from "./graph.ts";

/** The depth of a best line that repeats for ever. */
export const ENDLESS = 9999;
/** The depth shown for a check that leads into a loop of checks. */
export const INTO_CHECK_LOOP = 9997;

/** Orders scores. At equal value the side ahead hurries to a leaf and the side behind stalls, but never by checking. */
export function rankOf(value: number, depth: number): number {
  const tieBreak = depth === INTO_CHECK_LOOP ? 0 : value >= 0 ? ENDLESS + 1 - depth : depth + 1;
  return value * (ENDLESS + 2) + tieBreak;
}

/** The min-max score of every node: a value for the side to move, and the number of book moves on the best line. */
export class Solution {
  readonly values: Int16Array;
  readonly depths: Uint16Array;

  constructor(
    readonly graph: Graph,
    readonly parents: Parents,
    private readonly isInCheckLoop: Uint8Array,
  ) {
    this.values = new Int16Array(graph.size);
    this.depths = new Uint16Array(graph.size);
  }

  edgeValue(edge: number): number {
    const child = this.graph.children[edge]!;
    return child === LEAF ? this.graph.leafValues[edge]! : 0 - this.values[child]!;
  }

  edgeDepth(edge: number): number {
    const child = this.graph.children[edge]!;
    return child === LEAF ? 0 : Math.min(this.depths[child]! + 1, ENDLESS);
  }

  shownDepth(edge: number): number {
    const child = this.graph.children[edge]!;
    return child !== LEAF && this.isInCheckLoop[child] ? INTO_CHECK_LOOP : this.edgeDepth(edge);
  }
}
