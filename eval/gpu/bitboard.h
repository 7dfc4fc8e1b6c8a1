// Squares and pieces are numbered as in assembly/board. A bitboard is three words of three files each.
#pragma once
#include "warp.h"

enum { BLACK, WHITE };
enum { PAWN = 1, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING, HORSE = 13, DRAGON, PROMOTED = 8 };
constexpr int SQUARES = 81;
constexpr int PIECE_CODES = 32;
constexpr int WORD_SQUARES = 27;
constexpr u32 FULL_WORD = (1 << WORD_SQUARES) - 1;
/** Times a set of ranks, it gives those ranks of a word's files. */
constexpr u32 EACH_FILE = 0x40201;

ANYWHERE int makePiece(int color, int type) { return color << 4 | type; }
ANYWHERE int typeOf(int piece) { return piece & 15; }
ANYWHERE int colorOf(int piece) { return piece >> 4; }
ANYWHERE bool isMajor(int piece) { return (piece & 7) == BISHOP || (piece & 7) == ROOK; }
/** Looks a type up in a table of sixteen nibbles. */
ANYWHERE int nibbleFor(u64 table, int piece) { return table >> 4 * typeOf(piece) & 15; }

ANYWHERE int fileOf(int square) { return square * 57 >> 9; }
ANYWHERE int rankOf(int square) { return square - 9 * fileOf(square); }
ANYWHERE int wordOf(int square) { return square * 19 >> 9; }
ANYWHERE int bitOf(int square) { return square - WORD_SQUARES * wordOf(square); }
ANYWHERE int seenBy(int color, int square) { return color == BLACK ? square : 80 - square; }
ANYWHERE int mirrored(int square) { return 72 - square + 2 * rankOf(square); }
ANYWHERE int distance(int a, int b) { return max(abs(fileOf(a) - fileOf(b)), abs(rankOf(a) - rankOf(b))); }

/** In one word: the `count` ranks that lie farthest from `color`. */
ANYWHERE u32 farRanks(int color, int count) {
  const u32 ranks = (1 << count) - 1;
  return EACH_FILE * (color == BLACK ? ranks : ranks << (9 - count));
}
ANYWHERE u32 advanced(int color, u32 word) { return color == BLACK ? word >> 1 : word << 1; }
ANYWHERE u32 filesWithout(u32 word) {
  const u32 low = EACH_FILE * 0xff;
  return (~(((word & low) + low) | word) >> 8 & EACH_FILE) * 0x1ff;
}

/** The fourth word stays empty. Only a bitboard in memory may be indexed by a variable, as `has` does. */
struct alignas(16) Bitboard {
  u32 word[4];

  ANYWHERE bool has(int square) const { return word[wordOf(square)] >> bitOf(square) & 1; }
  ANYWHERE bool isAny() const { return word[0] | word[1] | word[2]; }
  DEVICE int count() const { return __popc(word[0]) + __popc(word[1]) + __popc(word[2]); }
  /** In word-wise code, where each group of four lanes shares a bitboard. */
  DEVICE u32 mine() const { return word[lane() & 3]; }
  DEVICE u32& mine() { return word[lane() & 3]; }
};

ANYWHERE Bitboard inEachWord(u32 word) { return {word, word, word}; }
ANYWHERE Bitboard operator&(Bitboard a, Bitboard b) {
  return {a.word[0] & b.word[0], a.word[1] & b.word[1], a.word[2] & b.word[2]};
}
ANYWHERE Bitboard operator|(Bitboard a, Bitboard b) {
  return {a.word[0] | b.word[0], a.word[1] | b.word[1], a.word[2] | b.word[2]};
}
ANYWHERE Bitboard operator~(Bitboard a) { return {~a.word[0], ~a.word[1], ~a.word[2]}; }

template <class Visit> DEVICE void forEachSquare(Bitboard set, Visit visit) {
#pragma unroll
  for (int word = 0; word < 3; word++)
    for (u32 rest = set.word[word]; rest; rest &= rest - 1) visit(WORD_SQUARES * word + __ffs(rest) - 1);
}

enum { FILE_LINE, RANK_LINE, RISING_LINE, FALLING_LINE };

