// Turns a proof into best play. Each position of the line is searched for a mate two plies sooner: the one that has had
// the fewest nodes first, and among those the last. So a hard question near the start cannot keep the rest waiting.
import type { Move } from "../../shogi/move.ts";
import type { MateRules, Prover } from "./prover.ts";
import { type Step, traceProof } from "./trace.ts";

export interface MateLine {
  moves: Move[];
  /** Whether it is proven that no mate is shorter and no defence longer. */
  isShortest: boolean;
  /** The index of the move from which on that is proven. */
  provenFrom: number;
}

interface Attempts {
  /** For the next one. */
  nodes: number;
  /** The mate is proven to take this many. */
  leastPlies: number;
}

const FIRST_NODES = 1000;
const GROWTH = 3;

export class BestPlay {
  private steps: Step[] = [];

  private constructor(
    private readonly prover: Prover,
    private readonly rules: MateRules,
    /** The moves that lead to the start of the line. */
    private readonly lead: Move[],
    private readonly attempts: Map<bigint, Attempts>,
  ) {}

  /** From the end of the prover's line. Undefined if no mate within `plies` is found. */
  static async trace(
    prover: Prover,
    rules: MateRules,
    plies: number,
    attempts = new Map<bigint, Attempts>(),
  ): Promise<BestPlay | undefined> {
    const play = new BestPlay(prover, rules, prover.path, attempts);
    return (await play.retrace(0, plies)) ? play : undefined;
  }

  /** No defence lasts longer. */
  get plies(): number {
    return this.steps[0]?.plies ?? 0;
  }

  get line(): MateLine {
    const { steps } = this;
    const provenFrom =
      1 +
      steps.findLastIndex((step, index) => this.isOpen(index) || step.pliesAfter !== (steps[index + 1]?.plies ?? 0));
    return { moves: steps.map((step) => step.move), isShortest: provenFrom === 0, provenFrom };
  }

  /** Goes on until the line is proven or the prover stops. Returns whether nothing is left to try. */
  async improve(): Promise<boolean> {
    const { prover, rules } = this;
    for (let index = this.nextOpen(); index >= 0;) {
      if (prover.isStopped) return false;
      const { move, plies, mayBeFutile } = this.steps[index]!;
      const attempts = this.attemptsAt(index);
      this.goTo(index);
      const end = prover.nodes + attempts.nodes;
      const outcome = await prover.within(attempts.nodes, async () =>
        mayBeFutile ? prover.searchDefence(move, plies - 2, rules) : (await prover.search(plies - 2, rules)).outcome,
      );
      if (outcome === "mate") {
        const before = this.steps;
        if (!(await this.retrace(index, mayBeFutile ? plies : plies - 2))) return false;
        // Another defence now seems the longest, most likely because its proof is the roughest.
        const fork = this.steps.findIndex((step, at) => step.key !== before[at]?.key);
        if (fork >= 0 && this.isOpen(fork) && this.attemptsAt(fork).nodes <= attempts.nodes) {
          index = fork;
          continue;
        }
      } else if (outcome !== "unknown") attempts.leastPlies = plies;
      else if (prover.nodes >= end) attempts.nodes *= GROWTH;
      else return false;
      index = this.nextOpen();
    }
    return true;
  }

  /** Chooses among the lines that count the same, until the prover stops. */
  async breakTies(): Promise<void> {
    await this.avoidInterpositions();
    await this.spendSparePieces();
  }

  /** A line shows an interposition that is not futile, and so may be longer than it counts. Another check may not be. */
  private async avoidInterpositions(): Promise<void> {
    const { prover } = this;
    for (let index = this.steps.length - 1; index >= 0; index--) {
      const step = this.steps[index]!;
      if (!this.attacksAt(index) || this.steps.length - index <= step.plies) continue;
      this.goTo(index);
      for (const move of prover.moves().filter((other) => other !== step.move)) {
        const rest = await this.playAfter(index, move);
        if (rest && index + 1 + rest.steps.length < this.steps.length) this.replaceFrom(index, { ...step, move }, rest);
      }
    }
  }

