import { LEAF } from "./graph.ts";
import { rankOf, type Solution } from "./solution.ts";

export const NO_EDGE = -1;
/** Round a cycle a stale score could travel for ever. A line that follows it repeats, and that removes the edge. */
const MAX_UPDATES_PER_NODE = 16;

/** A solved graph from which edges are taken one by one, with the scores above them kept up to date. */
export class Frontier {
  private readonly isRemoved: Uint8Array;
  /** Nodes with no edge left. The edges into them are gone too. */
  private readonly isSpent: Uint8Array;

  /** It changes `solution`. */
  constructor(private readonly solution: Solution) {
    const { size, firstEdges } = solution.graph;
    this.isRemoved = new Uint8Array(firstEdges[size]!);
    this.isSpent = new Uint8Array(size);
  }

  /** NO_EDGE if none is left. */
  bestEdge(node: number): number {
    const { solution } = this;
    const { firstEdges, children } = solution.graph;
    let best = NO_EDGE;
    let bestRank = -Infinity;
    for (let edge = firstEdges[node]!; edge < firstEdges[node + 1]!; edge++) {
      if (this.isRemoved[edge] || (children[edge] !== LEAF && this.isSpent[children[edge]!])) continue;
      const rank = rankOf(solution.edgeValue(edge), solution.shownDepth(edge));
      if (rank <= bestRank) continue;
      best = edge;
      bestRank = rank;
    }
    return best;
  }

  remove(node: number, edge: number): void {
    this.isRemoved[edge] = 1;
    const updates = new Map<number, number>();
    const waiting = new Set([node]);
    for (const next of waiting) {
      waiting.delete(next);
      const count = (updates.get(next) ?? 0) + 1;
      updates.set(next, count);
      if (this.update(next, count <= MAX_UPDATES_PER_NODE))
        this.solution.parents.forEach(next, (parent) => waiting.add(parent));
    }
  }

  /** Returns whether the node changed. */
  private update(node: number, mayRescore: boolean): boolean {
    if (this.isSpent[node]) return false;
    const { solution } = this;
    const edge = this.bestEdge(node);
    if (edge === NO_EDGE) {
      this.isSpent[node] = 1;
      return true;
    }
    const value = solution.edgeValue(edge);
    const depth = solution.edgeDepth(edge);
    if (!mayRescore || (value === solution.values[node] && depth === solution.depths[node])) return false;
    solution.values[node] = value;
    solution.depths[node] = depth;
    return true;
  }
}
