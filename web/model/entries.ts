// What the list and the report know of each stored game without reading its moves.
import { legalLine, headersOf, mainNodes } from "../../src/records/game.ts";
import { assembleAnalysis } from "../../src/review/analyze-game.ts";
import { digestOf, type GameDigest } from "../../src/review/player/digest.ts";
import { countNames, factsOf, type GameFacts, identityOfGame, sideOf } from "../../src/review/player/facts.ts";
import type { PlayedGame } from "../../src/review/player/report.ts";
import type { Side } from "../../src/review/types.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import type { Game, Outcome } from "./mode.ts";
import { revisionOf, type Snapshot, type Study, takeSnapshot } from "./snapshot.ts";
import { reviewedPart } from "./stored-analysis.ts";

const SEARCHED_LETTERS = 400;

export interface Entry {
  id: string;
  revision: string;
  /** Its players, day and main line. */
  identity: string;
  /** When it was last saved, in milliseconds. */
  savedAt: number;
  facts: GameFacts;
  moveCount: number;
  /** The values of its headers, for searching. */
  headers: string;
  /** The user's side, in a game that was played here from its start. */
  human?: Side | undefined;
  /** For a finished game that says something about the user's level. */
  rated?: { step: number; outcome: Outcome; endedAt: number } | undefined;
  /** Whether it is to be analysed in the background. */
  isQueued: boolean;
  digest?: GameDigest | undefined;
  /** The sides whose mistakes have been made into problems. */
  mined: Side[];
}

/** A record as it goes into storage. */
export interface Filed {
  snapshot: Snapshot;
  entry: Omit<Entry, "id">;
}

function ratingOf({ step, outcome, endedAt = 0, wasHelped, start }: Game): Entry["rated"] {
  const counts = start.sfen === START_SFEN && (outcome === "loss" || !wasHelped);
  return outcome && counts ? { step, outcome, endedAt } : undefined;
}

export function fileStudy(study: Study, snapshot = takeSnapshot(study)): Filed {
  const { record, game } = study;
  const [line, facts] = [legalLine(record), factsOf(record)];
  const evaluations = reviewedPart(mainNodes(record)).slice(0, line.moves.length + 1);
  const isReviewed = line.moves.length > 0 && evaluations.length > line.moves.length;
  const own = game?.start === record.first ? game : undefined;
  return {
    snapshot,
    entry: {
      revision: revisionOf(snapshot),
      identity: identityOfGame(facts, line),
      savedAt: Date.now(),
      facts,
      moveCount: line.moves.length,
      headers: headersOf(study)
        .map(([, value]) => value)
        .join(" ")
        .slice(0, SEARCHED_LETTERS),
      human: own?.human,
      isQueued: own?.outcome !== undefined,
      rated: own && ratingOf(own),
      digest: isReviewed ? digestOf(line, assembleAnalysis(line, evaluations)) : undefined,
      mined: [],
    },
  };
}

export function ownSide({ human, facts }: Entry, player: string | undefined): Side | undefined {
  return human ?? (player === undefined ? undefined : sideOf(facts, player));
}

/** Games that were played here are the user's under any name, so theirs do not count. */
export function namesIn(entries: readonly Entry[]): { name: string; games: number }[] {
  return countNames(entries.filter(({ human }) => !human).map(({ facts }) => facts));
}

export function awaitsAnalysis({ isQueued, digest, moveCount }: Entry): boolean {
  return isQueued && !digest && moveCount > 0;
}

/** The player's analysed games, each once. `source` is its id. */
export function playedGames(entries: readonly Entry[], player: string | undefined): PlayedGame[] {
  const games = new Map<string, PlayedGame>();
  for (const entry of entries) {
    const { id, identity, facts, digest } = entry;
    const side = ownSide(entry, player);
    if (side && digest) games.set(identity, { source: id, facts, side, digest });
  }
  return [...games.values()];
}
