// The rows of the tactical term, exactly as assembly/eval/tactics/ names them. Mates in one turn up on the way.
#pragma once
#include "survey.h"

constexpr int RING_STATES = 37;
constexpr int BY_RING_SQUARE = 32 * 16;
constexpr int BY_ATTACKED_PIECE = BY_RING_SQUARE + 8 * RING_STATES;
constexpr int BY_MAJOR_PIECE = BY_ATTACKED_PIECE + 10 * 5 * 2 * 4 * 3;
constexpr int BY_CHECKING_PIECE = BY_MAJOR_PIECE + 4 * 10 * 8;
constexpr int BY_CHECKING_DROP = BY_CHECKING_PIECE + 10 * 8;
constexpr int BY_FORK = BY_CHECKING_DROP + 8 * 4;
constexpr int BY_ZONE_SQUARE = BY_FORK + 8 * 2;
constexpr int ZONE_PLACES = 24, ZONE_STATES = 21 * 9 + 1;
constexpr int ROWS_PER_SIDE = BY_ZONE_SQUARE + ZONE_PLACES * ZONE_STATES;
constexpr int TACTICAL_ROWS = 2 * ROWS_PER_SIDE;
constexpr int TACTICAL_NEURONS = 32;
constexpr int SQUARE_UNIT = 256 * 256 / 300;
constexpr u64 TACTICAL_KIND = 0x0987777065432100;

struct TacticalRows {
  u32 tensions[2][8];
  u16 rows[240];
  int count;
};
__shared__ TacticalRows tacticalRowLists[WARPS_PER_BLOCK];
DEVICE TacticalRows& tacticalRows() { return tacticalRowLists[warpInBlock()]; }

/** By the king's colour and square, one for each lane: a drop that checks from close by, or 0. */
struct TacticalTables {
  u16 closeDrops[2][SQUARES][LANES];
};
__device__ TacticalTables tacticalTables;

inline void fillTacticalTables(TacticalTables& tables, const Geometry& shapes) {
  for (int color : {BLACK, WHITE})
    for (int king = 0; king < SQUARES; king++) {
      u16* next = tables.closeDrops[color][king];
      for (int type = LANCE; type <= GOLD; type++)
        for (int to = 0; to < SQUARES; to++)
          if (shapes.reach[makePiece(color, type)][king].has(to) && (type == KNIGHT || distance(king, to) == 1))
            *next++ = makeDrop(type, to);
    }
}

class RowLister {
  const Position& position;
  Survey& found = survey();
  TacticalRows& list = tacticalRows();
  int count = 0;
  /** Differs by lane. */
  Move mate = 0;

  DEVICE int firstRowOf(int defender) const { return defender == position.side() ? 0 : ROWS_PER_SIDE; }
  DEVICE void add(bool wants, int defender, int row) { append(list.rows, count, wants, firstRowOf(defender) + row); }

