// Tries thresholds of the entering-king style with the best generation.
import type { Board } from "../../wasm/board.ts";
import { seededRandom } from "../../base/random.ts";
import { OPTIONS } from "../../engine/options.ts";
import { pointsOf } from "../arena/game.ts";
import type { MatchGame } from "../match/match.ts";
import type { Config } from "./config.ts";
import { generationFiles } from "./folder.ts";
import { type Host, playMatch } from "./matches.ts";
import { generationSpec, LEARNER, opponentSpecs } from "./players.ts";
import { ThompsonBook } from "./thompson-book.ts";

export interface SweepRow {
  threshold: number;
  games: number;
  /** With tries. These are the style's only wins. */
  declarations: number;
  /** Mates that it gave, which the style counts as losses, and games that the opponent gave up. */
  otherWins: number;
  draws: number;
  losses: number;
  /** The mean length of the games that it declared in; NaN if there were none. */
  plies: number;
}

function rowOf(threshold: number, games: MatchGame[]): SweepRow {
  const withPoints = (points: number): MatchGame[] => games.filter((game) => pointsOf(game, LEARNER) === points);
  const declared = withPoints(1).filter(({ reason }) => reason === "declaration" || reason === "try");
  return {
    threshold,
    games: games.length,
    declarations: declared.length,
    otherWins: withPoints(1).length - declared.length,
    draws: withPoints(0.5).length,
    losses: withPoints(0).length,
    plies: declared.reduce((sum, { opening, moves }) => sum + opening.moves.length + moves.length, 0) / declared.length,
  };
}

export async function sweep(config: Config, best: number, board: Board, host: Host): Promise<SweepRow[]> {
  const { thresholds, games, limits } = config.sweep;
  const candidates = [generationSpec(config, 0, limits), ...opponentSpecs(config, limits)];
  const opponent = candidates.find(({ name }) => name === config.sweep.opponent)!;
  const own = generationSpec(config, best, limits);
  // An empty book gives the same openings however far the league has come.
  const openings = new ThompsonBook(board, 0).drawDistinct(games / 2, seededRandom(config.seed));
  const rows: SweepRow[] = [];
  for (const threshold of thresholds) {
    const style = { [OPTIONS.enteringKingStyle.name]: "true", [OPTIONS.enteringKingThreshold.name]: String(threshold) };
    const learner = { ...own, name: LEARNER, options: { ...own.options, ...style } };
    // No adjudication: it would end every game before the declaration.
    const plan = { engines: [learner, opponent], games, openings, conditions: { rules: config.rules } };
    const path = generationFiles(config.folder, best).sweep(threshold);
    const row = rowOf(threshold, (await playMatch(path, `threshold ${threshold}`, plan, config, host)).games);
    const rest = `other wins ${row.otherWins}, draws ${row.draws}, losses ${row.losses}`;
    host.say(`threshold ${threshold}: declarations ${row.declarations}, ${rest}`);
    rows.push(row);
  }
  return rows;
}
