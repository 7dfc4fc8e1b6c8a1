// Who attacks what. The tactical term and the moves both start from it.
#pragma once
#include "position.h"

constexpr int MOST_PIECES = 40;

/** See assembly/board/coverage.ts and assembly/eval/tactics/siege.ts. */
struct Camp {
  Bitboard pieces, byPawns, byLightPieces, byGenerals, byArmy, byAny, twiceByArmy, byBishops, byRooks;
  /** Pieces of either side that alone stand between the king and a slider. */
  Bitboard shields;
  Bitboard straight, diagonal, flights, safeForDrops, safeForMoves;
};

struct Survey {
  Camp camps[2];
  Bitboard occupied, pawns, lightPieces, generals, majors;
  /** By piece: first the officers, which are all but the pawns. */
  Bitboard attacks[MOST_PIECES];
  /** By officer: what a rook would attack from its square, and what a bishop would. */
  Bitboard slides[2][LANES];
  u8 squares[MOST_PIECES];
  u8 board[96];
  int officerCount, pieceCount;
};
__shared__ Survey surveys[WARPS_PER_BLOCK];
DEVICE Survey& survey() { return surveys[warpInBlock()]; }

/** In word-wise code, the side that a lane works for. */
DEVICE int myColor() { return lane() >> 2 & 1; }
DEVICE u32 myFullWord() { return (lane() & 3) < 3 ? FULL_WORD : 0; }

DEVICE void listPieces(Survey& found, const Position& position) {
  // Plane n holds bit n of each square's piece.
  u32 planes[5] = {};
  int count = 0;
#pragma unroll
  for (int word = 0; word < 3; word++) {
    const int piece = position.myPiece(word);
    if (lane() < WORD_SQUARES) found.board[WORD_SQUARES * word + lane()] = piece;
    append(found.squares, count, typeOf(piece) > PAWN, WORD_SQUARES * word + lane());
#pragma unroll
    for (int bit = 0; bit < 5; bit++) {
      const u32 plane = lanesWhere(piece >> bit & 1);
      if ((lane() & 3) == word) planes[bit] = plane;
    }
  }
  found.officerCount = count;
#pragma unroll
  for (int word = 0; word < 3; word++)
    append(found.squares, count, typeOf(position.myPiece(word)) == PAWN, WORD_SQUARES * word + lane());
  found.pieceCount = count;

  const u32 others = planes[0] | planes[1] | planes[2], occupied = others | planes[3];
  const u32 belowSilver = others & ~planes[2] & ~planes[3], majors = planes[2] & (planes[0] ^ planes[1]);
  found.occupied.mine() = occupied;
  found.pawns.mine() = belowSilver & ~planes[1];
  found.lightPieces.mine() = belowSilver & planes[1];
  found.generals.mine() = others & ~belowSilver & ~majors;
  found.majors.mine() = majors;
  found.camps[myColor()].pieces.mine() = myColor() == WHITE ? planes[4] : occupied & ~planes[4];
  found.camps[myColor()].shields.mine() = 0;
}

DEVICE void findAttacks(Survey& found, const Position& position, int square, int piece) {
  const Bitboard occupied = found.occupied;
  const Bitboard straight = slide(false, square, occupied), diagonal = slide(true, square, occupied);
  found.slides[0][lane()] = straight;
  found.slides[1][lane()] = diagonal;
  found.attacks[lane()] = reach(piece, square) & (straight | diagonal | inEachWord(-(typeOf(piece) == KNIGHT)));
  if (typeOf(piece) == KING) {
    found.camps[colorOf(piece)].straight = straight;
    found.camps[colorOf(piece)].diagonal = diagonal;
  }
  const int enemy = colorOf(piece) ^ 1, king = position.kingOf(enemy);
  if (!reach(piece, square).has(king)) return;
  const Bitboard inTheWay = geometry.between[king][square] & occupied;
  if (inTheWay.count() != 1) return;
#pragma unroll
  for (int word = 0; word < 3; word++) atomicOr(&found.camps[enemy].shields.word[word], inTheWay.word[word]);
}

