// Lists the legal moves, without useless non-promotions. The search rules out a mating pawn drop after it is played.
#pragma once
#include "survey.h"

enum Breadth { NOISY_MOVES, SOUND_MOVES, ALL_MOVES };

struct MoveList {
  u16 moves[600];
  u32 count;
};
__shared__ MoveList moveLists[WARPS_PER_BLOCK];
DEVICE MoveList& moveList() { return moveLists[warpInBlock()]; }

/** Where a move ends a check, and where the king would stay in a slider's line. */
struct Evasions {
  Bitboard targets, behindKing;
};

DEVICE Evasions findEvasions(const Position& position) {
  const Survey& found = survey();
  const int side = position.side(), king = position.kingOf(side);
  Evasions evasions{inEachWord(FULL_WORD), {}};
  if (!position.inCheck()) return evasions;
  for (int first = 0; first < found.pieceCount; first += LANES) {
    const int index = first + lane();
    u32 checkers = lanesWhere(index < found.pieceCount && found.attacks[index].has(king) &&
                              colorOf(found.board[found.squares[index]]) != side);
    for (; checkers; checkers &= checkers - 1) {
      const int from = found.squares[first + __ffs(checkers) - 1];
      evasions.targets = evasions.targets & (geometry.between[king][from] | geometry.only[from]);
      evasions.behindKing = evasions.behindKing | (reach(found.board[from], from) & geometry.through[king][from]);
    }
  }
  return evasions;
}

/** Differs by lane. */
DEVICE void listMovesOf(const Position& position, int index, const Evasions& evasions, Breadth breadth) {
  const Survey& found = survey();
  const int side = position.side(), from = found.squares[index], type = typeOf(found.board[from]);
  const Camp &own = found.camps[side], &enemy = found.camps[side ^ 1];
  if (colorOf(found.board[from]) != side) return;
  Bitboard targets =
      found.attacks[index] & ~own.pieces & (type == KING ? ~(enemy.byAny | evasions.behindKing) : evasions.targets);
  if (own.shields.has(from)) targets = targets & geometry.through[position.kingOf(side)][from];
  const u32 zone = farRanks(side, 3), promoting = type >= GOLD ? 0 : zone >> bitOf(from) & 1 ? ~0u : zone;
  const u32 mustPromote = type == SILVER ? 0 : type == LANCE || type == KNIGHT ? farRanks(side, 2) : promoting;
  if (breadth == NOISY_MOVES) targets = targets & (enemy.pieces | inEachWord(type == PAWN ? zone : 0));
  if (!targets.isAny()) return;
  const int count = (targets & inEachWord(promoting)).count() + (targets & inEachWord(~mustPromote)).count();
  u16* next = moveList().moves + atomicAdd(&moveList().count, u32(count));
#pragma unroll
  for (int word = 0; word < 3; word++)
    for (u32 rest = targets.word[word]; rest; rest &= rest - 1) {
      const Move move = makeMove(from, WORD_SQUARES * word + __ffs(rest) - 1);
      if (rest & -rest & promoting) *next++ = move | PROMOTES;
      if (rest & -rest & ~mustPromote) *next++ = move;
    }
}

/** See assembly/search/survey.ts. */
DEVICE Bitboard wastefulDrops(const Position& position) {
  const int side = position.side(), king = position.kingOf(side ^ 1);
  const Camp &own = survey().camps[side], &enemy = survey().camps[side ^ 1];
  return ((enemy.byAny & ~own.byAny) | enemy.byPawns) & ~(neighbours(king) | reach(makePiece(side ^ 1, KNIGHT), king));
}

DEVICE void listDrops(const Position& position, Bitboard targets, Breadth breadth, int& count) {
  const int side = position.side();
  const Bitboard pawns = survey().pawns & survey().camps[side].pieces;
  const Bitboard sound = breadth == SOUND_MOVES ? targets & ~wastefulDrops(position) : targets;
  for (int type = PAWN; type <= GOLD; type++) {
    if (!countInHand(position.moversHand, type)) continue;
    const u32 room = ~farRanks(side, type == KNIGHT ? 2 : type <= LANCE);
#pragma unroll
    for (int word = 0; word < 3; word++) {
      const u32 squares =
          room & (type == PAWN ? targets.word[word] & filesWithout(pawns.word[word]) : sound.word[word]);
      if (squares >> lane() & 1)
        moveList().moves[count + lanesBefore(squares)] = makeDrop(type, WORD_SQUARES * word + lane());
      count += __popc(squares);
    }
  }
}

/** Needs a survey. Returns the number of moves. */
OUTLINED int listMoves(Position position, Breadth breadth) {
  const Evasions evasions = findEvasions(position);
  publish(moveList().count, 0u);
  for (int index = lane(); index < survey().pieceCount; index += LANES) listMovesOf(position, index, evasions, breadth);
  syncLanes();
  int count = moveList().count;
  if (breadth != NOISY_MOVES) listDrops(position, evasions.targets & ~survey().occupied, breadth, count);
  syncLanes();
  return count;
}
