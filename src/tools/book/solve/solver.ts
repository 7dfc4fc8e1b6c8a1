// Min-max over a graph with cycles, by retrograde analysis. Leaves are taken from the most decisive to the most even.
// A node is settled by its first winning edge or by its last losing one, and what never settles is a draw. Breadth-first
// order makes the winner's depth the shortest and the loser's the longest. Each edge is visited once.
import { MATE } from "../../../shogi/score.ts";
import { CheckLoops } from "./check-loops.ts";
import { type Graph, LEAF, MATED, Parents, peel } from "./graph.ts";
import { ENDLESS, Solution } from "./solution.ts";

const NO_LEAF = -32768;
const NO_NODE = -1;
/** A longer line from a node that can reach a cycle counts as endless. */
const MAX_CYCLIC_DEPTH = 256;

class Solver {
  readonly solution: Solution;
  private readonly parents: Parents;
  private readonly loops: CheckLoops;
  private readonly bestLeaves: Int16Array;
  /** The edges not yet known to lose. A node's leaves count as one. */
  private readonly openEdges: Uint16Array;
  private readonly isSettled: Uint8Array;
  // The nodes, in linked lists by the size of their best leaf's value.
  private readonly firstWithStake = new Int32Array(MATE + 1).fill(NO_NODE);
  private readonly nextWithStake: Int32Array;
  /** The settled nodes in order. The parents of those before `told` know of them. */
  private readonly queue: Uint32Array;
  private queued = 0;
  private told = 0;
  /** Nodes that may just have lost their last way out of a check loop. */
  private suspects: number[] = [];

  constructor(private readonly graph: Graph) {
    const { size } = graph;
    this.parents = new Parents(graph);
    this.loops = new CheckLoops(graph, this.parents);
    this.solution = new Solution(graph, this.parents, this.loops.isChecked);
    this.bestLeaves = new Int16Array(size);
    this.openEdges = new Uint16Array(size);
    this.isSettled = new Uint8Array(size);
    this.nextWithStake = new Int32Array(size);
    this.queue = new Uint32Array(size);
  }

  solve(): Solution {
    for (let node = 0; node < this.graph.size; node++) this.prepare(node);
    for (let stake = MATE; stake >= 0; stake--) {
      for (let node = this.firstWithStake[stake]!; node !== NO_NODE; node = this.nextWithStake[node]!)
        this.offer(node, this.bestLeaves[node]!, 0);
      do this.tellParents();
      while (this.settleTrapped(stake));
    }
    for (let node = 0; node < this.graph.size; node++) if (!this.isSettled[node]) this.settle(node, 0, ENDLESS);
    this.markLongLines();
    return this.solution;
  }

  private prepare(node: number): void {
    const { firstEdges, children, leafValues, states } = this.graph;
    let bestLeaf = states[node] === MATED ? -MATE : NO_LEAF;
    for (let edge = firstEdges[node]!; edge < firstEdges[node + 1]!; edge++) {
      if (children[edge] === LEAF) bestLeaf = Math.max(bestLeaf, leafValues[edge]!);
      else this.openEdges[node]!++;
    }
    this.bestLeaves[node] = bestLeaf;
    // Until a node settles, its score is that of its best losing edge.
    this.solution.values[node] = -MATE;
    if (this.loops.canCheck[node]) this.suspects.push(node);
    if (bestLeaf === NO_LEAF) return;
    this.openEdges[node]!++;
    this.nextWithStake[node] = this.firstWithStake[Math.abs(bestLeaf)]!;
    this.firstWithStake[Math.abs(bestLeaf)] = node;
  }

  /** One of the node's edges has this score, and no unknown edge is more decisive. */
  private offer(node: number, value: number, depth: number): void {
    if (this.isSettled[node]) return;
    if (value >= 0) return this.settle(node, value, depth);
    const { values, depths } = this.solution;
    if (value > values[node]! || depth > depths[node]!) depths[node] = depth;
    values[node] = value;
    if (--this.openEdges[node]! === 0) this.settle(node, value, depths[node]!);
    else if (this.loops.canCheck[node]) this.suspects.push(node);
  }

  private settle(node: number, value: number, depth: number): void {
    this.solution.values[node] = value;
    this.solution.depths[node] = depth;
    this.isSettled[node] = 1;
    this.queue[this.queued++] = node;
  }

  private tellParents(): void {
    const { values, depths } = this.solution;
    while (this.told < this.queued) {
      const node = this.queue[this.told++]!;
      const depth = Math.min(depths[node]! + 1, ENDLESS);
      this.parents.forEach(node, (parent) => this.offer(parent, 0 - values[node]!, depth));
    }
  }

  /** A side that has only perpetual check left takes its best losing edge. Returns whether there was any. */
  private settleTrapped(stake: number): boolean {
    if (this.suspects.length === 0) return false;
    const { values, depths } = this.solution;
    const isOpen = (node: number): boolean => !this.isSettled[node];
    const trapped = this.loops.findTrapped(this.suspects, isOpen, (node) => this.bestLeaves[node]! > -stake);
    this.suspects = [];
    for (const node of trapped)
      if (isOpen(node)) this.settle(node, values[node]!, values[node] === -MATE ? ENDLESS : depths[node]!);
    return trapped.length > 0;
  }

  private markLongLines(): void {
    const { depths } = this.solution;
    if (!depths.some((depth) => depth > MAX_CYCLIC_DEPTH && depth < ENDLESS)) return;
    const isAcyclic = peel(this.graph, this.parents);
    for (let node = 0; node < depths.length; node++)
      if (!isAcyclic[node] && depths[node]! > MAX_CYCLIC_DEPTH) depths[node] = ENDLESS;
  }
}

export function solveGraph(graph: Graph): Solution {
  return new Solver(graph).solve();
}
