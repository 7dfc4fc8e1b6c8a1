// CSA and JKF name the side that broke a rule. tsshogi turned its reading of that round in 2.3.2, so it is not asked.
import {
  Color,
  getCSASpecialMoveName,
  getSpecialMoveByName,
  reverseColor,
  specialMove,
  type SpecialMove,
  SpecialMoveType,
} from "tsshogi";

const FOUL_BY = { [Color.BLACK]: "+ILLEGAL_ACTION", [Color.WHITE]: "-ILLEGAL_ACTION" };

/** `name` is CSA's, without its `%`. */
export function endingNamed(name: string, toMove: Color): SpecialMove {
  if (!Object.values(FOUL_BY).includes(name)) return getSpecialMoveByName(name, toMove);
  return specialMove(name === FOUL_BY[toMove] ? SpecialMoveType.FOUL_LOSE : SpecialMoveType.FOUL_WIN);
}

export function nameOfEnding(ending: SpecialMove, toMove: Color): string | undefined {
  return ending.type === SpecialMoveType.FOUL_WIN
    ? FOUL_BY[reverseColor(toMove)]
    : getCSASpecialMoveName(ending, toMove);
}

/** The words that ShogiHome puts after the moves of a USI line. */
export const USI_ENDINGS = new Map([
  ["resign", SpecialMoveType.RESIGN],
  ["win", SpecialMoveType.ENTERING_OF_KING],
  ["rep_draw", SpecialMoveType.REPETITION_DRAW],
  ["draw", SpecialMoveType.DRAW],
  ["timeout", SpecialMoveType.TIMEOUT],
  ["break", SpecialMoveType.INTERRUPT],
]);
