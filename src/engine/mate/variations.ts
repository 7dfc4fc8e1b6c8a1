import type { FlawKind } from "../../shogi/flaws.ts";
import { type Move, targetOf } from "../../shogi/move.ts";
import { otherMoves } from "./alternatives.ts";
import { sideLine } from "./best-play.ts";
import type { MateRules, Prover } from "./prover.ts";

export interface Variation {
  /** The index in the line of the move that the first of `moves` replaces. */
  index: number;
  moves: Move[];
}

/** Its moves begin with the one at fault. `piecesLeft` has none. */
export interface Flaw extends Variation {
  kind: FlawKind;
}

const NODES_EACH = 50_000;

/** The mate after each other defence along `line`. Of the interpositions on a square, only the longest that is not futile. */
export async function findVariations(prover: Prover, rules: MateRules, line: Move[]): Promise<Variation[]> {
  const longest = new Map<string, Variation>();
  for (const { index, move } of otherMoves(prover, line, false)) {
    prover.goTo(line.slice(0, index));
    const place = prover.mayBeFutile(move, "tsume") ? `${index} on ${targetOf(move)}` : `${index} ${move}`;
    const moves = await prover.within(NODES_EACH, async () => {
      prover.push(move);
      const rest = await sideLine(prover, rules, line.length - index - 1);
      return rest && [move, ...rest];
    });
    if (moves && moves.length > (longest.get(place)?.moves.length ?? 0)) longest.set(place, { index, moves });
  }
  return [...longest.values()];
}
