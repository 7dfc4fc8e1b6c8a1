// Names a game's opening from its positions.
import { HANDICAPS } from "../handicaps.ts";
import { BISHOP, BLACK, type Color, COLORS, opponent, WHITE } from "../pieces.ts";
import type { Setup } from "../setup.ts";
import { formatSfen, START_SFEN } from "../sfen.ts";
import { matches, parsePattern, type Pattern } from "./pattern.ts";

export const OPENINGS = {
  yagura: { japanese: "矢倉", english: "Yagura" },
  "bishop-exchange": { japanese: "角換わり", english: "Bishop exchange" },
  "double-wing": { japanese: "相掛かり", english: "Double wing attack" },
  "side-pawn": { japanese: "横歩取り", english: "Side pawn capture" },
  gangi: { japanese: "雁木", english: "Gangi" },
  "right-fourth-file": { japanese: "右四間飛車", english: "Right fourth-file rook" },
  central: { japanese: "中飛車", english: "Central rook" },
  "fourth-file": { japanese: "四間飛車", english: "Fourth-file rook" },
  "third-file": { japanese: "三間飛車", english: "Third-file rook" },
  opposing: { japanese: "向かい飛車", english: "Opposing rook" },
  "double-ranging": { japanese: "相振り飛車", english: "Double ranging rook" },
  handicap: { japanese: "駒落ち", english: "Handicap" },
  other: { japanese: "その他", english: "Other" },
};

export type Opening = keyof typeof OPENINGS;

export const RANGING_ROOKS = {
  central: parsePattern("R58"),
  "fourth-file": parsePattern("R68"),
  "third-file": parsePattern("R78"),
  opposing: parsePattern("R88"),
};

export type RookStyle = keyof typeof RANGING_ROOKS | "static";

const OPENING_PLIES = 36;
/** A rook that swings this early ranges, wherever the king goes. */
const EARLY_PLIES = 12;
/** A later one may only be joining an attack, unless the opening ends with one of these. */
const RANGING_KINGS = ["K49/48/39/38/29/28/27/19/18 P27/26", "K39/38/29/28/27/19/18", "K59 P27"].map(parsePattern);
/** Later, a swing of the rook, a capture of the side pawn or a trade of bishops is part of the fight. */
const TRADING_PLIES = 24;

/** One side has `own`, while the other has `other`. */
interface Sign {
  own: Pattern;
  other?: Pattern;
}

const sign = (own: string, other?: string): Sign => ({
  own: parsePattern(own),
  ...(other && { other: parsePattern(other) }),
});

/** The rook stands where the pawn was that opened the other bishop's way. */
const SIDE_PAWN_TAKEN = [sign("R34 G78", "G78")];
const ROOK_PAWN_TRADED = [sign("R24 G78", "G78 P25/26"), sign("R24 G78", "G78 R22/23/24/25/26")];
const DOUBLE_WING_START = [sign("P25 G78 S79 P77", "P25 G78 S79 P77")];
/** Of two static rooks that have kept their bishops: the first of these to appear. */
const SLOW_OPENINGS: [Opening, Sign[]][] = [
  ["yagura", [sign("S77 G78/67/58"), sign("S77 B79")]],
  ["gangi", [sign("S67 G78 P66")]],
];
const RIGHT_FOURTH_FILE = [sign("R48 P46/45")];

/** Infinity if it never holds. */
function firstPly(positions: readonly Setup[], holds: (setup: Setup) => boolean): number {
  const ply = positions.findIndex(holds);
  return ply < 0 ? Infinity : ply;
}

function firstSign(positions: readonly Setup[], signs: Sign[]): number {
  const shows = (setup: Setup, color: Color): boolean =>
    signs.some(({ own, other = [] }) => matches(setup, color, own) && matches(setup, opponent(color), other));
  return firstPly(positions, (setup) => COLORS.some((color) => shows(setup, color)));
}

/** By the file on which the rook stood longest. `positions` are a game's, from its start. */
export function rookStyleOf(positions: readonly Setup[], color: Color): RookStyle {
  const opening = positions.slice(0, OPENING_PLIES + 1);
  const latest = RANGING_KINGS.some((king) => matches(opening.at(-1)!, color, king)) ? TRADING_PLIES : EARLY_PLIES;
  const [longest] = Object.entries(RANGING_ROOKS)
    .map(([style, pattern]) => {
      const stands = (setup: Setup): boolean => matches(setup, color, pattern);
      return { style: style as RookStyle, since: firstPly(opening, stands), plies: opening.filter(stands).length };
    })
    .filter(({ since }) => since <= latest)
    .sort((a, b) => b.plies - a.plies);
  return longest?.style ?? "static";
}

function doubleStaticOpening(opening: readonly Setup[]): Opening {
  const bishopsTraded = firstPly(opening, ({ hands }) => COLORS.every((color) => hands[color][BISHOP]! > 0));
  const pawnTraded = firstSign(opening, ROOK_PAWN_TRADED);
  const wingsStarted = firstSign(opening, DOUBLE_WING_START);
  const [slow] = SLOW_OPENINGS.map(([name, signs]) => ({ name, ply: firstSign(opening, signs) }))
    .filter(({ ply }) => ply < Infinity)
    .sort((a, b) => a.ply - b.ply);
  const slowPly = slow?.ply ?? Infinity;

  if (firstSign(opening, SIDE_PAWN_TAKEN) < Math.min(TRADING_PLIES, slowPly, wingsStarted, bishopsTraded))
    return "side-pawn";
  if (Math.min(pawnTraded, wingsStarted) < Math.min(slowPly, bishopsTraded)) return "double-wing";
  if (bishopsTraded <= TRADING_PLIES) return "bishop-exchange";
  return slow?.name ?? (firstSign(opening, RIGHT_FOURTH_FILE) < Infinity ? "right-fourth-file" : "other");
}

/** `other` for a game that does not begin at the start, or shows no known opening. */
export function openingOf(positions: readonly Setup[]): Opening {
  const start = formatSfen({ ...positions[0]!, ply: 1 });
  if (start !== START_SFEN) return Object.values<string>(HANDICAPS).includes(start) ? "handicap" : "other";
  const [black, white] = [rookStyleOf(positions, BLACK), rookStyleOf(positions, WHITE)];
  if (black !== "static") return white === "static" ? black : "double-ranging";
  return white === "static" ? doubleStaticOpening(positions.slice(0, OPENING_PLIES + 1)) : white;
}
