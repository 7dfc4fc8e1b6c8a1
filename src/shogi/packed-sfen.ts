// YaneuraOu's PackedSfen: a position, without its move number, as a stream of exactly 256 bits.
import { InputError } from "../base/errors.ts";
import {
  BISHOP,
  BLACK,
  type Color,
  COLOR_NAMES,
  colorOf,
  COLORS,
  GOLD,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  PAWN,
  PIECES_IN_SET,
  type PieceType,
  PROMOTED,
  ROOK,
  SILVER,
  SQUARE_COUNT,
  typeOf,
  unpromoted,
  WHITE,
} from "./pieces.ts";
import { checkedCounts, emptySetup, type Setup } from "./setup.ts";

export const PACKED_SFEN_BYTES = 32;
const BITS = PACKED_SFEN_BYTES * 8;

/** Books compare the bytes, so hands are always written in this order. */
const HAND_ORDER = [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK];

/** By piece type: its code in a hand, first bit lowest. On the board a 1 comes before it. */
const CODES = [0, 0b0, 0b001, 0b101, 0b011, 0b01111, 0b11111, 0b0111];
const CODE_BITS = [0, 1, 3, 3, 3, 5, 5, 4];
const TYPE_OF_FIVE_BITS = Uint8Array.from({ length: 32 }, (_, bits) =>
  HAND_ORDER.find((type) => bits % (1 << CODE_BITS[type]!) === CODES[type])!,
);

/** Throws unless the position has both kings and no more pieces than a set. */
export function packSfen(setup: Setup): Uint8Array {
  const bytes = new Uint8Array(PACKED_SFEN_BYTES);
  let at = 0;
  const write = (value: number, bits: number): void => {
    const shifted = value << (at & 7);
    bytes[at >> 3]! |= shifted;
    if (shifted > 255) bytes[(at >> 3) + 1]! |= shifted >> 8;
    at += bits;
  };
  const writePiece = (type: PieceType, isPromoted: boolean, color: Color): void => {
    write(CODES[type]!, CODE_BITS[type]!);
    if (type !== GOLD) write(Number(isPromoted), 1);
    write(color, 1);
  };

  write(setup.side, 1);
  for (const color of COLORS) {
    const square = setup.squares.indexOf(makePiece(color, KING));
    if (square < 0) throw new InputError(`a position without ${COLOR_NAMES[color]}'s king cannot be packed`);
    write(square, 7);
  }
  const counts = checkedCounts(setup);
  for (const piece of setup.squares) {
    const type = typeOf(piece);
    if (type !== KING) write(piece ? 1 : 0, 1);
    if (piece && type !== KING) writePiece(unpromoted(type), type > KING, colorOf(piece));
  }
  for (const color of COLORS)
    for (const type of HAND_ORDER) for (let n = setup.hands[color][type]!; n > 0; n--) writePiece(type, false, color);
  // An absent piece is written as a promoted one in hand. A gold has no such form, and borrows White's silver.
  for (const type of HAND_ORDER) {
    for (let n = counts[type]!; n < PIECES_IN_SET[type]!; n++)
      writePiece(type === GOLD ? SILVER : type, true, type === GOLD ? WHITE : BLACK);
  }
  return bytes;
}

/** Reads the 32 bytes at `offset`. The move number is 1. Whether the position is legal is for `Board.setSetup` to say. */
export function unpackSfen(bytes: Uint8Array, offset = 0): Setup {
  if (offset + PACKED_SFEN_BYTES > bytes.length) throw new InputError("the packed position is cut off");
  const setup = emptySetup();
  let at = 0;
  const peek = (bits: number): number => {
    const index = offset + (at >> 3);
    return ((bytes[index]! | ((bytes[index + 1] ?? 0) << 8)) >> (at & 7)) & ((1 << bits) - 1);
  };
  const read = (bits: number): number => {
    if (at + bits > BITS) throw new InputError("the packed position runs past its 256 bits");
    const value = peek(bits);
    at += bits;
    return value;
  };
  const readPiece = (): number => {
    const type = TYPE_OF_FIVE_BITS[peek(5)]!;
    read(CODE_BITS[type]!);
    const promotion = type !== GOLD && read(1) ? PROMOTED : 0;
    return makePiece(read(1) ? WHITE : BLACK, type + promotion);
  };

  setup.side = read(1) ? WHITE : BLACK;
  for (const color of COLORS) {
    const square = read(7);
    if (square >= SQUARE_COUNT || setup.squares[square])
      throw new InputError(`the packed position has no valid square for ${COLOR_NAMES[color]}'s king`);
    setup.squares[square] = makePiece(color, KING);
  }
  for (let square = 0; square < SQUARE_COUNT; square++)
    if (!setup.squares[square] && read(1)) setup.squares[square] = readPiece();
  while (at < BITS) {
    const piece = readPiece();
    if (typeOf(piece) < KING) setup.hands[colorOf(piece)][typeOf(piece)]!++;
  }
  checkedCounts(setup);
  return setup;
}
