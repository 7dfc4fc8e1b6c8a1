/** What a search asks. All rules share one table, whose entries say under which they were found. */
export const enum Rule {
  /** Every legal move counts. */
  Game,
  /** Futile interpositions do not count. */
  Tsume,
  /** As `Game`, but the positions barred with `barMatePosition` are lost for the attacker. */
  Barred,
}

export function proofCarriesOver(from: Rule, to: Rule): bool {
  return to != Rule.Barred && from != Rule.Tsume;
}

export function disproofCarriesOver(from: Rule, isForAnyLength: bool): bool {
  return from == Rule.Tsume || (from == Rule.Game && isForAnyLength);
}
