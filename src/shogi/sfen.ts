import { InputError, quote } from "../base/errors.ts";
import { POSITION_FAULTS } from "./faults.ts";
import {
  BLACK,
  type Color,
  COLORS,
  formatPiece,
  GOLD,
  HAND_TYPES,
  KING,
  makePiece,
  PIECE_LETTERS,
  PROMOTED,
  WHITE,
} from "./pieces.ts";
import { emptySetup, type Setup } from "./setup.ts";

export const START_SFEN = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

const MAX_MOVE_NUMBER = 1_000_000;

const TYPES_BY_CODE = Array.from({ length: 128 }, (_, code) =>
  code < 65 ? -1 : PIECE_LETTERS.indexOf(String.fromCharCode(code).toUpperCase()),
);

function colorOfLetter(letter: string): Color {
  return letter < "a" ? BLACK : WHITE;
}

function typeOfLetter(letter: string): number {
  return TYPES_BY_CODE[letter.charCodeAt(0)] ?? -1;
}

function parseRank(text: string, rank: number, setup: Setup): void {
  let filled = 0;
  for (let index = 0; index < text.length; index++) {
    const isPromoted = text[index] === "+";
    const symbol = text.charAt(isPromoted ? ++index : index);
    if (!isPromoted && symbol >= "1" && symbol <= "9") {
      filled += Number(symbol);
      continue;
    }
    const type = typeOfLetter(symbol);
    if (type < 0 || (isPromoted && type >= GOLD))
      throw new InputError(POSITION_FAULTS.rankPiece(rank + 1, quote(text), quote((isPromoted ? "+" : "") + symbol)));
    if (filled < 9)
      setup.squares[(8 - filled) * 9 + rank] = makePiece(colorOfLetter(symbol), type + (isPromoted ? PROMOTED : 0));
    filled++;
  }
  if (filled !== 9) throw new InputError(POSITION_FAULTS.rankLength(rank + 1, quote(text), filled));
}

function parseHands(text: string, setup: Setup): void {
  if (text === "-") return;
  for (const [item, digits, letter = ""] of text.matchAll(/(\d+)?(\D)?/gu)) {
    if (item === "") break;
    const type = typeOfLetter(letter);
    const count = digits === undefined ? 1 : Number(digits);
    if (type < 0 || type === KING || count < 1)
      throw new InputError(POSITION_FAULTS.badHands(quote(text), quote(item)));
    setup.hands[colorOfLetter(letter)][type]! += count;
  }
}

/** Reads the syntax only: see `checkSetup`. Hands may be in any order, and the move number may be missing. */
export function parseSfen(text: string): Setup {
  const [board = "", side, hands, number = "1", extra] = text.trim().split(/\s+/);
  const ranks = board.split("/");
  if (ranks.length !== 9) throw new InputError(POSITION_FAULTS.rankCount(quote(board), ranks.length));
  if (side !== "b" && side !== "w") throw new InputError(POSITION_FAULTS.badSide(side && quote(side)));
  if (hands === undefined) throw new InputError(POSITION_FAULTS.noHands());
  if (!/^\d+$/.test(number) || Number(number) > MAX_MOVE_NUMBER)
    throw new InputError(POSITION_FAULTS.badMoveNumber(quote(number), MAX_MOVE_NUMBER));
  if (extra !== undefined) throw new InputError(POSITION_FAULTS.afterSfen(quote(extra)));

  const setup = emptySetup();
  ranks.forEach((rank, index) => parseRank(rank, index, setup));
  parseHands(hands, setup);
  setup.side = side === "b" ? BLACK : WHITE;
  setup.ply = Number(number);
  return setup;
}

const PIECE_TEXTS = Array.from({ length: 32 }, (_, piece) => formatPiece(piece));

/** The canonical form. */
export function formatSfen({ squares, hands, side, ply }: Setup): string {
  let board = "";
  for (let rank = 0; rank < 9; rank++) {
    let gap = 0;
    for (let file = 8; file >= 0; file--) {
      const piece = squares[file * 9 + rank]!;
      if (piece) board += (gap || "") + PIECE_TEXTS[piece]!;
      gap = piece ? 0 : gap + 1;
    }
    board += (gap || "") + (rank < 8 ? "/" : "");
  }
  let held = "";
  for (const color of COLORS) {
    for (const type of HAND_TYPES) {
      const count = hands[color][type]!;
      if (count > 0) held += (count > 1 ? count : "") + PIECE_TEXTS[makePiece(color, type)]!;
    }
  }
  return `${board} ${side === BLACK ? "b" : "w"} ${held || "-"} ${ply}`;
}
