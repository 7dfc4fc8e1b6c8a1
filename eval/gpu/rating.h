// Rates the listed moves: captures by what they win, and quiet moves by the prior of assembly/search/prior.ts.
#pragma once
#include "moves.h"

constexpr int MOVE_KINDS = DRAGON + GOLD + 6, FAMILIES = 5, RISKS = 3, CONTROLS = 96, OFFSETS = 28;
constexpr int BY_TARGET_SQUARE = MOVE_KINDS * RISKS;
constexpr int BY_ORIGIN = BY_TARGET_SQUARE + FAMILIES * 2 * CONTROLS;
constexpr int BY_PIECES_HIT = BY_ORIGIN + FAMILIES * CONTROLS;
constexpr int BY_SQUARES_HIT = BY_PIECES_HIT + FAMILIES * RISKS * 16;
constexpr int BY_RANK = BY_SQUARES_HIT + FAMILIES * RISKS * 16;
constexpr int BY_ENEMY_KING = BY_RANK + FAMILIES * 2 * 9;
constexpr int BY_OWN_KING = BY_ENEMY_KING + FAMILIES * OFFSETS;
constexpr int BY_LAST_MOVE = BY_OWN_KING + FAMILIES * OFFSETS;
constexpr int PRIOR_WEIGHTS = BY_LAST_MOVE + FAMILIES * OFFSETS;
constexpr u64 FAMILY_OF_TYPE = 0x0332222423321100;
/** The dearest attacker that still gains by taking a guarded piece of each type. */
constexpr u64 WORST_ATTACKER = 0x0335555143345560;
constexpr int PAWN_VALUE = 90, PROMOTION_GAIN = 450;

struct RatingTables {
  i8 prior[PRIOR_WEIGHTS];
  /** By the mover, an anchor or none, and a square. */
  u8 offsets[2][SQUARES + 1][SQUARES];
  i16 exchangeValues[16];
  /** By the cheapest attacker of a square. */
  i16 attackerValues[6];
};
__device__ RatingTables ratingTables;

inline void fillRatingTables(RatingTables& tables) {
  const int values[16] = {0, 90, 270, 360, 495, 810, 990, 540, 0, 540, 540, 540, 540, 990, 1350};
  for (int type = 0; type <= DRAGON; type++) tables.exchangeValues[type] = values[type] + values[type & 7];
  const int attackers[6] = {0, KING, BISHOP, SILVER, LANCE, PAWN};
  for (int attacker = 0; attacker < 6; attacker++)
    tables.attackerValues[attacker] = tables.exchangeValues[attackers[attacker]];
  for (int side : {BLACK, WHITE})
    for (int square = 0; square < SQUARES; square++) {
      tables.offsets[side][SQUARES][square] = OFFSETS - 1;
      for (int anchor = 0; anchor < SQUARES; anchor++) {
        const int ranks = rankOf(seenBy(side, square)) - rankOf(seenBy(side, anchor));
        tables.offsets[side][anchor][square] =
            7 * min(abs(fileOf(square) - fileOf(anchor)), 3) + clamp(ranks, -3, 3) + 3;
      }
    }
}

DEVICE int exchangeValueOf(int piece) { return ratingTables.exchangeValues[typeOf(piece)]; }

/** `Targets` and `Control` of assembly/search/survey.ts. A control's top bit says that the square is attacked twice. */
struct Outlook {
  Bitboard targets[7];
  Bitboard controlBits[8];
  u8 controls[96];
};
__shared__ Outlook outlooks[WARPS_PER_BLOCK];
DEVICE Outlook& outlook() { return outlooks[warpInBlock()]; }

