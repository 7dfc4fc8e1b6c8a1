// A position lives in registers, so a move makes a copy and nothing is unmade.
#pragma once
#include "bitboard.h"

/** The target in bits 0–6, the origin or 80 + the dropped type in bits 7–13, and then flags. 0 is no move. */
using Move = u32;
constexpr Move PROMOTES = 1 << 14, CHECKS = 1 << 15, IS_NOISY = 1 << 16, LOSES_PIECE = 1 << 17;
constexpr int MOVE_BITS = 18;

ANYWHERE Move makeMove(int from, int to) { return from << 7 | to; }
ANYWHERE Move makeDrop(int type, int to) { return makeMove(80 + type, to); }
ANYWHERE int targetOf(Move move) { return move & 127; }
ANYWHERE int originOf(Move move) { return move >> 7 & 127; }
ANYWHERE bool isDrop(Move move) { return originOf(move) >= SQUARES; }
ANYWHERE int droppedType(Move move) { return originOf(move) - 80; }
ANYWHERE int promotionOf(Move move) { return move & PROMOTES ? PROMOTED : 0; }

/** As in assembly/board/hand.ts. */
ANYWHERE u32 handUnit(int type) { return type == PAWN ? 1 : 1 << 4 * type; }
ANYWHERE int countInHand(u32 hand, int type) { return type == PAWN ? hand & 31 : hand >> 4 * type & 7; }
ANYWHERE bool covers(u32 hand, u32 other) { return ((hand - other) & 0x88888820) == 0; }

struct Position {
  /** Differs by lane: five bits for the lane's square in each word. The last five lanes have no squares. */
  u32 cells;
  u32 moversHand, otherHand;
  /** Each king's square in a byte, and then the side to move. */
  u32 kingsAndSide;
  /** The last move, the piece that it put down, and the one that it took. At the start of a game, only CHECKS. */
  u32 arrival;

  DEVICE int side() const { return kingsAndSide >> 16; }
  DEVICE int kingOf(int color) const { return kingsAndSide >> 8 * color & 255; }
  DEVICE u32 handOf(int color) const { return color == side() ? moversHand : otherHand; }
  DEVICE bool inCheck() const { return arrival & CHECKS; }
  DEVICE Move lastMove() const { return arrival & (CHECKS - 1); }
  DEVICE int arrived() const { return arrival >> MOVE_BITS & 31; }
  DEVICE int captured() const { return arrival >> (MOVE_BITS + 5); }
  DEVICE int myPiece(int word) const { return cells >> 5 * word & 31; }
  DEVICE int pieceOn(int square) const { return fromLane(cells, bitOf(square)) >> 5 * wordOf(square) & 31; }
  DEVICE void toggle(int square, int piece) { cells ^= lane() == bitOf(square) ? piece << 5 * wordOf(square) : 0; }
};

DEVICE Position pass(const Position& position) {
  return {position.cells, position.otherHand, position.moversHand, position.kingsAndSide ^ 1 << 16, 0};
}

DEVICE Position play(const Position& position, Move move) {
  Position next = pass(position);
  const int side = position.side(), from = originOf(move), to = targetOf(move);
  int piece = makePiece(side, droppedType(move)), captured = 0;
  if (isDrop(move))
    next.otherHand -= handUnit(droppedType(move));
  else {
    piece = position.pieceOn(from);
    captured = position.pieceOn(to);
    next.toggle(from, piece);
    if (captured) next.otherHand += handUnit(captured & 7);
    if (typeOf(piece) == KING) next.kingsAndSide ^= (from ^ to) << 8 * side;
    piece += promotionOf(move);
  }
  next.toggle(to, piece ^ captured);
  next.arrival = move | piece << MOVE_BITS | captured << (MOVE_BITS + 5);
  return next;
}

/** Of the board and the side to move. */
DEVICE u64 boardKeyOf(const Position& position) {
  const u32 bits = scramble(position.cells | lane() << 15 | position.side() << 20);
  return u64(sumOfLanes(bits)) << 32 | sumOfLanes(scramble(bits + 1));
}

/** A position in memory. */
struct Packed {
  u32 moversHand, otherHand;
  u16 cells[WORD_SQUARES];
  u8 side, inCheck;
};

DEVICE void pack(Packed& packed, const Position& position) {
  if (lane() < WORD_SQUARES) packed.cells[lane()] = position.cells;
  packed.moversHand = position.moversHand;
  packed.otherHand = position.otherHand;
  packed.side = position.side();
  packed.inCheck = position.inCheck();
}

DEVICE Position unpack(const Packed& packed) {
  Position position{lane() < WORD_SQUARES ? packed.cells[lane()] : 0u, packed.moversHand, packed.otherHand};
  u32 kings = 0;
  for (int word = 0; word < 3; word++) {
    const int piece = position.myPiece(word);
    if (typeOf(piece) == KING) kings |= (WORD_SQUARES * word + lane()) << 8 * colorOf(piece);
  }
  position.kingsAndSide = unionOfLanes(kings) | packed.side << 16;
  position.arrival = packed.inCheck ? CHECKS : 0;
  return position;
}
