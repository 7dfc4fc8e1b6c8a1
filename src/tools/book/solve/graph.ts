// A book as a graph in typed arrays: a node for each position, and its moves as a run of edges.

/** The child of an edge that leaves the book. */
export const LEAF = -1;

export const QUIET = 0;
export const IN_CHECK = 1;
/** The side to move has no legal move, and has lost. */
export const MATED = 2;

export interface Graph {
  size: number;
  /** QUIET, IN_CHECK or MATED, by node. */
  states: Uint8Array;
  /** A node's edges run from its element to the next node's. */
  firstEdges: Uint32Array;
  /** A node or LEAF, by edge. */
  children: Int32Array;
  /** By edge. Only a leaf's counts. */
  leafValues: Int16Array;
  /** By edge. */
  moves: Uint16Array;
}

export function childrenOf({ children, firstEdges }: Graph, node: number): number[] {
  const found = [];
  for (let edge = firstEdges[node]!; edge < firstEdges[node + 1]!; edge++)
    if (children[edge] !== LEAF) found.push(children[edge]!);
  return found;
}

/** The graph's edges, backwards. */
export class Parents {
  private readonly first: Uint32Array;
  private readonly nodes: Uint32Array;

  constructor({ size, firstEdges, children }: Graph) {
    const first = new Uint32Array(size + 1);
    for (let edge = 0; edge < firstEdges[size]!; edge++) if (children[edge] !== LEAF) first[children[edge]!]!++;
    for (let node = 1; node <= size; node++) first[node]! += first[node - 1]!;
    this.nodes = new Uint32Array(first[size]!);
    for (let node = size - 1; node >= 0; node--) {
      for (let edge = firstEdges[node]!; edge < firstEdges[node + 1]!; edge++)
        if (children[edge] !== LEAF) this.nodes[--first[children[edge]!]!] = node;
    }
    this.first = first;
  }

  /** Once for each edge into `node`. */
  forEach(node: number, visit: (parent: number) => void): void {
    for (let at = this.first[node]!; at < this.first[node + 1]!; at++) visit(this.nodes[at]!);
  }
}

/**
 * Marks the nodes that `mayFall` and whose children have all fallen, beginning with those that have none. What is left
 * can reach a cycle, or a node that may not fall.
 */
export function peel(graph: Graph, parents: Parents, mayFall: (node: number) => boolean = () => true): Uint8Array {
  const hasFallen = new Uint8Array(graph.size);
  const standing = new Uint16Array(graph.size);
  const queue = new Uint32Array(graph.size);
  let end = 0;
  const check = (node: number): void => {
    if (standing[node] === 0 && mayFall(node)) queue[end++] = node;
  };
  for (let node = 0; node < graph.size; node++) {
    standing[node] = childrenOf(graph, node).length;
    check(node);
  }
  for (let at = 0; at < end; at++) {
    hasFallen[queue[at]!] = 1;
    parents.forEach(queue[at]!, (parent) => {
      standing[parent]!--;
      check(parent);
    });
  }
  return hasFallen;
}
