// A generation's last step: it must beat its parent, and is then measured against the rest of the pool.
import { Board } from "../../wasm/board.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { seededRandom } from "../../base/random.ts";
import type { Rules } from "../../shogi/rules.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { readOpenings, shuffleOpenings } from "../arena/openings.ts";
import { estimateElo, type Pentanomial } from "../match/statistics.ts";
import { loadCore } from "../../node/platform.ts";
import type { Config } from "./config.ts";
import { generationFiles } from "./folder.ts";
import { bestOf, generationName, type PairedResults, type Verdict } from "./history.ts";
import { conditionsOf, type Host, playMatch } from "./matches.ts";
import { generationSpec, poolOf } from "./players.ts";
import type { ThompsonBook } from "./thompson-book.ts";

const SIGNIFICANCE = 0.99;

/** The match has a fixed length and is judged once, at its end: stopping at a lucky moment would void the 99%. */
export function isSignificantlyStronger(pentanomial: Pentanomial): boolean {
  return estimateElo(pentanomial).los >= SIGNIFICANCE;
}

/** The file's lines, one for each position that they lead to. */
export function readDistinctOpenings(path: string, rules: Rules): GameLine[] {
  const board = new Board(loadCore());
  return [...new Map(readOpenings(path, rules).map((line) => [board.setGame(line).key, line])).values()];
}

/** A different one for each pair of games: at fixed nodes a repeated opening would be a repeated game. */
function openingsOf(config: Config, generation: number, book: ThompsonBook): GameLine[] {
  const { openings, games, poolGames } = config.gauntlet;
  if (openings !== undefined)
    return shuffleOpenings(readDistinctOpenings(openings, config.rules), config.seed + generation);
  return book.drawDistinct(Math.max(games, poolGames) / 2, seededRandom(config.seed, generation, -1));
}

export async function runGauntlet(
  config: Config,
  history: Verdict[],
  book: ThompsonBook,
  host: Host,
): Promise<Pick<Verdict, "promoted" | "gauntlet">> {
  const generation = history.length + 1;
  const files = generationFiles(config.folder, generation);
  const { games, poolGames, limits } = config.gauntlet;
  const shared = { openings: openingsOf(config, generation, book), conditions: conditionsOf(config) };
  async function meet(path: string, opponents: EngineSpec[], games: number): Promise<PairedResults[]> {
    if (opponents.length === 0 || games === 0) return [];
    const plan = { ...shared, engines: [generationSpec(config, generation, limits), ...opponents], games };
    const { summary } = await playMatch(path, `${generationName(generation)}, gauntlet`, plan, config, host);
    return summary.pairings.map(({ opponent: name, wins, draws, losses, pentanomial }) => {
      return { name, wins, draws, losses, pentanomial };
    });
  }

  const parent = generationSpec(config, bestOf(history), limits);
  const decisive = await meet(files.gauntlet, [parent], games);
  if (!isSignificantlyStronger(decisive[0]!.pentanomial)) return { promoted: false, gauntlet: decisive };
  const others = poolOf(config, history, limits).filter(({ name }) => name !== parent.name);
  return { promoted: true, gauntlet: [...decisive, ...(await meet(files.pool, others, poolGames))] };
}
