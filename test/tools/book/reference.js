// Peta-shock as its description reads, with no regard for speed. A node is { inCheck, edges }, and an edge is
// { child } or a leaf { value }.
const isBetter = (a, b) =>
  a.value !== b.value ? a.value > b.value : a.value >= 0 ? a.depth < b.depth : a.depth > b.depth;
const best = (scores) => scores.reduce((a, b) => (isBetter(b, a) ? b : a));
const negated = ({ value, depth }) => ({ value: 0 - value, depth: Math.min(depth + 1, 9999) });

export function referenceSolve(nodes) {
  const childrenOf = (node) => nodes[node].edges.flatMap(({ child }) => child ?? []);
  const scores = nodes.map(() => ({ value: 0, depth: 9999 }));
  const scoreOf = ({ child, value }) => (child === undefined ? { value, depth: 0 } : negated(scores[child]));

  const checked = new Set([...nodes.keys()].filter((node) => nodes[node].inCheck));
  const leadsToCheck = (node) => childrenOf(node).some((next) => checked.has(next));
  for (let pass = 0; pass < nodes.length; pass++)
    for (const node of checked) if (!childrenOf(node).some(leadsToCheck)) checked.delete(node);
  const loop = new Set([...checked, ...[...checked].flatMap(childrenOf).filter(leadsToCheck)]);

  function searchLoop(node, path) {
    if (path.includes(node)) return { value: checked.has(node) ? 32000 : -32000, depth: 0 };
    const staysInside = ({ child }) => loop.has(child) && checked.has(child) !== checked.has(node);
    return best(
      nodes[node].edges.map((edge) =>
        staysInside(edge) ? negated(searchLoop(edge.child, [...path, node])) : scoreOf(edge),
      ),
    );
  }

  for (let pass = 0, before; pass < 356 && before !== (before = JSON.stringify(scores)); pass++) {
    nodes.forEach(({ edges }, node) => {
      const { value, depth } = best(edges.map(scoreOf));
      scores[node] = { value, depth: depth > 256 ? 9999 : depth };
    });
    for (const node of loop) scores[node] = searchLoop(node, []);
  }
  return { scores, checked };
}
