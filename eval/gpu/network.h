// Tsubame's layer network, in the engine's own integers: see docs/training-formats.md.
#pragma once
#include "tactics.h"

constexpr int WIDTH = 512;
constexpr int FEATURES = 1696, KING_SQUARES = 45, OUTPUT_ROWS = 2 * KING_SQUARES;
constexpr int FIRST_HAND_FEATURE = 20 * SQUARES;
constexpr u64 BOARD_KIND = 0x0985555057643210;
/** A row is two halves, of which each lane has eight neurons. */
constexpr int ROW_VECTORS = 2 * LANES;

/** Two i16 to a word, stored as low + 65,536 × high, so that adding words adds both. */
ANYWHERE u32 weightPair(int low, int high) { return low + 65536 * high; }
/** A sum starts here, which keeps its low half from borrowing. */
constexpr u32 EMPTY_PAIR = 0x8000;

struct Network {
  const uint4* rows;
  const uint2* outputWeights;
  const uint2* tacticalWeights;
  int scale;
  u8 kingBuckets[KING_SQUARES];
};

ANYWHERE int copiesInSet(int type) { return type == PAWN ? 18 : isMajor(type) ? 2 : 4; }

/** One side's view of the board, turned and mirrored. */
struct View {
  int color, isMirrored, king, firstRow;

  DEVICE View(const Network& network, int color, int kingSquare) : color(color) {
    const int seen = seenBy(color, kingSquare);
    isMirrored = seen >= KING_SQUARES;
    king = isMirrored ? mirrored(seen) : seen;
    firstRow = network.kingBuckets[king] * FEATURES;
  }
  DEVICE int outputRow(int side) const { return 2 * king + (color ^ side); }
  DEVICE int boardRow(int piece, int square) const {
    const int seen = seenBy(color, square);
    return firstRow + (2 * nibbleFor(BOARD_KIND, piece) + (colorOf(piece) ^ color)) * SQUARES +
           (isMirrored ? mirrored(seen) : seen);
  }
  DEVICE int handRow(int piece, int copy) const {
    constexpr u64 QUARTER_OFFSETS = 0x201468a0;
    return firstRow + FIRST_HAND_FEATURE + 4 * nibbleFor(QUARTER_OFFSETS, piece) +
           (colorOf(piece) ^ color) * copiesInSet(typeOf(piece)) + copy;
  }
};

__shared__ u16 rowLists[WARPS_PER_BLOCK][MOST_PIECES];
DEVICE u16* rowList() { return rowLists[warpInBlock()]; }

/** Writes a row for each piece to `rowList`, and returns their number. */
template <class Features> DEVICE int listRows(const Position& position, const Features& view) {
  int count = 0;
  syncLanes();
#pragma unroll
  for (int word = 0; word < 3; word++)
    append(rowList(), count, position.myPiece(word),
           view.boardRow(position.myPiece(word), WORD_SQUARES * word + lane()));
  const int piece = makePiece(lane() >> 3 & 1, lane() & 7);
  const int held = lane() < 16 && typeOf(piece) ? countInHand(position.handOf(colorOf(piece)), typeOf(piece)) : 0;
  for (int copy = 0, most = largestOfLanes(held); copy < most; copy++)
    append(rowList(), count, copy < held, view.handRow(piece, copy));
  syncLanes();
  return count;
}

DEVICE uint4 plus(uint4 a, uint4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
DEVICE uint4 minus(uint4 a, uint4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }

/** A lane's share of one view's sums. */
struct Accumulator {
  uint4 low, high;

  DEVICE static Accumulator at(const uint4* rows, int row) {
    return {rows[row * ROW_VECTORS + lane()], rows[row * ROW_VECTORS + LANES + lane()]};
  }
  DEVICE void storeAt(uint4* rows, int row) const {
    rows[row * ROW_VECTORS + lane()] = low;
    rows[row * ROW_VECTORS + LANES + lane()] = high;
  }
  DEVICE void swap(const uint4* rows, int removed, int added) {
    const Accumulator out = at(rows, removed), in = at(rows, added);
    low = plus(minus(low, out.low), in.low);
    high = plus(minus(high, out.high), in.high);
  }
};

DEVICE Accumulator sumListedRows(const Network& network, int count) {
  const uint4 empty = {EMPTY_PAIR, EMPTY_PAIR, EMPTY_PAIR, EMPTY_PAIR};
  Accumulator sums{empty, empty};
#pragma unroll 4
  for (int index = 0; index < count; index++) {
    const Accumulator row = Accumulator::at(network.rows, rowList()[index]);
    sums = {plus(sums.low, row.low), plus(sums.high, row.high)};
  }
  return sums;
}

DEVICE int addSquares(int sum, u32 pair, u32 weights) {
  const u32 clipped = clipPair(pair ^ EMPTY_PAIR), low = clipped & 255;
  return addProducts(sum, low * low + (clipped - low) * (clipped >> 16), weights);
}

DEVICE int addSquares(int sum, uint4 pairs, uint2 weights) {
  sum = addSquares(addSquares(sum, pairs.x, weights.x), pairs.y, weights.x >> 16);
  return addSquares(addSquares(sum, pairs.z, weights.y), pairs.w, weights.y >> 16);
}

/** The lane's share of the raw output. */
DEVICE int outputOf(const Network& network, const Accumulator& sums, int outputRow) {
  const uint2* weights = network.outputWeights + outputRow * ROW_VECTORS + lane();
  return addSquares(addSquares(0, sums.low, weights[0]), sums.high, weights[LANES]);
}

/** Differs by lane. Each view has four: the rows that the last move's piece leaves and enters, and those of its victim.
 */
DEVICE int rowChangedBy(const Network& network, const Position& position) {
  const View view(network, myColor(), position.kingOf(myColor()));
  const Move move = position.lastMove();
  const bool ofVictim = lane() & 2, enters = lane() & 1;
  const int piece = ofVictim ? position.captured() : position.arrived() - (enters ? 0 : promotionOf(move));
  const int held = makePiece(position.side() ^ 1, piece & 7);
  if (ofVictim ? enters : !enters && isDrop(move))
    return view.handRow(held, countInHand(position.otherHand, piece & 7) - ofVictim);
  return view.boardRow(piece, ofVictim || enters ? targetOf(move) : originOf(move));
}

DEVICE bool changesBlock(const Network& network, const Position& position, const View& view) {
  if (position.arrived() != makePiece(view.color, KING)) return false;
  const View before(network, view.color, originOf(position.lastMove()));
  return before.firstRow != view.firstRow || before.isMirrored != view.isMirrored;
}

/** Leaves the position's accumulators in `stack`, which above `height` 0 must hold those of the position before. */
DEVICE int evaluate(const Network& network, const Position& position, uint4* stack, int height) {
  const int changed = rowChangedBy(network, position);
  int output = 0;
#pragma unroll 1
  for (int color = BLACK; color <= WHITE; color++) {
    const View view(network, color, position.kingOf(color));
    const auto row = [&](int index) { return fromLane(changed, 4 * color + index); };
    Accumulator sums;
    if (height == 0 || changesBlock(network, position, view))
      sums = sumListedRows(network, listRows(position, view));
    else {
      sums = Accumulator::at(stack, 2 * height - 2 + color);
      if (position.lastMove()) sums.swap(network.rows, row(0), row(1));
      if (position.captured()) sums.swap(network.rows, row(2), row(3));
    }
    sums.storeAt(stack, 2 * height + color);
    output += outputOf(network, sums, view.outputRow(position.side()));
  }
  return int(sumOfLanes(output)) / network.scale;
}
