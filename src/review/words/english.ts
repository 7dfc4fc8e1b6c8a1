// The words of a review and of a report on a player.
import type { Mark, Term } from "../types.ts";

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const ENGLISH = {
  code: "en",
  /** The field of a mark's, an opening's or a castle's names. */
  key: "english" as "english" | "japanese",
  sides: { black: "Black", white: "White" },
  player: (name: string, side: string) => `${name} (${side})`,
  versus: " vs ",
  other: "Other",
  moveCount: (moves: number) => count(moves, "move"),
  moveNumber: (number: number) => `move ${number}`,
  gameCount: (games: number) => count(games, "game"),
  wrote: (path: string) => `Wrote ${path}`,

  endedBy: (ending: string) => `; ended by ${ending}`,
  illegalMove: (move: string) => `the illegal move ${move}`,
  opening: "Opening",
  castle: "Castle",
  moveColumns: ["No.", "Move", "Score", "Black wins", "Loss", "", "Best line in its place"],
  next: "next",
  declareWin: "declare a win",
  turningPoints: "Turning points",
  turningPoint: (move: string, side: string, mark: string, score: string, bestScore: string, better?: string) =>
    `${move} by ${side}: ${mark}, ${score} instead of ${bestScore}. Better was ${better || "to declare a win"}.`,
  moves: "Moves",
  bestMove: "Best move",
  averageLoss: "Average loss",
  accuracy: "Accuracy",
  counts: {
    inaccuracy: "Inaccuracies",
    mistake: "Mistakes",
    blunder: "Blunders",
    "missed-mate": "Missed mates",
    "sudden-death": "Sudden deaths",
  } satisfies Partial<Record<Mark | Term, string>>,
  evaluation: "Evaluation",
  graphLabel: "Black's win probability by move",
  isWinning: (side: string) => `${side} is winning`,
  players: "Players",
  lost: (side: string, loss: string) => `${side} lost ${loss} in win probability.`,
  played: "Played",
  best: "Best",
  noMarks: "No move was marked.",
  finalPosition: "Final position",
  gameOver: (score: string) => `${score}: the game is over.`,
  footer: "Analysed by Tsubame. Scores are hundredths of a pawn from Black's view; M7 is a mate in 7 plies.",

  reportOn: (name: string) => `Report on ${name}`,
  commonestName: (name: string, games: number) =>
    `No --player was given, so this is about the commonest name: ${name}, in ${count(games, "game")}.`,
  analysing: (done: number, games: number) => `Analysed ${done} of ${count(games, "game")}`,
  leftOut: (others: number, repeats: number) =>
    `Left out: ${count(others, "game")} of other players, and ${count(repeats, "repeated game")}.`,
  games: "Games",
  allGames: "All games",
  results: "W–L–D",
  winRate: "Win rate",
  accuracyGames: "(from games)",
  byColour: "By colour",
  byOpening: "By opening",
  byCastle: "By castle",
  byPhase: "By phase",
  overTime: "Over time",
  undated: "No date",
  against: (opening: string) => `Against ${opening.toLowerCase()}`,
  phases: { opening: "Opening", middlegame: "Middle game", endgame: "Endgame" },
  endings: "Finishing",
  times: "Times",
  inGames: "In games",
  ofGames: "Of games",
  winsLost: "Won positions that were lost",
  strays: "Leaving good opening play",
  straysAt: (move: number, strayed: number, games: number) =>
    `Usually at move ${move}: the median of the ${strayed} of ${count(games, "game")} in which the opening cost 5% or more.`,
  neverStrays: (games: number) => `In none of ${count(games, "game")} did the opening cost 5% or more.`,
  habits: "Opening moves that go wrong again and again",
  costliest: "Costliest moves",
  momentLine: (move: string, verdict: string, better: string) => `${move}: ${verdict}. Better was ${better}`,
  accuracyNote:
    "Accuracy runs from 0 to 100%, and leaves out moves in positions that were already decided. A draw counts as half a win.",
  trendLabel: "Accuracy and win rate over time",
  wroteProblems: (kept: number, dropped: number, folder: string) =>
    `Wrote ${count(kept, "problem")} to ${folder}. ${dropped} more did not hold under a longer search.`,
  findMate: (plies: number) => `Mate in ${plies}`,
  findBest: "Find the best move",
  inTheGame: "Played in the game",
};

export type Words = typeof ENGLISH;