  DEVICE void countTensions() {
    const int color = myColor(), king = position.kingOf(color);
    Camp& own = found.camps[color];
    const Camp& enemy = found.camps[color ^ 1];
    const u32 hand = position.handOf(color ^ 1);
    const auto checksBy = [&](int type) { return reach(makePiece(color, type), king).mine(); };
    const auto ifHeld = [&](int type, u32 squares) { return countInHand(hand, type) ? squares : 0; };
    const u32 defenders = own.pieces.mine(), attackers = enemy.pieces.mine(),
              empty = myFullWord() & ~found.occupied.mine();
    const u32 attacked = enemy.byAny.mine(), unguarded = myFullWord() & ~own.byArmy.mine(), weak = attacked & unguarded;
    const u32 outnumbered = enemy.twiceByArmy.mine() & ~own.twiceByArmy.mine(), pawns = found.pawns.mine();
    const u32 ring = neighbours(king).mine(), outerRing = geometry.outerRing[king].mine(), near = ring | outerRing;
    const u32 straight = own.straight.mine(), diagonal = own.diagonal.mine(), camp = farRanks(color ^ 1, 3);
    const u32 flights = own.flights.mine() = ring & ~defenders & ~attacked;
    const u32 forDrops = own.safeForDrops.mine() = unguarded & empty & (attacked | ~ring);
    const u32 forMoves = own.safeForMoves.mine() = unguarded & ~attackers & (enemy.twiceByArmy.mine() | ~ring);
    const u32 drops =
        empty & (ifHeld(GOLD, checksBy(GOLD)) | ifHeld(SILVER, checksBy(SILVER)) | ifHeld(KNIGHT, checksBy(KNIGHT)) |
                 ifHeld(LANCE, straight & checksBy(LANCE)) | ifHeld(ROOK, straight) | ifHeld(BISHOP, diagonal));
    const u32 byMajors = (straight & enemy.byRooks.mine()) | (diagonal & enemy.byBishops.mine());
    const u32 heads = advanced(color, defenders & ~pawns & ~farRanks(color, 1)) & empty;

    // Four counts to a word, of which some are `known` already.
    const auto note = [&](int index, u32 known, u32 a, u32 b, u32 c, u32 d) {
      u32 counts = __popc(a) + (__popc(b) << 8) + (__popc(c) << 16) + (__popc(d) << 24);
      counts += fromPartner(counts, 1);
      list.tensions[color][index] = counts + fromPartner(counts, 2) + known;
    };
    const auto held = [&](int type, int byte) { return countInHand(hand, type) << 8 * byte; };
    note(0, rankOf(seenBy(color, king)) | min(fileOf(king), 8 - fileOf(king)) << 8, 0, 0, flights, ring & weak);
    note(1, 0, ring & weak & empty, ring & outnumbered, outerRing & ~defenders & ~attacked, outerRing & weak);
    note(2, 0, near & defenders & found.generals.mine(), near & attackers & ~pawns, near & enemy.byPawns.mine(),
         forDrops & checksBy(GOLD));
    note(3, 0, forDrops & checksBy(SILVER), forDrops & drops & ring, forDrops & drops & ~ring,
         drops & ring & outnumbered);
    note(4, held(PAWN, 3), forMoves & ring, forMoves & byMajors, own.shields.mine() & attackers, 0);
    list.tensions[color][5] = held(LANCE, 0) | held(KNIGHT, 1) | held(SILVER, 2) | held(GOLD, 3);
    note(6, held(BISHOP, 0) | held(ROOK, 1), 0, 0, threatened(found, own, enemy), own.shields.mine() & defenders);
    note(7, 0, heads & ifHeld(PAWN, filesWithout(pawns & attackers)),
         camp & enemy.byPawns.mine() & ~own.byAny.mine() & ~attackers, camp & attacked, own.byAny.mine());
  }

  DEVICE void addTensions() {
#pragma unroll
    for (int color = BLACK; color <= WHITE; color++, count += LANES) {
      // The last one, of the covered squares, counts in fours.
      const int tension = reinterpret_cast<const u8*>(list.tensions[color])[lane()] >> (lane() == LANES - 1 ? 2 : 0);
      list.rows[count + lane()] = firstRowOf(color) + 16 * lane() + min(tension, 15);
    }
  }

  DEVICE int pressureOn(int defender, int at) const {
    const Camp &own = found.camps[defender], &enemy = found.camps[defender ^ 1];
    return 3 * (enemy.byAny.has(at) + enemy.twiceByArmy.has(at)) + own.byArmy.has(at) + own.twiceByArmy.has(at);
  }

  DEVICE void addRings() {
    const int color = lane() >> 3 & 1, king = position.kingOf(color), step = (lane() & 7) + (lane() >> 2 & 1);
    const int sideways = step / 3 - 1, ahead = step % 3 - 1;
    const int file = fileOf(king) + sideways, rank = rankOf(king) + (color == BLACK ? -ahead : ahead);
    const int place = sideways == 0 ? ahead < 0 : (sideways * (fileOf(king) - 4) > 0 ? 3 : 6) - ahead;
    int state = RING_STATES - 1;
    if (u32(file) < 9 && u32(rank) < 9) {
      const int at = 9 * file + rank, piece = found.board[at];
      const int contents = piece == 0 ? 0 : colorOf(piece) != color ? 3 : typeOf(piece) <= KNIGHT ? 1 : 2;
      state = 9 * contents + pressureOn(color, at);
    }
    if (lane() < 16) list.rows[count + lane()] = firstRowOf(color) + BY_RING_SQUARE + place * RING_STATES + state;
    count += 16;
  }

  DEVICE void addZone(int color) {
    const int king = position.kingOf(color), step = lane() + (lane() >= ZONE_PLACES / 2);
    const int outward = step / 5 - 2, ahead = step % 5 - 2;
    const int file = fileOf(king) + ((fileOf(seenBy(color, king)) > 4) != color ? outward : -outward);
    const int rank = rankOf(king) + (color == BLACK ? -ahead : ahead);
    int state = ZONE_STATES - 1;
    if (u32(file) < 9 && u32(rank) < 9) {
      const int at = 9 * file + rank, piece = found.board[at];
      const int contents = piece == 0 ? 0 : 1 + 2 * nibbleFor(TACTICAL_KIND, piece) + (colorOf(piece) != color);
      state = 9 * contents + pressureOn(color, at);
    }
    if (lane() < ZONE_PLACES)
      list.rows[count + lane()] = firstRowOf(color) + BY_ZONE_SQUARE + lane() * ZONE_STATES + state;
    count += ZONE_PLACES;
  }

