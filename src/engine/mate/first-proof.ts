import type { Finding, Prover } from "./prover.ts";

const FIRST_ROUND_NODES = 200_000;
const ROUND_GROWTH = 4;
/** Of each round, for the short mates. */
const SHORT_SHARE = 1 / 8;
const FIRST_SHORT_PLIES = 7;
const SHORT_PLIES_STEP = 4;

/**
 * Searches for a mate of any length. Endless exchanges next to the king keep their proof numbers low, and can hold the
 * search for ever while a short mate waits. So it is interrupted now and then by one for ever longer short mates.
 */
export async function findFirstProof(prover: Prover): Promise<Finding> {
  let shortPlies = FIRST_SHORT_PLIES + Number(!prover.attacksAt(0));
  /** Undefined if the nodes ran out. */
  async function searchUntil(nodeLimit: number, plies: number): Promise<Finding | undefined> {
    const found = await prover.within(nodeLimit - prover.nodes, () =>
      prover.search(Math.min(plies, prover.maxPlies), "game"),
    );
    return found.outcome === "unknown" && prover.nodes >= nodeLimit ? undefined : found;
  }

  for (let nodes = FIRST_ROUND_NODES; ; nodes *= ROUND_GROWTH) {
    const found = await searchUntil(prover.nodes + nodes, Infinity);
    if (found) return found;
    const shortLimit = prover.nodes + nodes * SHORT_SHARE;
    for (let short; (short = await searchUntil(shortLimit, shortPlies)); shortPlies += SHORT_PLIES_STEP)
      if (short.outcome !== "longer" || shortPlies >= prover.maxPlies) return short;
  }
}
