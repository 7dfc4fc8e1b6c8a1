// Weaker play. It thinks of only some moves, looks a little way ahead, and chooses as if it had misjudged them.
// Habits tilt the choice, so that its errors are moves that a person might make.
import { pickWeighted, type Random } from "../../base/random.ts";
import { seenBy } from "../../shogi/formations/pattern.ts";
import { isDrop, isPromotion, type Move, originOf, targetOf } from "../../shogi/move.ts";
import { GOLD, KING, LANCE, ROOK, SILVER, typeOf } from "../../shogi/pieces.ts";
import { isMateScore, pliesToMate, type Score } from "../../shogi/score.ts";
import type { Board } from "../../wasm/board.ts";
import type { SearchLine } from "../../wasm/searcher.ts";
import { type Glance, LAST_PLANNED_PLY } from "./follow-plan.ts";
import type { Skill } from "./skill.ts";

/** The logarithm of how much likelier a kind of move is than its score alone would make it. */
const HABITS = {
  recapture: 3,
  capture: 1,
  promotion: 0.5,
  retreat: -0.7,
  idleLance: -2,
  leavingPost: -2,
  idleKing: -3,
};
const FEWEST_MOVES = 4;
/** A gold or silver this near to its king is part of the castle. */
const CASTLE_REACH = 2;

const rankOf = (square: number): number => square % 9;
const fileOf = (square: number): number => Math.floor(square / 9);

function habitOf(board: Board, move: Move, lastTarget: number | undefined): number {
  const [from, to] = [originOf(move), targetOf(move)];
  if (board.pieceOn(to)) return !board.exchangeGains(move) ? 0 : to === lastTarget ? HABITS.recapture : HABITS.capture;
  if (isDrop(move) || board.inCheck) return 0;
  if (isPromotion(move)) return HABITS.promotion;
  const { side } = board;
  const type = typeOf(board.pieceOn(from));
  const king = board.kingSquare(side) ?? Infinity;
  const isNearKing =
    Math.max(Math.abs(fileOf(from) - fileOf(king)), Math.abs(rankOf(from) - rankOf(king))) <= CASTLE_REACH;
  const isEarly = board.ply <= LAST_PLANNED_PLY;
  if (type === KING) return isEarly ? HABITS.idleKing : HABITS.retreat;
  if (type === LANCE) return HABITS.idleLance;
  if ((type === GOLD || type === SILVER) && isNearKing) return HABITS.leavingPost;
  if (type === ROOK && isEarly && fileOf(from) !== fileOf(to)) return HABITS.leavingPost;
  return rankOf(seenBy(side, to)) > rankOf(seenBy(side, from)) ? HABITS.retreat : 0;
}

export function matesInOne(board: Board, legal: Move[]): Move[] {
  return legal.filter((move) => {
    const mates = board.push(move).inCheck && !board.hasLegalMove();
    board.pop();
    return mates;
  });
}

/** A mate beyond its sight looks like any other promising or doubtful move. */
function scoresAsSeen(lines: readonly SearchLine[], { mateSight, temperature }: Skill): Score[] {
  const ordinary = lines.find(({ score }) => !isMateScore(score))?.score;
  return lines.map(({ score }) => {
    const isHidden = ordinary !== undefined && isMateScore(score) && Math.abs(pliesToMate(score)) > mateSight;
    return isHidden ? ordinary + (score > 0 ? 1 : -2) * temperature : score;
  });
}

/** `lines` are best first, and `habits` go with them. */
export function chooseWithSkill(
  lines: readonly SearchLine[],
  habits: number[],
  skill: Skill,
  random: Random,
): SearchLine | undefined {
  const scores = scoresAsSeen(lines, skill);
  // A mate that it sees is played the shortest way, or it might never end.
  if (isMateScore(scores[0] ?? 0)) return lines[0];
  const best = Math.max(...scores);
  return lines[
    pickWeighted(
      scores.map((score, index) => Math.exp((score - best) / skill.temperature + habits[index]!)),
      random,
    )
  ];
}

export interface WeakRequest {
  board: Board;
  legal: Move[];
  skill: Skill;
  /** How many lines the caller shows. */
  lineCount: number;
  glance: Glance;
  random: Random;
}

/** The line to play comes first. */
export async function weakLines({
  board,
  legal,
  skill,
  lineCount,
  glance,
  random,
}: WeakRequest): Promise<SearchLine[]> {
  const lastMove = board.moves.at(-1);
  const habits = new Map(legal.map((move) => [move, habitOf(board, move, lastMove && targetOf(lastMove))]));
  const attention = board.inCheck ? 1 : Math.max(skill.attention, Math.max(FEWEST_MOVES, lineCount) / legal.length);
  const noticed = legal.filter((move) => random() < attention * Math.exp(Math.max(0, habits.get(move)!)));
  const [depth, candidates] = [skill.depth, skill.candidates].map((value) => Math.floor(value + random())) as [
    number,
    number,
  ];
  const lines = await glance(noticed.length > 0 ? noticed : legal, depth, Math.max(candidates, lineCount));
  const considered = lines.slice(0, candidates);
  const chosen = chooseWithSkill(
    considered,
    considered.map(({ moves }) => habits.get(moves[0]!)!),
    skill,
    random,
  );
  return chosen ? [chosen, ...lines.filter((line) => line !== chosen)] : lines;
}