  DEVICE void addAttacked(int piece, int at) {
    const int color = colorOf(piece);
    const Camp &own = found.camps[color], &enemy = found.camps[color ^ 1];
    const bool isAttacked = piece && typeOf(piece) != KING && enemy.byAny.has(at);
    int row = BY_ATTACKED_PIECE;
    if (isAttacked) {
      const int cheapness =
          enemy.byPawns.has(at) + enemy.byLightPieces.has(at) + enemy.byGenerals.has(at) + enemy.byArmy.has(at);
      const int attack = 2 * (5 * nibbleFor(TACTICAL_KIND, piece) + cheapness) + enemy.twiceByArmy.has(at);
      const int guards = own.byAny.has(at) + own.byArmy.has(at) + own.twiceByArmy.has(at);
      row += 3 * (4 * attack + guards) + min(distance(at, position.kingOf(color)), 3) - 1;
    }
    add(isAttacked, color, row);
  }

  DEVICE void addMajor(int piece, int from, Bitboard moves) {
    const int defender = colorOf(piece) ^ 1;
    const Camp &own = found.camps[defender], &enemy = found.camps[defender ^ 1];
    const Bitboard safeMoves = moves & ~own.byGenerals & (enemy.twiceByArmy | ~own.byAny);
    const int freedom = 10 * (2 * (typeOf(piece) > KING) + ((piece & 7) == BISHOP)) + min(safeMoves.count(), 9);
    const u32 camp = farRanks(defender ^ 1, 3);
    const int standing =
        4 * (camp >> bitOf(from) & 1) + 2 * (safeMoves & inEachWord(camp)).isAny() + own.byAny.has(from);
    add(isMajor(piece), defender, BY_MAJOR_PIECE + 8 * freedom + standing);
  }

  DEVICE void lookForMate(int piece, int from, Bitboard targets, u32 promoting) {
    const int defender = colorOf(piece) ^ 1;
    forEachSquare(targets, [&](int to) {
      const Move move = makeMove(from, to) | (promoting >> bitOf(to) & 1 ? PROMOTES : 0);
      const Bitboard& attacks = reach(piece + promotionOf(move), to);
      if (attacks.has(position.kingOf(defender)) && !(found.camps[defender].flights & ~attacks).isAny()) mate = move;
    });
  }

  DEVICE void addChecks(int piece, int from, Bitboard moves) {
    const int type = typeOf(piece), defender = colorOf(piece) ^ 1, king = position.kingOf(defender);
    const Camp& own = found.camps[defender];
    const u32 zone = farRanks(defender ^ 1, 3), promoting = type >= GOLD ? 0 : zone >> bitOf(from) & 1 ? ~0u : zone;
    const Bitboard ring = neighbours(king);
    Bitboard plain = reach(piece ^ 16, king), crowned = reach(makePiece(defender, GOLD), king);
    if (isMajor(piece)) plain = (piece & 7) == BISHOP ? own.diagonal : own.straight, crowned = ring;
    const Bitboard checks = moves & (plain | (crowned & inEachWord(type >= HORSE ? ~0u : promoting)));
    const Bitboard safe = checks & own.safeForMoves;
    const int manner = 4 * safe.isAny() + 2 * (checks & own.pieces).isAny() + (checks & ring).isAny();
    const bool counts = piece && type != LANCE && type != KING && checks.isAny();
    add(counts, defender, BY_CHECKING_PIECE + 8 * nibbleFor(TACTICAL_KIND, piece) + manner);
    if (counts && defender != position.side() && (safe & ring).isAny() && !found.camps[defender ^ 1].shields.has(from))
      lookForMate(piece, from, safe & ring, promoting);
  }

  DEVICE void addPieces() {
    for (int first = 0; first < found.pieceCount; first += LANES) {
      const int index = min(first + lane(), found.pieceCount - 1), at = found.squares[index];
      const int piece = first + lane() == index ? found.board[at] : 0;
      const Bitboard moves = found.attacks[index] & ~found.camps[colorOf(piece)].pieces;
      addAttacked(piece, at);
      if (first == 0) addMajor(piece, at, moves);
      addChecks(piece, at, moves);
    }
  }