DEVICE void findOutlook(const Position& position) {
  const Survey& found = survey();
  const int side = position.side(), king = position.kingOf(side ^ 1);
  const Camp &own = found.camps[side], &enemy = found.camps[side ^ 1];
  const u32 ring = neighbours(king).mine(), ownRing = neighbours(position.kingOf(side)).mine();
  const u32 occupied = found.occupied.mine(), attacked = enemy.byAny.mine(), byArmy = enemy.byArmy.mine();
  const u32 pieces = enemy.pieces.mine() & ~found.pawns.mine() & ~geometry.only[king].mine();
  const u32 light = enemy.byLightPieces.mine(), attackedTwice = enemy.twiceByArmy.mine() | (byArmy & ring);
  const u32 targets[] = {geometry.only[king].mine(),
                         pieces & found.majors.mine(),
                         pieces,
                         pieces & ~attacked,
                         threatened(found, own, enemy) | (ownRing & attacked),
                         ring & own.byAny.mine(),
                         ring & ~byArmy};
  const u32 bits[] = {(occupied & (own.byBishops.mine() | own.byRooks.mine())) |
                          (~occupied & (enemy.byBishops.mine() | enemy.byRooks.mine())),
                      attackedTwice & ~occupied,
                      own.twiceByArmy.mine() | (own.byArmy.mine() & ownRing),
                      own.byAny.mine(),
                      (attacked & ~byArmy) | (enemy.byGenerals.mine() & ~light) | enemy.byPawns.mine(),
                      byArmy & ~light,
                      light,
                      attackedTwice};
  Outlook& view = outlook();
#pragma unroll
  for (int index = 0; index < 7; index++) view.targets[index].mine() = targets[index];
#pragma unroll
  for (int index = 0; index < 8; index++) view.controlBits[index].mine() = bits[index];
  syncLanes();
  u32 controls[3] = {};
#pragma unroll
  for (int index = 0; index < 8; index++) {
    const Bitboard set = view.controlBits[index];
#pragma unroll
    for (int word = 0; word < 3; word++) controls[word] |= (set.word[word] >> lane() & 1) << index;
  }
#pragma unroll
  for (int word = 0; word < 3; word++)
    if (lane() < WORD_SQUARES) view.controls[WORD_SQUARES * word + lane()] = controls[word];
  syncLanes();
}

/** A move with its rating above it, so that the best is the largest. 32 more makes a cutoff e times as likely. */
using RatedMove = u32;
constexpr int RATING_ZERO = 2000, WINNING_RATING = 2000, LOSING_CAPTURE_RATING = 47, KILLER_BONUS = 63;
DEVICE int ratingOf(RatedMove rated) { return int(rated >> MOVE_BITS) - RATING_ZERO; }
DEVICE Move moveOf(RatedMove rated) { return rated & ((1 << MOVE_BITS) - 1); }

/** By whether a move drops, its piece and its target. */
constexpr int HISTORY_ENTRIES = 2 * PIECE_CODES * SQUARES;
DEVICE int historyIndex(Move move, int pieceAfter) {
  return (isDrop(move) * PIECE_CODES + pieceAfter) * SQUARES + targetOf(move);
}

/** What the search adds to the prior. */
struct Hints {
  const i16* history;
  Move killer;
};

DEVICE int priorOf(const Position& position, Move move, int type, int risk, Bitboard attacks) {
  const Outlook& view = outlook();
  const int side = position.side(), to = targetOf(move), family = nibbleFor(FAMILY_OF_TYPE, type);
  const int kind = type - 1 +
                   (isDrop(move)      ? DRAGON
                    : move & PROMOTES ? DRAGON + GOLD
                                      : 0),
            gait = 2 * family + isDrop(move);
  const auto misses = [&](int target) { return int(!(attacks & view.targets[target]).isAny()); };
  const auto offsetFrom = [&](int anchor) { return family * OFFSETS + ratingTables.offsets[side][anchor][to]; };
  const i8* weights = ratingTables.prior;
  const int hits = (family * RISKS + risk) * 16;
  return weights[kind * RISKS + risk] + weights[BY_TARGET_SQUARE + gait * CONTROLS + (view.controls[to] & 127)] +
         weights[BY_ORIGIN + family * CONTROLS + (isDrop(move) ? 0 : view.controls[originOf(move)] & 127)] +
         weights[BY_PIECES_HIT + hits + !(move & CHECKS) + 2 * misses(1) + 4 * misses(2) + 8 * misses(3)] +
         weights[BY_SQUARES_HIT + hits + 1 + 2 * misses(4) + 4 * misses(5) + 8 * misses(6)] +
         weights[BY_RANK + gait * 9 + rankOf(seenBy(side, to))] +
         weights[BY_ENEMY_KING + offsetFrom(position.kingOf(side ^ 1))] +
         weights[BY_OWN_KING + offsetFrom(position.kingOf(side))] +
         weights[BY_LAST_MOVE + offsetFrom(position.lastMove() ? targetOf(position.lastMove()) : SQUARES)];
}