struct Geometry {
  Bitboard only[SQUARES];
  Bitboard before[SQUARES];
  /** Without the square itself. */
  Bitboard lines[4][SQUARES];
  /** On an empty board. */
  Bitboard reach[PIECE_CODES][SQUARES];
  Bitboard outerRing[SQUARES];
  Bitboard between[SQUARES][SQUARES];
  /** The whole line through both. */
  Bitboard through[SQUARES][SQUARES];
};
__device__ Geometry geometry;

DEVICE const Bitboard& reach(int piece, int square) { return geometry.reach[piece][square]; }
DEVICE const Bitboard& neighbours(int square) { return reach(KING, square); }

/** Taking the nearest blocker below from those above flips every bit between the two. */
DEVICE Bitboard slideAlong(int line, int square, Bitboard occupied) {
  const Bitboard squares = geometry.lines[line][square];
  const Bitboard below = squares & occupied & geometry.before[square];
  const Bitboard above = squares & occupied & ~below;
  const u32 top = below.word[2] ? below.word[2] : below.word[1] ? below.word[1] : below.word[0] | 1;
  const u32 nearest = 0x80000000u >> __clz(top);
  const u64 low = u64(above.word[1]) << 32 | above.word[0];
  const u64 lowNearest = below.word[2] ? 0 : below.word[1] ? u64(nearest) << 32 : nearest;
  const u64 lowFlips = low ^ (low - lowNearest);
  const u32 highFlips = above.word[2] ^ (above.word[2] - (below.word[2] ? nearest : 0) - (low < lowNearest));
  return squares & Bitboard{u32(lowFlips), u32(lowFlips >> 32), highFlips};
}

DEVICE Bitboard slide(bool isDiagonal, int square, Bitboard occupied) {
  return slideAlong(2 * isDiagonal, square, occupied) | slideAlong(2 * isDiagonal + 1, square, occupied);
}

inline bool reaches(int type, int sideways, int ahead) {
  const bool isStep = max(abs(sideways), abs(ahead)) == 1;
  if (type == PAWN) return sideways == 0 && ahead == 1;
  if (type == LANCE) return sideways == 0 && ahead > 0;
  if (type == KNIGHT) return abs(sideways) == 1 && ahead == 2;
  if (type == SILVER) return isStep && (ahead == 1 || (ahead == -1 && sideways != 0));
  if (isStep && (type == KING || type >= HORSE)) return true;
  if ((type & 7) == BISHOP) return abs(sideways) == abs(ahead);
  if ((type & 7) == ROOK) return sideways == 0 || ahead == 0;
  return isStep && (ahead >= 0 || sideways == 0);
}

inline void fillGeometry(Geometry& tables) {
  const auto include = [](Bitboard& set, int square) { set.word[wordOf(square)] |= 1 << bitOf(square); };
  for (int from = 0; from < SQUARES; from++) {
    include(tables.only[from], from);
    for (int to = 0; to < SQUARES; to++) {
      if (to == from) continue;
      const int files = fileOf(to) - fileOf(from), ranks = rankOf(to) - rankOf(from), steps = distance(from, to);
      if (to < from) include(tables.before[from], to);
      if (steps == 2) include(tables.outerRing[from], to);
      for (int type = PAWN; type <= DRAGON; type++) {
        if (reaches(type, files, -ranks)) include(tables.reach[makePiece(BLACK, type)][from], to);
        if (reaches(type, files, ranks)) include(tables.reach[makePiece(WHITE, type)][from], to);
      }
      if (files != 0 && ranks != 0 && abs(files) != abs(ranks)) continue;
      const int line = files == 0 ? FILE_LINE : ranks == 0 ? RANK_LINE : files == ranks ? RISING_LINE : FALLING_LINE;
      include(tables.lines[line][from], to);
      for (int step = 1; step < steps; step++) include(tables.between[from][to], from + step * (to - from) / steps);
    }
    for (const auto& line : tables.lines)
      for (int to = 0; to < SQUARES; to++)
        if (line[from].has(to)) tables.through[from][to] = line[from] | tables.only[from];
  }
}