  DEVICE void addCheckingDrops(int defender) {
    const Camp& own = found.camps[defender];
    const Move drop = tacticalTables.closeDrops[defender][position.kingOf(defender)][lane()];
    const int type = droppedType(drop), to = targetOf(drop);
    u32 mark = 0;
    if (drop && own.safeForDrops.has(to) && countInHand(position.handOf(defender ^ 1), type)) {
      const int flights = (own.flights & ~reach(makePiece(defender ^ 1, type), to)).count();
      mark = 1 << (4 * type + min(flights, 3));
      if (flights == 0 && defender != position.side()) mate = drop;
    }
    // Lane n stands for row n, and the fewest flights are the lowest mark among a type's four.
    const u32 marks = unionOfLanes(mark);
    if (marks) add(__ffs(marks >> (lane() & ~3)) == (lane() & 3) + 1, defender, BY_CHECKING_DROP + lane());
  }

  DEVICE void addForks() {
    const int defender = position.side() ^ 1, type = KNIGHT + (lane() >> 2 & 3), backward = makePiece(defender, type);
    const Camp& own = found.camps[defender];
    const int at = found.squares[min(lane(), found.officerCount - 1)], officer = found.board[at];
    const bool isVictim = lane() < found.officerCount && colorOf(officer) == defender && typeOf(officer) != KING;
    const u32 loose = lanesWhere(isVictim && !own.byAny.has(at)), rooks = lanesWhere(isVictim && (officer & 7) == ROOK);
    const u32 aboveKnight = lanesWhere(isVictim && typeOf(officer) > KNIGHT),
              aboveSilver = lanesWhere(isVictim && typeOf(officer) > SILVER);
    u32 victims = type == KNIGHT ? aboveKnight : loose | (type == SILVER ? aboveSilver : type == BISHOP ? rooks : 0);
    if (!countInHand(position.moversHand, type)) victims = 0;
    u32 once = 0, twice = 0;
    for (; victims; victims &= victims - 1) {
      const int index = __ffs(victims) - 1;
      const u32 drops =
          type >= BISHOP ? found.slides[type == BISHOP][index].mine() : reach(backward, found.squares[index]).mine();
      twice |= once & drops;
      once |= drops;
    }
    const u32 checking = type == BISHOP ? own.diagonal.mine()
                         : type == ROOK ? own.straight.mine()
                                        : reach(backward, position.kingOf(defender)).mine();
    const bool checks = lanesWhere(once & checking & own.safeForDrops.mine()) >> lane() & 7;
    const bool forks = lanesWhere(twice & own.safeForDrops.mine()) >> lane() & 7;
    add((lane() & ~12) == 0 && (checks || forks), defender, BY_FORK + 2 * type + checks);
  }

public:
  DEVICE RowLister(const Position& position) : position(position) {}

  DEVICE Move run() {
    countTensions();
    syncLanes();
    addTensions();
    addRings();
    addPieces();
    addCheckingDrops(BLACK);
    addCheckingDrops(WHITE);
    addForks();
#pragma unroll 1
    for (int color = BLACK; color <= WHITE; color++) addZone(color);
    list.count = count;
    syncLanes();
    return largestOfLanes(mate);
  }
};

/** Needs a survey, of a position not in check. Returns a legal check that probably mates, or 0. */
OUTLINED Move listTacticalRows(Position position) { return RowLister(position).run(); }

/** A lane's eight neurons, which repeat every four lanes. The first two lanes add their squares, and the others
 * subtract. */
struct TacticalSums {
  int sums[8];

  DEVICE static int sign() { return lane() & 2 ? -1 : 1; }
  DEVICE int value() const {
    int total = 0;
#pragma unroll
    for (int sum : sums) total += sum * sum;
    return int(sumOfLanes(lane() < 4 ? sign() * total : 0)) / SQUARE_UNIT;
  }
};

/** `weights` are bytes, with 128 added to each. */
DEVICE TacticalSums sumTacticalRows(const uint2* weights) {
  const TacticalRows& list = tacticalRows();
  u32 pairs[4] = {};
#pragma unroll 4
  for (int index = lane() >> 2; index < list.count; index += 8) {
    const uint2 bytes = weights[4 * list.rows[index] + (lane() & 3)];
    pairs[0] += bytes.x & 0x00ff00ff;
    pairs[1] += bytes.x >> 8 & 0x00ff00ff;
    pairs[2] += bytes.y & 0x00ff00ff;
    pairs[3] += bytes.y >> 8 & 0x00ff00ff;
  }
  TacticalSums result;
#pragma unroll
  for (int pair = 0; pair < 4; pair++) {
#pragma unroll
    for (int bits = 4; bits < LANES; bits *= 2) pairs[pair] += fromPartner(pairs[pair], bits);
    const int neuron = pair / 2 * 4 + pair % 2;
    result.sums[neuron] = max(int(pairs[pair] & 0xffff) - 128 * list.count, 0);
    result.sums[neuron + 2] = max(int(pairs[pair] >> 16) - 128 * list.count, 0);
  }
  return result;
}
