// Analyses those of a player's games that are not on the shelf yet.
import { ProgressLine } from "../../node/progress-line.ts";
import { analyzeGame } from "../../review/analyze-game.ts";
import { digestOf } from "../../review/player/digest.ts";
import { candidatesOf, confirmProblem, type Problem } from "../../review/player/problems.ts";
import type { PlayedGame } from "../../review/player/report.ts";
import type { ListedGame } from "../../review/player/selection.ts";
import type { ReviewEngine, Side } from "../../review/types.ts";
import type { Words } from "../../review/words/words.ts";
import { parseGameLine } from "../../shogi/game-line.ts";
import type { Findings, Shelf } from "./shelf.ts";

export interface Study {
  shelf: Shelf;
  engine: ReviewEngine;
  /** The same, but its mates are the shortest. Absent if no problems are wanted. */
  problemEngine?: ReviewEngine | undefined;
  nodes: number;
  threads: number;
  words: Words;
}

export interface StudiedGame extends PlayedGame {
  problems: Problem[];
  /** How many candidates did not hold. */
  dropped: number;
}

/** While one game waits for its last searches, the other keeps the threads busy. */
const GAMES_AT_ONCE = 2;

async function analyze(text: string, { engine, nodes, threads }: Study): Promise<Findings> {
  const line = parseGameLine(text);
  const analysis = await analyzeGame(line, engine.search, { nodes, solveMate: engine.solveMate, concurrency: threads });
  const candidates = { black: candidatesOf(line, analysis, "black"), white: candidatesOf(line, analysis, "white") };
  return { digest: digestOf(line, analysis), candidates, problems: {} };
}

async function studyGame({ line, ...game }: ListedGame & { side: Side }, study: Study): Promise<StudiedGame> {
  const { shelf, problemEngine: engine, nodes } = study;
  let findings = shelf.read(line);
  if (!findings) shelf.write(line, (findings = await analyze(line, study)));
  const { digest, candidates, problems } = findings;
  if (!engine) return { ...game, digest, problems: [], dropped: 0 };
  const own = candidates[game.side];
  let kept = problems[game.side];
  if (!kept) {
    const tried = await Promise.all(own.map((candidate) => confirmProblem(candidate, { engine, nodes })));
    kept = problems[game.side] = tried.filter((problem) => problem !== undefined);
    shelf.write(line, findings);
  }
  return { ...game, digest, problems: kept, dropped: own.length - kept.length };
}

export async function studyGames(games: (ListedGame & { side: Side })[], study: Study): Promise<StudiedGame[]> {
  const progress = new ProgressLine();
  const studied: StudiedGame[] = [];
  const waiting = games.entries();
  let done = 0;
  async function lane(): Promise<void> {
    for (const [index, game] of waiting) {
      progress.update(study.words.analysing(done, games.length));
      studied[index] = await studyGame(game, study);
      done++;
    }
  }
  await Promise.all(Array.from({ length: GAMES_AT_ONCE }, lane)).finally(() => progress.clear());
  return studied;
}