/** Differs by lane. It also sets the move's flags. The exchange on the target is only estimated, from its control. */
DEVICE RatedMove rate(const Position& position, Move move, Breadth breadth, const Hints& hints) {
  const Survey& found = survey();
  const int side = position.side(), from = originOf(move), to = targetOf(move), king = position.kingOf(side ^ 1);
  const int type = isDrop(move) ? droppedType(move) : typeOf(found.board[from]), victim = found.board[to];
  const int after = makePiece(side, type + promotionOf(move));
  Bitboard attacks = reach(after, to);
  if (isMajor(type) || typeOf(after) == LANCE)
    attacks = attacks & (slide((type & 7) == BISHOP, to, found.occupied) | neighbours(to));
  const bool discovers =
      !isDrop(move) && found.camps[side ^ 1].shields.has(from) && !geometry.through[king][from].has(to);
  const bool isKiller = move == hints.killer;
  if (discovers || (attacks & outlook().targets[0]).isAny()) move |= CHECKS;
  if (victim || (type == PAWN && move & PROMOTES)) move |= IS_NOISY;

  const int control = outlook().controls[to], attacker = control >> 4 & 7;
  const bool isGuarded = control & (isDrop(move) ? 8 : 4);
  const int stake = exchangeValueOf(type),
            revenge = isGuarded ? ratingTables.attackerValues[attacker] >> (control >> 7) : 0;
  const int loss = attacker == 0 || (attacker == 1 && isGuarded) ? 0 : max(stake - revenge, 0);
  if (exchangeValueOf(victim) - loss < -PAWN_VALUE && !discovers) move |= LOSES_PIECE;

  int rating = LOSING_CAPTURE_RATING + exchangeValueOf(victim) / 32 - loss / 64;
  if (move & IS_NOISY && (position.inCheck() || !(move & LOSES_PIECE)))
    rating = WINNING_RATING + 200 +
             (2 * exchangeValueOf(victim) - loss + (move & PROMOTES ? PROMOTION_GAIN : 0) - stake / 8) / 16;
  else if (breadth != NOISY_MOVES && !(move & IS_NOISY)) {
    const int risk = attacker == 0 ? 0 : isGuarded && attacker < nibbleFor(WORST_ATTACKER, type) ? 1 : 2;
    rating = priorOf(position, move, type, risk, attacks) + (hints.history[historyIndex(move, after)] >> 8);
    if (isKiller) rating += KILLER_BONUS;
  }
  return (RATING_ZERO + rating) << MOVE_BITS | move;
}

/** Each lane keeps the best two moves that it rated. A short search never gets to the others. */
struct Picker {
  RatedMove best, second;

  /** 0 at the end. */
  DEVICE RatedMove next() {
    const RatedMove taken = largestOfLanes(best);
    if (best == taken) best = second, second = 0;
    return taken;
  }
};

/** Needs a survey. */
OUTLINED Picker pickMoves(Position position, Breadth breadth, Hints hints) {
  Picker picker{};
  const int count = listMoves(position, breadth);
  if (count == 0) return picker;
  findOutlook(position);
  for (int index = lane(); index < count; index += LANES) {
    const RatedMove rated = rate(position, moveList().moves[index], breadth, hints);
    picker.second = max(picker.second, min(picker.best, rated));
    picker.best = max(picker.best, rated);
  }
  syncLanes();
  return picker;
}
