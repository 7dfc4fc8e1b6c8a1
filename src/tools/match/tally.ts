import { type GameRecord, isFault, pointsOf, type Reason } from "../arena/game.ts";
import {
  type EloEstimate,
  estimateElo,
  type NormalisedElo,
  normaliseElo,
  type Pentanomial,
  type SprtPlan,
  type SprtStatus,
  testSequentially,
} from "./statistics.ts";

type Counts = Partial<Record<Reason, number>>;

export interface GameCounts {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

/** The Elo figures come from complete pairs only. */
export interface Standing extends GameCounts, EloEstimate, NormalisedElo {
  name: string;
  asBlack: GameCounts;
  asWhite: GameCounts;
  pentanomial: Pentanomial;
  /** Its losses by its own fault. */
  faults: Counts;
}

/** At the top level, the first engine against all its opponents. */
export interface MatchSummary extends Standing {
  sprt?: SprtStatus;
  /** How all the games ended. */
  reasons: Counts;
  /** Each engine against all its opponents. */
  engines: Standing[];
  pairings: (Standing & { opponent: string })[];
}

export type Outcome = Pick<GameRecord, "black" | "white" | "winner" | "reason">;

const noGames = (): GameCounts => ({ games: 0, wins: 0, draws: 0, losses: 0 });

class Results {
  readonly pentanomial: Pentanomial = [0, 0, 0, 0, 0];
  private readonly counts = noGames();
  private readonly asBlack = noGames();
  private readonly asWhite = noGames();
  private readonly faults: Counts = {};

  constructor(private readonly name: string) {}

  add(game: Outcome, partner: Outcome | undefined): void {
    const points = pointsOf(game, this.name);
    for (const counts of [this.counts, game.black === this.name ? this.asBlack : this.asWhite]) {
      counts.games++;
      counts[points === 1 ? "wins" : points === 0 ? "losses" : "draws"]++;
    }
    if (points < 1 && isFault(game.reason)) this.faults[game.reason] = (this.faults[game.reason] ?? 0) + 1;
    if (partner) this.pentanomial[2 * (points + pointsOf(partner, this.name))]!++;
  }

  get standing(): Standing {
    const { name, counts, pentanomial, faults } = this;
    return {
      name,
      ...counts,
      ...estimateElo(pentanomial),
      ...normaliseElo(pentanomial),
      asBlack: { ...this.asBlack },
      asWhite: { ...this.asWhite },
      pentanomial: [...pentanomial],
      faults: { ...faults },
    };
  }
}

/** Running results. The SPRT is about the first engine, and its first decision stands whatever games come after. */
export class Tally {
  private readonly engines = new Map<string, Results>();
  private readonly pairings = new Map<string, { opponent: string; results: Results }>();
  private readonly unpaired = new Map<number | string, Outcome>();
  private readonly reasons: Counts = {};
  private readonly first: Results;
  private sprt: SprtStatus | undefined;
  /** The number of games added. */
  size = 0;

  /** `names` are all the engines, each with a name of its own. */
  constructor(
    private readonly names: readonly string[],
    sprt?: SprtPlan,
  ) {
    for (const name of names) this.engines.set(name, new Results(name));
    this.first = this.engines.get(names[0]!)!;
    this.sprt = sprt && testSequentially(this.first.pentanomial, sprt);
  }

  get isDecided(): boolean {
    return Boolean(this.sprt?.accepted);
  }

  /** `pair` is the same for the two games of one opening, and for no other. */
  add({ black, white, winner, reason }: Outcome, pair: number | string): void {
    const game = { black, white, winner, reason };
    const partner = this.unpaired.get(pair);
    if (!this.unpaired.delete(pair)) this.unpaired.set(pair, game);
    const [name, opponent] = this.names.filter((each) => each === black || each === white) as [string, string];
    const key = JSON.stringify([name, opponent]);
    if (!this.pairings.has(key)) this.pairings.set(key, { opponent, results: new Results(name) });
    for (const results of [this.engines.get(black)!, this.engines.get(white)!, this.pairings.get(key)!.results])
      results.add(game, partner);
    this.reasons[reason] = (this.reasons[reason] ?? 0) + 1;
    this.size++;
    if (partner && this.sprt && !this.isDecided) this.sprt = testSequentially(this.first.pentanomial, this.sprt);
  }

  /** The first engine's results so far. */
  get headline(): Standing & Pick<MatchSummary, "sprt"> {
    return { ...this.first.standing, ...(this.sprt && { sprt: this.sprt }) };
  }

  get summary(): MatchSummary {
    const order = (name: string): number => this.names.indexOf(name);
    return {
      ...this.headline,
      reasons: { ...this.reasons },
      engines: [...this.engines.values()].map((results) => results.standing),
      pairings: [...this.pairings.values()]
        .map(({ opponent, results }) => ({ opponent, ...results.standing }))
        .sort((a, b) => order(a.name) - order(b.name) || order(a.opponent) - order(b.opponent)),
    };
  }
}
