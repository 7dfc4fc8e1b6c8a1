// The little that a report needs of one analysed game, so that thousands fit in memory.
import { mainNodes, playLine } from "../../records/game.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { HANDICAPS } from "../../shogi/handicaps.ts";
import { START_SFEN } from "../../shogi/sfen.ts";
import { accuracyOf, chanceOf, costOf, rounded, WON } from "../judge.ts";
import type { GameAnalysis, MoveReview, Side, Strategy } from "../types.ts";
import { PHASES, phasesOf } from "./phases.ts";
import type { Moment, Phase } from "./types.ts";

/** The opening has gone wrong once the player's moves have lost this much between them. */
const STRAY_LOSS = 0.05;
/** Smaller losses are the noise of the search, and would add up to a fault in any opening. */
const NOISE = 0.02;
const ROOK_SWINGS = { black: /^2h[5-8]h$/, white: /^8b[2-5]b$/ };
const COSTLIEST_MOVES = 2;
const LINE_MOVES = 8;

export interface SideDigest {
  /** The undecided moves, and the sum of their accuracies. */
  phases: Record<Phase, { moves: number; sum: number }>;
  missedMates: number;
  suddenDeaths: number;
  /** Whether the side had a won position with the move. */
  wasWinning: boolean;
  /** Where it left good opening play. */
  stray: Moment | null;
  costliest: Moment[];
}

export interface GameDigest {
  strategy: Strategy;
  hasOpening: boolean;
  /** If the game is over on the board. */
  winner: Side | null;
  sides: Record<Side, SideDigest>;
}

/** `sfens` are the game's positions, from its start. */
export function momentOf(review: MoveReview, line: GameLine, sfens: readonly string[]): Moment {
  const { number, bestLine } = review;
  return {
    ...review,
    bestLine: bestLine.slice(0, LINE_MOVES),
    sfen: sfens[number - 1]!,
    previous: line.moves[number - 2],
  };
}

function firstStray(opening: MoveReview[]): MoveReview | undefined {
  let lost = 0;
  return opening.find(({ loss }) => (lost += loss >= NOISE ? loss : 0) >= STRAY_LOSS);
}

export function digestOf(line: GameLine, { moves, positions, summary, strategy }: GameAnalysis): GameDigest {
  const nodes = mainNodes(playLine(line));
  const sfens = nodes.map(({ sfen }) => sfen);
  const hasOpening = [START_SFEN, ...Object.values(HANDICAPS)].includes(sfens[0]!);
  const phases = phasesOf(nodes, positions, hasOpening);

  function digestSide(side: Side): SideDigest {
    const own = moves.filter((review) => review.side === side);
    const during = (phase: Phase): MoveReview[] => own.filter(({ number }) => phases[number - 1] === phase);
    const tallies = PHASES.map((phase) => {
      const accuracies = during(phase).flatMap((review) => accuracyOf(review) ?? []);
      return [phase, { moves: accuracies.length, sum: rounded(accuracies.reduce((sum, each) => sum + each, 0)) }];
    });
    // An engine scores any ranging rook lower, but that is a choice of style.
    const isSwing = ({ move }: MoveReview): boolean =>
      strategy.rooks[side] !== "static" && ROOK_SWINGS[side].test(move);
    const stray = firstStray(during("opening").filter((review) => !isSwing(review) || review.mark));
    return {
      phases: Object.fromEntries(tallies) as SideDigest["phases"],
      missedMates: summary[side].missedMates,
      suddenDeaths: summary[side].suddenDeaths,
      wasWinning: own.some(({ bestScore }) => chanceOf(side, bestScore) >= WON),
      stray: stray ? momentOf(stray, line, sfens) : null,
      costliest: own
        .filter(({ mark }) => mark)
        .sort((a, b) => costOf(b) - costOf(a))
        .slice(0, COSTLIEST_MOVES)
        .map((review) => momentOf(review, line, sfens)),
    };
  }

  const { score } = positions.at(-1)!;
  const winner = score.type === "mate" && score.plies === 0 ? score.winner : null;
  return { strategy, hasOpening, winner, sides: { black: digestSide("black"), white: digestSide("white") } };
}
