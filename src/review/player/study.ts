// Analyses those of a player's games that have not been analysed before.
import { parseGameLine } from "../../shogi/game-line.ts";
import { analyzeGame } from "../analyze-game.ts";
import type { ReviewEngine, Side } from "../types.ts";
import { digestOf, type GameDigest } from "./digest.ts";
import { candidatesOf, confirmProblem } from "./problems.ts";
import type { PlayedGame } from "./report.ts";
import type { ListedGame } from "./selection.ts";
import type { Problem } from "./types.ts";

/** It is part of the name under which findings are kept, so releases that differ never read each other's. */
export const FINDINGS_VERSION = 1;

export interface Findings {
  digest: GameDigest;
  candidates: Record<Side, Problem[]>;
  /** The candidates that held, once they have been tried. */
  problems: Partial<Record<Side, Problem[]>>;
}

/** Keeps findings by their game's moves. */
export interface Shelf {
  read(line: string): Findings | undefined | Promise<Findings | undefined>;
  write(line: string, findings: Findings): unknown;
}

export interface Study {
  shelf: Shelf;
  engine: ReviewEngine;
  /** The same, but its mates are the shortest. Absent if no problems are wanted. */
  problemEngine?: ReviewEngine | undefined;
  nodes: number;
  threads: number;
  /** Gets 0 first. */
  onProgress(gamesDone: number): void;
  signal?: AbortSignal | undefined;
}

export interface StudiedGame extends PlayedGame {
  problems: Problem[];
  /** How many candidates did not hold. */
  dropped: number;
}

/** While one game waits for its last searches, the other keeps the threads busy. */
const GAMES_AT_ONCE = 2;

async function analyze(text: string, { engine, nodes, threads, signal }: Study): Promise<Findings> {
  const line = parseGameLine(text);
  const analysis = await analyzeGame(line, engine.search, {
    nodes,
    solveMate: engine.solveMate,
    concurrency: threads,
    signal,
  });
  const candidates = { black: candidatesOf(line, analysis, "black"), white: candidatesOf(line, analysis, "white") };
  return { digest: digestOf(line, analysis), candidates, problems: {} };
}

async function studyGame({ line, ...game }: ListedGame & { side: Side }, study: Study): Promise<StudiedGame> {
  const { shelf, problemEngine: engine, nodes, signal } = study;
  let findings = await shelf.read(line);
  if (!findings) await shelf.write(line, (findings = await analyze(line, study)));
  const { digest, candidates, problems } = findings;
  if (!engine) return { ...game, digest, problems: [], dropped: 0 };
  const own = candidates[game.side];
  let kept = problems[game.side];
  if (!kept) {
    const tried = await Promise.all(own.map((candidate) => confirmProblem(candidate, { engine, nodes, signal })));
    kept = problems[game.side] = tried.filter((problem) => problem !== undefined);
    await shelf.write(line, findings);
  }
  return { ...game, digest, problems: kept, dropped: own.length - kept.length };
}

export async function studyGames(games: (ListedGame & { side: Side })[], study: Study): Promise<StudiedGame[]> {
  const studied: StudiedGame[] = [];
  const waiting = games.entries();
  let done = 0;
  async function lane(): Promise<void> {
    for (const [index, game] of waiting) {
      studied[index] = await studyGame(game, study);
      study.onProgress(++done);
    }
  }
  study.onProgress(0);
  await Promise.all(Array.from({ length: Math.min(GAMES_AT_ONCE, study.threads) }, lane));
  return studied;
}