  /** Best play after `move`, if it lasts just as long as after the line's move. */
  private async playAfter(index: number, move: Move): Promise<BestPlay | undefined> {
    const plies = this.steps[index]!.plies - 1;
    this.goTo(index);
    this.prover.push(move);
    const rest = await BestPlay.trace(this.prover, this.rules, plies, this.attempts);
    if (!(await rest?.improve()) || rest?.plies !== plies) return undefined;
    await rest.breakTies();
    return rest;
  }

  private replaceFrom(index: number, step: Step, rest: BestPlay): void {
    this.steps = [...this.steps.slice(0, index), { ...step, pliesAfter: rest.plies }, ...rest.steps];
  }

  /** Among equally long defences, prefers those that leave the attacker fewer pieces in hand. */
  private async spendSparePieces(): Promise<void> {
    const { prover, rules } = this;
    let spare = this.spare();
    for (let index = this.steps.length - 1; index >= 0 && spare > 0; index--) {
      if (this.attacksAt(index)) continue;
      const step = this.steps[index]!;
      this.goTo(index);
      for (const move of prover.moves().filter((other) => other !== step.move)) {
        if (spare === 0 || prover.isStopped) return;
        this.goTo(index);
        if ((await prover.searchDefence(move, step.plies - 2, rules)) !== "longer") continue;
        const mayBeFutile = prover.mayBeFutile(move, rules);
        const rest = await this.playAfter(index, move);
        if (!rest || rest.spare() >= spare) continue;
        spare = rest.spare();
        this.replaceFrom(index, { ...step, move, mayBeFutile }, rest);
        this.attemptsAt(index).leastPlies = step.plies;
      }
    }
  }

  private spare(): number {
    this.goTo(this.steps.length);
    return this.prover.held;
  }

  private async retrace(index: number, plies: number): Promise<boolean> {
    this.goTo(index);
    const steps = await traceProof(this.prover, this.rules, this.steps.slice(0, index), plies);
    this.steps = steps ?? this.steps;
    return steps !== undefined;
  }

  private goTo(index: number): void {
    this.prover.goTo([...this.lead, ...this.steps.slice(0, index).map((step) => step.move)]);
  }

  private attacksAt(index: number): boolean {
    return this.prover.attacksAt(this.lead.length + index);
  }

  private attemptsAt(index: number): Attempts {
    const { key, move, mayBeFutile } = this.steps[index]!;
    const question = mayBeFutile ? key ^ BigInt(move) : key;
    if (!this.attempts.has(question)) this.attempts.set(question, { nodes: FIRST_NODES, leastPlies: 1 });
    return this.attempts.get(question)!;
  }

  /** A defence that counts in any case is the longest if the mate after it is the shortest. */
  private isOpen(index: number): boolean {
    const { plies, mayBeFutile } = this.steps[index]!;
    return (mayBeFutile || this.attacksAt(index)) && this.attemptsAt(index).leastPlies < plies;
  }

  private nextOpen(): number {
    let [next, fewest] = [-1, Infinity];
    for (let index = this.steps.length - 1; index >= 0; index--) {
      const nodes = this.isOpen(index) ? this.attemptsAt(index).nodes : Infinity;
      if (nodes < fewest) [next, fewest] = [index, nodes];
    }
    return next;
  }
}

const SIDE_LINE_NODES = 20_000;

/** A mate within `plies` from the end of the prover's line, with a little work on making it best play. */
export async function sideLine(prover: Prover, rules: MateRules, plies: number): Promise<Move[] | undefined> {
  const play = await BestPlay.trace(prover, rules, plies);
  await prover.within(SIDE_LINE_NODES, async () => (await play?.improve()) && play!.breakTies());
  return play?.line.moves;
}
