// Sums up one player's games. The result is plain data, which `tsubame report --json` prints as it is.
import { costOf, otherSide, rounded } from "../judge.ts";
import { SIDES } from "../report/wording.ts";
import type { Side } from "../types.ts";
import type { GameDigest, SideDigest } from "./digest.ts";
import type { GameFacts } from "./facts.ts";
import { PHASES } from "./phases.ts";
import type { Accuracy, Figures, GameMoment, Moment, Occurrences, Phase, PlayerReport } from "./types.ts";

/** For each position of a report's games. 100 games of 120 moves then take under 15 minutes on two cores. */
export const REPORT_NODES = 60_000;

const VERSION = 1;
const COSTLIEST_MOVES = 6;
const HABITS = 3;
const MAX_PERIODS = 24;
/** Of a date: its day, its month, its year. */
const PERIOD_LENGTHS = [10, 7, 4];

export interface PlayedGame {
  /** Where it is kept. */
  source: string;
  facts: GameFacts;
  /** The player's. */
  side: Side;
  digest: GameDigest;
}

const ownPart = ({ digest, side }: PlayedGame): SideDigest => digest.sides[side];
const total = <T>(items: readonly T[], of: (item: T) => number): number => items.reduce((sum, x) => sum + of(x), 0);

export function outcomeOf({ facts, side, digest }: { facts: GameFacts; side: Side; digest?: GameDigest | undefined }) {
  const result = facts.result ?? digest?.winner;
  return !result ? undefined : result === "draw" ? "draw" : result === side ? "win" : "loss";
}

export function accuracyIn(parts: readonly SideDigest[], phases: readonly Phase[] = PHASES): Accuracy {
  const movesOf = (part: SideDigest): number => total(phases, (phase) => part.phases[phase].moves);
  const sum = total(parts, (part) => total(phases, (phase) => part.phases[phase].sum));
  const moves = total(parts, movesOf);
  return { accuracy: moves > 0 ? rounded(sum / moves) : null, accuracyGames: parts.filter(movesOf).length };
}

function figuresOf(games: readonly PlayedGame[]): Figures {
  const count = (outcome: string): number => games.filter((game) => outcomeOf(game) === outcome).length;
  const [wins, losses, draws] = [count("win"), count("loss"), count("draw")];
  const finished = wins + losses + draws;
  const winRate = finished > 0 ? rounded((wins + draws / 2) / finished) : null;
  return { games: games.length, wins, losses, draws, winRate, ...accuracyIn(games.map(ownPart)) };
}

/** The largest group comes first. */
function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const groups = new Map<string, [Key, Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const name = JSON.stringify(key);
    if (!groups.has(name)) groups.set(name, [key, []]);
    groups.get(name)![1].push(item);
  }
  return [...groups.values()].sort(([, a], [, b]) => b.length - a.length);
}

function tabulate<Key extends object>(games: readonly PlayedGame[], keyOf: (game: PlayedGame) => Key) {
  return groupBy(games, keyOf).map(([key, group]) => ({ ...key, ...figuresOf(group) }));
}

function overTime(games: readonly PlayedGame[]): PlayerReport["overTime"] {
  const periodOf = ({ facts }: PlayedGame, length: number): string | null => facts.date?.slice(0, length) ?? null;
  const fits = (length: number): boolean => new Set(games.map((game) => periodOf(game, length))).size <= MAX_PERIODS;
  const length = PERIOD_LENGTHS.find(fits) ?? PERIOD_LENGTHS.at(-1)!;
  const rows = tabulate(games, (game) => ({ period: periodOf(game, length) }));
  return rows.sort((a, b) => ((a.period ?? "~") < (b.period ?? "~") ? -1 : 1));
}

function occurrences(games: readonly PlayedGame[], timesIn: (game: PlayedGame) => number): Occurrences {
  return { times: total(games, timesIn), inGames: games.filter(timesIn).length, ofGames: games.length };
}

function momentsOf(games: readonly PlayedGame[], pick: (part: SideDigest) => Moment[]): GameMoment[] {
  return games.flatMap((game) => {
    const { source, side, facts } = game;
    const where = { source, opponent: facts.players[otherSide(side)], date: facts.date };
    return pick(ownPart(game)).map((moment) => ({ ...moment, ...where }));
  });
}

export function reportOn(player: string, games: readonly PlayedGame[]): PlayerReport {
  const parts = games.map(ownPart);
  const strays = momentsOf(games, ({ stray }) => (stray ? [stray] : [])).sort((a, b) => a.number - b.number);
  return {
    version: VERSION,
    player,
    overall: figuresOf(games),
    byColour: tabulate(games, ({ side }) => ({ side })).sort((a, b) => SIDES.indexOf(a.side) - SIDES.indexOf(b.side)),
    byOpening: tabulate(games, ({ digest: { strategy }, side }) => ({
      opening: strategy.opening,
      isOpponents: strategy.opening === strategy.rooks[otherSide(side)],
    })),
    byCastle: tabulate(games, ({ digest, side }) => ({ castle: digest.strategy.castles[side] })),
    byPhase: PHASES.map((phase) => ({
      phase,
      moves: total(parts, ({ phases }) => phases[phase].moves),
      ...accuracyIn(parts, [phase]),
    })),
    overTime: overTime(games),
    missedMates: occurrences(games, (game) => ownPart(game).missedMates),
    suddenDeaths: occurrences(games, (game) => ownPart(game).suddenDeaths),
    winsLost: occurrences(
      games.filter((game) => ownPart(game).wasWinning && outcomeOf(game)),
      (game) => Number(outcomeOf(game) === "loss"),
    ),
    stray: {
      move: strays[(strays.length - 1) >> 1]?.number ?? null,
      inGames: strays.length,
      ofGames: games.filter(({ digest }) => digest.hasOpening).length,
    },
    habits: groupBy(strays, ({ sfen, move }) => [sfen, move])
      .filter(([, same]) => same.length > 1)
      .slice(0, HABITS)
      .map(([, same]) => ({ ...same.at(-1)!, games: same.length })),
    costliest: momentsOf(games, ({ costliest }) => costliest)
      .sort((a, b) => costOf(b) - costOf(a))
      .slice(0, COSTLIEST_MOVES),
  };
}
