// How to tell from a game's first positions that one side has played a strategy.
import { castleIn } from "../../src/shogi/formations/castles.ts";
import { type RookStyle, rookStyleOf } from "../../src/shogi/formations/openings.ts";
import { matches, parsePattern } from "../../src/shogi/formations/pattern.ts";
import { BISHOP, type Color, COLORS } from "../../src/shogi/pieces.ts";
import type { Setup } from "../../src/shogi/setup.ts";
import type { StrategyName } from "../../src/shogi/strategies.ts";

type Sign = (positions: Setup[], color: Color) => boolean;

const rook =
  (style: RookStyle): Sign =>
  (positions, color) =>
    rookStyleOf(positions, color) === style;
const staticWith =
  (holds: (setup: Setup, color: Color) => boolean): Sign =>
  (positions, color) =>
    rook("static")(positions, color) && positions.some((setup) => holds(setup, color));
const shape = (text: string): Sign => staticWith((setup, color) => matches(setup, color, parsePattern(text)));

export const tradedBishops = staticWith(({ hands }) => COLORS.every((color) => hands[color][BISHOP]! > 0));

export const SIGNS: Partial<Record<StrategyName, Sign>> = {
  StaticRook: rook("static"),
  Yagura: staticWith((setup, color) => /yagura/.test(castleIn(setup, color) ?? "")),
  // An opponent who closes the bishop's way declines the trade, and then only the formation is left.
  BishopExchange: (positions, color) => tradedBishops(positions, color) || shape("R28 P25 S77 G78")(positions, color),
  // Its own half: the other wing is the opponent's to play.
  DoubleWing: shape("R28 P25 G78 P77 S79"),
  ClimbingSilver: shape("R24/25/27/28/29 S26"),
  FourthFileRook: rook("fourth-file"),
  ThirdFileRook: rook("third-file"),
  CentralRook: rook("central"),
  OpposingRook: rook("opposing"),
};