/** Each group of eight lanes covers one of these. */
enum { LIGHT_PIECES, GENERALS, BISHOPS, ROOKS, NO_GROUP };
constexpr u64 GROUP_OF_TYPE = 0x4321111413210044;

/** `officer` is the lane's own, or 0. */
DEVICE void findCoverage(Survey& found, const Position& position, int officer) {
  const int color = myColor(), group = nibbleFor(GROUP_OF_TYPE, officer);
  const auto matching = [](bool theirs, bool mine) { return lanesWhere(theirs) ^ (mine - 1); };
  u32 members = lanesWhere(group != NO_GROUP);
  members &= matching(colorOf(officer), color);
  members &= matching(group & 1, lane() & 8);
  members &= matching(group & 2, lane() & 16);
  u32 once = 0, twice = 0;
  for (; members; members &= members - 1) {
    const u32 attacks = found.attacks[__ffs(members) - 1].mine();
    twice |= once & attacks;
    once |= attacks;
  }
  twice |= fromPartner(twice, 8);
  twice |= fromPartner(twice, 16);

  Camp& camp = found.camps[color];
  u32 army = camp.byPawns.mine() = advanced(color, found.pawns.mine() & camp.pieces.mine());
  const auto cover = [&](int covering) {
    const u32 attacks = fromLane(once, 8 * covering + (lane() & 7));
    twice |= army & attacks;
    army |= attacks;
    return attacks;
  };
  cover(LIGHT_PIECES);
  camp.byLightPieces.mine() = army;
  cover(GENERALS);
  camp.byGenerals.mine() = army;
  camp.byBishops.mine() = cover(BISHOPS);
  camp.byRooks.mine() = cover(ROOKS);
  camp.byArmy.mine() = army;
  camp.twiceByArmy.mine() = twice;
  camp.byAny.mine() = army | neighbours(position.kingOf(color)).mine();
}

/** Fails where there are more officers than lanes, which takes eleven promoted pawns. */
OUTLINED bool takeSurvey(Position position) {
  Survey& found = survey();
  syncLanes();
  listPieces(found, position);
  syncLanes();
  const int officers = found.officerCount;
  if (officers > LANES) return false;
  const int officer = lane() < officers ? found.board[found.squares[lane()]] : 0;
  if (officer) findAttacks(found, position, found.squares[lane()], officer);
  if (const int pawn = officers + lane(); pawn < found.pieceCount)
    found.attacks[pawn] = reach(found.board[found.squares[pawn]], found.squares[pawn]);
  syncLanes();
  findCoverage(found, position, officer);
  syncLanes();
  return true;
}

/** Word-wise: the pieces of `own`, pawns aside, that are attacked while unguarded, or by a cheaper piece. */
DEVICE u32 threatened(const Survey& found, const Camp& own, const Camp& enemy) {
  const u32 hanging = enemy.byAny.mine() & ~own.byAny.mine() & ~found.pawns.mine();
  return own.pieces.mine() &
         (hanging | (found.lightPieces.mine() & enemy.byPawns.mine()) |
          (found.generals.mine() & enemy.byLightPieces.mine()) | (found.majors.mine() & enemy.byGenerals.mine()));
}

/** By the 27-point rule. The mover must not be in check. */
DEVICE bool canDeclare(const Position& position) {
  const int side = position.side();
  if (rankOf(seenBy(side, position.kingOf(side))) >= 3) return false;
  const Bitboard entered = survey().camps[side].pieces & inEachWord(farRanks(side, 3));
  int points = entered.count() - 1 + 4 * (entered & survey().majors).count();
  for (int type = PAWN; type <= GOLD; type++)
    points += countInHand(position.moversHand, type) * (isMajor(type) ? 5 : 1);
  return entered.count() > 10 && points >= 28 - side;
}
