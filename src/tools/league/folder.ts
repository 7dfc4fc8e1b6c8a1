// Where a league keeps its work. Each file is either whole or a journal, so what exists says how far it has come.
import { join } from "node:path";

export function leagueFiles(folder: string) {
  return {
    history: join(folder, "league.jsonl"),
    report: join(folder, "report.html"),
    book: join(folder, "book.db"),
    best: join(folder, "best.nnue"),
  };
}

export function generationFiles(folder: string, generation: number) {
  const own = join(folder, `generation-${generation}`);
  return {
    folder: own,
    games: join(own, "play.jsonl"),
    /** Written when play has ended. */
    positions: join(own, "positions.games"),
    /** Only while it trains. */
    training: join(own, "training"),
    checkpoint: join(own, "network.checkpoint"),
    lossPlot: join(own, "loss.svg"),
    /** Written when training has ended. */
    network: join(own, "network.nnue"),
    gauntlet: join(own, "gauntlet.jsonl"),
    pool: join(own, "pool.jsonl"),
    sweep: (threshold: number) => join(own, `sweep-${threshold}.jsonl`),
  };
}
