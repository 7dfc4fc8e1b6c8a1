// The rules by which an SFNN chooses a stack of layers, and their names.
import { BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER } from "../../shogi/pieces.ts";

interface Rule {
  name: string;
  buckets: number;
}

export interface HandRule extends Rule {
  /** A player's total is Σ min(copies, limit) × weight, which stays below 128. */
  limit: number;
  weights: Record<number, number>;
  classOf(total: number): number;
}

export interface KingRule extends Rule {
  /** As the king's owner sees the board: rank 8 is home. */
  classOf(rank: number, file: number): number;
}

export interface ProgressRule extends Rule {
  /** Whether the last bucket is instead for positions in which both kings have reached the middle rank. */
  hasEnteredBucket?: boolean;
}

export interface BucketRules {
  hand?: HandRule | undefined;
  king?: KingRule | undefined;
  progress?: ProgressRule | undefined;
}

/** A bit for each group of which the player holds a piece. */
function byGroups(...groups: number[][]): HandRule {
  const buckets = 4 ** groups.length;
  const weights = Object.fromEntries(groups.flat().map((type, index) => [type, 1 << index]));
  const holds = (total: number, group: number[]): boolean => group.some((type) => total & weights[type]!);
  const classOf = (total: number): number =>
    groups.reduce((bits, group, index) => bits | (Number(holds(total, group)) << index), 0);
  return { name: `hand${buckets}`, buckets, limit: 1, weights, classOf };
}

const HAND_RULES: HandRule[] = [
  byGroups([BISHOP]),
  byGroups([PAWN], [BISHOP]),
  byGroups([PAWN, LANCE, KNIGHT], [SILVER, GOLD, ROOK], [BISHOP]),
  byGroups([PAWN, LANCE, KNIGHT], [SILVER, GOLD], [BISHOP], [ROOK]),
  byGroups([PAWN], [LANCE, KNIGHT], [SILVER, GOLD], [BISHOP], [ROOK]),
  {
    name: "hand64z",
    buckets: 64,
    limit: 18,
    weights: { [PAWN]: 1, [LANCE]: 2, [KNIGHT]: 2, [SILVER]: 3, [GOLD]: 3, [BISHOP]: 5, [ROOK]: 5 },
    classOf: (points) => Math.min(7, Math.ceil(points / 4)),
  },
];

const third = (line: number): number => Math.floor(line / 3);

function byKing(classes: number, suffix: string, classOf: KingRule["classOf"]): KingRule {
  return { name: `k${classes}k${classes}${suffix}`, buckets: classes ** 2, classOf };
}

const KING_RULES = [
  byKing(3, "", third),
  byKing(9, "", (rank) => rank),
  byKing(9, "z", (rank, file) => (rank <= 6 ? third(rank) : 3 + 3 * (rank - 7) + third(file))),
  byKing(13, "z", (rank, file) => (rank <= 6 ? rank : 7 + 3 * (rank - 7) + third(file))),
  byKing(21, "", (rank, file) => (rank <= 6 ? third(rank) : 3 + 9 * (rank - 7) + file)),
  byKing(29, "", (rank, file) => (rank <= 5 ? third(rank) : 2 + 9 * (rank - 6) + file)),
];

const PROGRESS_RULES: ProgressRule[] = [2, 3, 4, 8, 16, 32].map((buckets) => ({ name: `progress${buckets}`, buckets }));

/** The two ways in which forks use nine stacks with a progress table. */
const NINE_BY_PROGRESS: BucketRules[] = [
  { progress: { name: "progress8", buckets: 8 } },
  { progress: { name: "progress8ek", buckets: 8, hasEnteredBucket: true } },
];

const COMBINATIONS: BucketRules[] = [undefined, ...HAND_RULES].flatMap((hand) =>
  [undefined, ...KING_RULES].flatMap((king) =>
    [undefined, ...PROGRESS_RULES].map((progress) => ({ hand, king, progress })),
  ),
);

function partsOf({ hand, king, progress }: BucketRules): Rule[] {
  return [hand, king, progress].filter((rule) => rule !== undefined);
}

export function namesOf(rules: BucketRules): string[] {
  return partsOf(rules).map(({ name }) => name);
}

/** Every way to choose among `stacks` stacks, the simplest first. */
export function rulesFor(stacks: number): BucketRules[] {
  const fits = (rules: BucketRules): boolean =>
    partsOf(rules).reduce((product, { buckets }) => product * buckets, 1) === stacks;
  return [...COMBINATIONS.filter(fits), ...(stacks === 9 ? NINE_BY_PROGRESS : [])].sort(
    (one, other) => partsOf(one).length - partsOf(other).length,
  );
}
