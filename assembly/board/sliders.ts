// Sliding attacks by table. The seven inner squares of a line give a 7-bit index; the table holds the attacked
// files (or ranks) filled across the whole board, and the line's own mask cuts the answer out of that.
import { Bitboard, both, either, highLane, includeAt, LOW_LANE_SQUARES, lowLane } from "./bitboard";
import { FALLING_LINE, FILE_LINE, Line, lineThrough, RANK_LINE, RISING_LINE } from "./geometry";
import { fileOf, makeSquare, rankOf, Square, SQUARE_COUNT } from "./square";

const PATTERNS = 128;
const ATTACKED_FILES = memory.data(9 * PATTERNS * 16, 64);
const ATTACKED_RANKS = memory.data(9 * PATTERNS * 16, 64);

@unmanaged
class SliderSquare {
  rank!: u64;
  rising!: u64;
  falling!: u64;
  filesRow!: u16;
  ranksRow!: u16;
  fileShift!: u32;

  @inline static at(square: Square): SliderSquare {
    return changetype<SliderSquare>(SLIDER_SQUARES + (square << 5));
  }

  /** The line's squares on files 2–8, laid out as `innerFiles` does. */
  @inline innerMask(line: Line): u64 {
    return load<u64>(changetype<usize>(this) + (line << 3));
  }
}

const SLIDER_SQUARES = memory.data((SQUARE_COUNT + 1) * 32, 64);

// One 9-bit slot per file, seven slots in a word.
const SLOT_LOW_BITS: u64 = 0x3fdfeff7fbfdfeff;
const SLOT_TOP_BITS: u64 = 0x4020100804020100;
const GATHER_TOP_BITS: u64 = 0x0001010101010101;

/** Files 2–8 in one word. Edge files never block anything, so file 8 can take file 1's slot. */
function innerFiles(set: Bitboard): u64 {
  return (lowLane(set) & ~(<u64>511)) | (highLane(set) & 511);
}

/** Along a rank or a diagonal. @inline */
function crossingAttacks(square: Square, line: Line, occupied: Bitboard): Bitboard {
  const entry = SliderSquare.at(square);
  const blockedFiles = ((innerFiles(occupied) & entry.innerMask(line)) + SLOT_LOW_BITS) & SLOT_TOP_BITS;
  const pattern = <u32>((blockedFiles * GATHER_TOP_BITS) >> 56);
  return both(v128.load(<u32>entry.filesRow + (pattern << 4), ATTACKED_FILES), lineThrough(square, line));
}

/** @inline */
export function fileAttacks(square: Square, occupied: Bitboard): Bitboard {
  const entry = SliderSquare.at(square);
  const lane = select(lowLane(occupied), highLane(occupied), square < LOW_LANE_SQUARES);
  const pattern = (<u32>(lane >> entry.fileShift)) & 127;
  return both(v128.load(<u32>entry.ranksRow + (pattern << 4), ATTACKED_RANKS), lineThrough(square, FILE_LINE));
}

/** @inline */
export function bishopAttacks(square: Square, occupied: Bitboard): Bitboard {
  return either(crossingAttacks(square, RISING_LINE, occupied), crossingAttacks(square, FALLING_LINE, occupied));
}

/** @inline */
export function rookAttacks(square: Square, occupied: Bitboard): Bitboard {
  return either(crossingAttacks(square, RANK_LINE, occupied), fileAttacks(square, occupied));
}

/** @inline */
export function lineAttacks(square: Square, line: Line, occupied: Bitboard): Bitboard {
  return line == FILE_LINE ? fileAttacks(square, occupied) : crossingAttacks(square, line, occupied);
}

/** Bit i of `blockers` is place i of a nine-square line. Returns the places reached from `origin`. */
function slide(origin: i32, blockers: i32): i32 {
  let reached = 0;
  for (let step = -1; step <= 1; step += 2) {
    for (let place = origin + step; place >= 0 && place < 9; place += step) {
      reached |= 1 << place;
      if (blockers & (1 << place)) break;
    }
  }
  return reached;
}

function initPattern(origin: i32, pattern: i32): void {
  const offset = (origin * PATTERNS + pattern) << 4;
  const files = slide(origin, (pattern & 126) | ((pattern & 1) << 7));
  const ranks = slide(origin, pattern << 1);
  for (let place = 0; place < 9; place++) {
    for (let across = 0; across < 9; across++) {
      if (files & (1 << place)) includeAt(ATTACKED_FILES + offset, makeSquare(place, across));
      if (ranks & (1 << place)) includeAt(ATTACKED_RANKS + offset, makeSquare(across, place));
    }
  }
}

export function initSliders(): void {
  for (let index = 0; index < 9 * PATTERNS; index++) initPattern(index / PATTERNS, index % PATTERNS);
  for (let square = 0; square < SQUARE_COUNT; square++) {
    const entry = SliderSquare.at(square);
    entry.rank = innerFiles(lineThrough(square, RANK_LINE));
    entry.rising = innerFiles(lineThrough(square, RISING_LINE));
    entry.falling = innerFiles(lineThrough(square, FALLING_LINE));
    entry.filesRow = <u16>((fileOf(square) * PATTERNS) << 4);
    entry.ranksRow = <u16>((rankOf(square) * PATTERNS) << 4);
    entry.fileShift = (fileOf(square) % 7) * 9 + 1;
  }
}
