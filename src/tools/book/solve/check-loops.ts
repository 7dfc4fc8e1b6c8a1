// Perpetual check: the side that gives it loses, so it must leave the loop however poor its exits are.
import { childrenOf, type Graph, IN_CHECK, type Parents } from "./graph.ts";

export class CheckLoops {
  /** Marks the largest set of in-check nodes from each of which another is two edges away. */
  readonly isChecked: Uint8Array;
  /** Marks the nodes with an edge into that set. */
  readonly canCheck: Uint8Array;

  constructor(
    private readonly graph: Graph,
    parents: Parents,
  ) {
    const isChecked = graph.states.map((state) => Number(state === IN_CHECK));
    const checks = new Uint16Array(graph.size);
    const doubtful: number[] = [];
    for (let node = 0; node < graph.size; node++) {
      if (!isChecked[node]) continue;
      doubtful.push(node);
      parents.forEach(node, (parent) => checks[parent]!++);
    }
    for (let node; (node = doubtful.pop()) !== undefined;) {
      if (!isChecked[node] || childrenOf(graph, node).some((child) => checks[child]! > 0)) continue;
      isChecked[node] = 0;
      parents.forEach(node, (checker) => {
        if (--checks[checker]! === 0) parents.forEach(checker, (parent) => doubtful.push(parent));
      });
    }
    this.isChecked = isChecked;
    this.canCheck = new Uint8Array(graph.size).map((_, node) => Number(checks[node]! > 0));
  }

  /**
   * Those of `suspects` whose mover can be kept checking for ever. Moves into nodes that are not `isOpen` are known to
   * lose, and so are the leaves of a node unless it `hasOpenLeaf`.
   */
  findTrapped(suspects: number[], isOpen: (node: number) => boolean, hasOpenLeaf: (node: number) => boolean): number[] {
    const openChildren = (node: number): number[] => childrenOf(this.graph, node).filter(isOpen);
    const canOnlyCheck = (node: number): boolean =>
      this.canCheck[node] === 1 && !hasOpenLeaf(node) && openChildren(node).every((child) => this.isChecked[child]);

    const trap = new Set(suspects.filter((node) => isOpen(node) && canOnlyCheck(node)));
    for (const checker of trap)
      for (const next of openChildren(checker).flatMap(openChildren)) if (canOnlyCheck(next)) trap.add(next);

    // Later nodes are further along the checks, so going backwards frees most chains in one pass.
    const staysInside = (checked: number): boolean => openChildren(checked).some((next) => trap.has(next));
    for (let before = -1; trap.size !== before;) {
      before = trap.size;
      for (const checker of [...trap].reverse()) if (!openChildren(checker).every(staysInside)) trap.delete(checker);
    }
    return suspects.filter((node) => trap.has(node));
  }
}
