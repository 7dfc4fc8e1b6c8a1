// The flags that say how games are played, shared by `match` and `tune`.
import type { InferredOptionTypes } from "yargs";
import { InputError } from "../../base/errors.ts";
import { type GameLine, MAX_GAME_PLIES } from "../../shogi/game-line.ts";
import { type Handicap, HANDICAPS } from "../../shogi/handicaps.ts";
import { ENTERING_KING_RULES } from "../../shogi/rules.ts";
import { START_SFEN } from "../../shogi/sfen.ts";
import { type EngineSpec, isTimed } from "../../tools/arena/engine-spec.ts";
import { type Conditions, MATCH_RULES } from "../../tools/arena/game.ts";
import { readOpenings, shuffleOpenings } from "../../tools/arena/openings.ts";
import { warn } from "../command.ts";
import { duration, oneOf, oneText, toggle, wholeNumber } from "./values.ts";

/** Openings for an SPRT without a limit. Most decide within twice as many games. */
const ENOUGH_FOR_A_TEST = 1000;

export const RUN_FLAGS = {
  concurrency: wholeNumber("--concurrency", "How many to run at once [default: as many as the cores allow]", 1, 1024),
  timeout: duration("--timeout", "How long to wait for readyok, or for a move limited by nodes or depth", { min: 1 }),
  json: toggle("Print JSON lines, with the result last"),
} as const;

export const GAME_FLAGS = {
  openings: oneText("`builtin`, or a file with a position on each line; each is played with both colours"),
  handicap: oneOf("Start from a handicap", Object.keys(HANDICAPS) as Handicap[]),
  seed: { ...wholeNumber("--seed", "Decides the order of the openings", 0), default: 1 },
  "max-moves": {
    ...wholeNumber("--max-moves", "A game is drawn after this ply; 0 for no limit", 0, MAX_GAME_PLIES),
    default: MATCH_RULES.maxMoves,
  },
  "entering-king": { ...oneOf("The rule for declarations", ENTERING_KING_RULES), default: MATCH_RULES.enteringKing },
  "win-score": wholeNumber("--win-score", "Adjudicate a win when both engines see this many centipawns"),
  "win-moves": { ...wholeNumber("--win-moves", "for this many moves each"), default: 3 },
  "draw-score": wholeNumber("--draw-score", "Adjudicate a draw when both engines see no more than this", 0),
  "draw-moves": { ...wholeNumber("--draw-moves", "for this many moves each"), default: 10 },
  "draw-ply": { ...wholeNumber("--draw-ply", "from this ply on"), default: 120 },
  "time-margin": duration("--time-margin", "How far a move may run over [default: 50ms; 2s with --movetime]"),
} as const;

type GameArgs = InferredOptionTypes<typeof GAME_FLAGS & typeof RUN_FLAGS>;

export function conditionsOf(args: GameArgs): Conditions {
  const { "win-score": win, "draw-score": draw } = args;
  return {
    rules: { enteringKing: args["entering-king"], maxMoves: args["max-moves"] },
    adjudication: {
      ...(win !== undefined && { win: { score: win, moves: args["win-moves"] } }),
      ...(draw !== undefined && { draw: { score: draw, moves: args["draw-moves"], fromPly: args["draw-ply"] } }),
    },
    timeMargin: args["time-margin"],
    timeout: args.timeout,
  };
}

export function openingsOf({ openings, handicap, seed }: GameArgs, { rules }: Conditions): GameLine[] {
  if (openings === undefined) return [{ sfen: handicap ? HANDICAPS[handicap] : START_SFEN, moves: [] }];
  if (handicap) throw new InputError("give --openings or --handicap, not both: an opening may itself have a handicap");
  return shuffleOpenings(readOpenings(openings, rules), seed);
}

export function warnOfRepeats(engines: EngineSpec[], games: number, openings: GameLine[]): void {
  const hasEnough = Number.isFinite(games) ? games <= 2 * openings.length : openings.length >= ENOUGH_FOR_A_TEST;
  if (hasEnough || engines.some(({ limits }) => isTimed(limits))) return;
  const advice = openings.length === 1 ? "Give --openings builtin" : "`tsubame openings` makes more";
  warn(
    `Warning: after ${2 * openings.length} games the openings repeat. At fixed nodes or depth most engines then ` +
      `repeat their games too, and the statistics overstate the evidence. ${advice}.`,
  );
}
