import { createHash } from "node:crypto";
import { InputError } from "../../base/errors.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { firstDifference, readJournal } from "../kit/journal.ts";
import { MATCH_FILE } from "./match-file.ts";
import { type MatchGame, pairOf } from "./match.ts";
import type { SprtPlan } from "./statistics.ts";
import { type MatchSummary, Tally } from "./tally.ts";

export interface PooledResults extends MatchSummary {
  /** Games left out because an earlier file has the same pair, move for move. They are no new evidence. */
  duplicates: number;
  /** Engines of one name that were set up differently. */
  warnings: string[];
}

function fingerprintOf({ black, white, opening, moves, winner }: MatchGame): string {
  return createHash("sha256")
    .update(JSON.stringify([black, white, opening.sfen, opening.moves, moves, winner]))
    .digest("base64");
}

/** Adds up match files. Engines are told apart by name, and the first engine is that of the first file. */
export function poolResults(paths: readonly string[], sprt?: SprtPlan): PooledResults {
  const files = paths.map((path) => ({ path, ...readJournal(path, MATCH_FILE) }));
  const engines = new Map<string, EngineSpec>();
  const warnings: string[] = [];
  for (const { path, settings } of files) {
    for (const engine of settings.engines) {
      if (!engines.has(engine.name)) engines.set(engine.name, engine);
      const difference = firstDifference(engines.get(engine.name), engine);
      if (difference) warnings.push(`${path}: ${engine.name} is counted as one engine, but its ${difference}`);
    }
  }
  if (sprt && engines.size > 2)
    throw new InputError(`an SPRT compares two engines, and the files have ${engines.size}`);
  const tally = new Tally([...engines.keys()], sprt);
  const seen = new Set<string>();
  let duplicates = 0;
  for (const [index, { entries }] of files.entries()) {
    const newPairs = new Set(entries.filter((game) => !seen.has(fingerprintOf(game))).map(pairOf));
    for (const game of entries) {
      if (newPairs.has(pairOf(game))) tally.add(game, `${index} ${pairOf(game)}`);
      else duplicates++;
      seen.add(fingerprintOf(game));
    }
  }
  return { ...tally.summary, duplicates, warnings };
}
