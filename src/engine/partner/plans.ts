// How each strategy is built up. Plans are written as Black plays them, and hold for White turned round.
//
// `|` parts the stages, and the moves of one stage come in any order. `P77-76` moves a pawn from 7七 to 7六, and
// `S79x88` is played only if it captures. `P*87` is a drop.
// `:P25` asks that the opponent has a pawn on what is 2五 to them. A move with `!` makes the strategy, so it is
// worth a larger concession, and later stages wait for it.
import { type Pattern, parsePattern } from "../../shogi/formations/pattern.ts";
import type { PieceType, Square } from "../../shogi/pieces.ts";
import { RANGING_STRATEGIES, STATIC_STRATEGIES, type StrategyName } from "../../shogi/strategies.ts";

export interface Step {
  type: PieceType;
  /** Undefined for a drop. */
  from: Square | undefined;
  to: Square;
  /** Of the opponent's pieces. */
  condition: Pattern;
  isCapture: boolean;
  isEssential: boolean;
}

export type Plan = Step[][];

/** Every plan begins with the usual answers to a trade of bishops, or of the other rook's pawn. */
const ANSWERS = "S79x88 P87x86 P*87:R24 | ";
const KING_TO_THE_RIGHT = "K59-48 K48-38 K38-28 K48-39 K39-28";
const MINO = `${KING_TO_THE_RIGHT} | S39-38 | G69-58 P17-16 | P47-46 | G58-47 P37-36`;
const ANAGUMA = `${KING_TO_THE_RIGHT} | L19-18 K28-19 | S39-28 | G49-39 G69-58 | G58-48`;
/** The bishop guards the head of the file as soon as the other rook's pawn comes up it. */
const ranging = (start: string, development: string, castles = [MINO, MINO, ANAGUMA]): string[] =>
  castles.map((castle) => `B88-77:P25 | ${start} | ${castle} | ${development}`);

const TRADE_BISHOPS = "B88-22:B88! B88-33:B77!";
const SILVER_TO_77 = "S79-68 S79-88 | S68-77 S88-77 S86-77";
/** With both bishops' ways open, the silver may step up only once the pawn has closed one. */
const YAGURA_START = "G69-78:P25 | P77-76! | S79-68! S68-77! S88-77! S86-77 P67-66:P76";
const TRADE_ROOK_PAWN = "P25-24 R28-24:P86";

const TEXTS: Record<(typeof STATIC_STRATEGIES | typeof RANGING_STRATEGIES)[number], string[]> = {
  Yagura: [
    `${YAGURA_START} | G69-78! P27-26 | K59-69! S39-48 G49-58 | P67-66 P57-56 | G58-67 B88-79 | B79-68 P37-36 | K69-79 K79-88 S48-37 P26-25`,
    `${YAGURA_START} | G69-78! P27-26 | K59-69! P26-25 S39-48 | P37-36 G49-58 P57-56 | S48-37 B88-79 | S37-46 P67-66 G58-67`,
  ],
  BishopExchange: [
    `G69-78:P25 | P77-76! | ${TRADE_BISHOPS} | P27-26 G69-78 | ${SILVER_TO_77} P26-25 | K59-68 K68-79 | S39-38 | P47-46 S38-47 G49-58 | S47-56 P37-36 N29-37 P17-16 P97-96`,
    `G69-78:P25 | P77-76! | ${TRADE_BISHOPS} | P27-26 G69-78 | ${SILVER_TO_77} P26-25 | K59-69 S39-48 | K69-79 | P37-36 S48-37 G49-58 | S37-46 P97-96`,
  ],
  DoubleWing: [
    `P27-26! P26-25! | G69-78! | S39-38 K59-58 | ${TRADE_ROOK_PAWN} R24-26 | P77-76 P97-96 P17-16 | P37-36 N29-37 G49-48`,
    `P27-26! P26-25! | G69-78! | ${TRADE_ROOK_PAWN} R24-28 | S39-38 K59-58 | P47-46 P77-76 P97-96 | G49-48 | S38-47 P37-36 N29-37`,
  ],
  ClimbingSilver: [
    "P27-26! P26-25! | G69-78 | S39-38! S38-27! | K59-69 S79-68 S88-77 | S27-26! G49-58 | P77-76 | S26-15 P25-24",
    `P27-26! P77-76 | P26-25! G69-78 | S39-38! S38-27! | ${SILVER_TO_77} K59-69 | S27-26! | P17-16 G49-58 P37-36 | P36-35 S26-35`,
  ],
  FourthFileRook: ranging("P77-76 | P67-66 R28-68! | S79-78", "S78-67 B88-77 P57-56 P97-96"),
  ThirdFileRook: [
    ...ranging("P77-76 | P67-66 | R28-78! | S79-68", "P57-56 S68-57 B88-77 P97-96"),
    `P77-76 | P76-75 P67-66 | R28-78! | R78-76 | ${MINO} | S79-68 S68-67 P97-96 B88-97 N89-77`,
  ],
  CentralRook: ranging("P77-76 P57-56 | R28-58!", "P56-55 S79-68 S68-57 G69-78 S57-56", [
    `${KING_TO_THE_RIGHT} | S39-38 P17-16`,
    `P56-55 | ${KING_TO_THE_RIGHT} | S39-38 P17-16`,
    `${KING_TO_THE_RIGHT} | L19-18 K28-19 | S39-28 | G49-39`,
  ]),
  OpposingRook: ranging("P77-76! | P67-66 | B88-77! S88-77! | R28-88! | S79-68", "S68-67 P57-56 P87-86"),
};

function parseStep(text: string): Step {
  const [, piece, from, to, condition] = /^([A-Z])(\d\d)?[-x*](\d\d)(?::(\w+))?!?$/.exec(text)!;
  const { type, squares } = parsePattern(`${piece}${to}/${from ?? to}`)[0]!;
  return {
    type,
    from: from ? squares[1] : undefined,
    to: squares[0]!,
    condition: condition ? parsePattern(condition) : [],
    isCapture: text.includes("x"),
    isEssential: text.endsWith("!"),
  };
}

const parsed = new Map<string, Plan>();

function parsePlan(text: string): Plan {
  if (!parsed.has(text))
    parsed.set(
      text,
      (ANSWERS + text).split(" | ").map((stage) => stage.split(" ").map(parseStep)),
    );
  return parsed.get(text)!;
}

/** The plans of each strategy that `name` allows. */
export function plansFor(name: StrategyName): Plan[][] {
  const isFree = name === "None" || name === "Random";
  const names = isFree
    ? [...STATIC_STRATEGIES, ...RANGING_STRATEGIES]
    : name === "StaticRook"
      ? STATIC_STRATEGIES
      : [name];
  return names.map((each) => TEXTS[each].map(parsePlan));
}
