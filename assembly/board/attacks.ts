import {
  allSquares,
  Bitboard,
  both,
  either,
  except,
  farRanks,
  firstSquare,
  includeAt,
  isAny,
  noSquares,
  withoutFirst,
} from "./bitboard";
import {
  BISHOP,
  BLACK,
  Color,
  colorOf,
  DRAGON,
  HORSE,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  PAWN,
  Piece,
  PIECE_CODES,
  PieceType,
  ROOK,
  SILVER,
  typeOf,
  WHITE,
} from "./piece";
import { bishopAttacks, fileAttacks, rookAttacks } from "./sliders";
import { fileOf, forward, isOnBoard, makeSquare, rankOf, Square, SQUARE_COUNT } from "./square";

const REACH = memory.data((SQUARE_COUNT + 1) * PIECE_CODES * 16, 64);
const APPROACHES = memory.data((SQUARE_COUNT + 1) * 2 * 16, 64);

/** What `piece` attacks from `square` on an empty board. */
export function reach(piece: Piece, square: Square): Bitboard {
  return v128.load((square << 9) + (piece << 4), REACH);
}

export function neighbours(square: Square): Bitboard {
  return reach(KING, square);
}

/** The squares from which a stepping piece of `attacker` could touch the neighbours of `king`, or give check. */
export function approachesTo(king: Square, attacker: Color): Bitboard {
  return v128.load((king << 5) + (attacker << 4), APPROACHES);
}

/** @inline */
export function lanceAttacks(color: Color, square: Square, occupied: Bitboard): Bitboard {
  return both(fileAttacks(square, occupied), reach(makePiece(color, LANCE), square));
}

const SLIDING_TYPES = (1 << LANCE) | (1 << BISHOP) | (1 << ROOK) | (1 << HORSE) | (1 << DRAGON);

export function isSlider(piece: Piece): bool {
  return ((SLIDING_TYPES >> typeOf(piece)) & 1) != 0;
}

/** @inline */
export function slidingAttacks(piece: Piece, square: Square, occupied: Bitboard): Bitboard {
  const lines = (piece & 7) == BISHOP ? bishopAttacks(square, occupied) : rookAttacks(square, occupied);
  return both(either(lines, neighbours(square)), reach(piece, square));
}

/** A copy at every call would enlarge the download. */
function sharedSlidingAttacks(piece: Piece, square: Square, occupied: Bitboard): Bitboard {
  return slidingAttacks(piece, square, occupied);
}

/** @inline */
export function attacksOf(piece: Piece, square: Square, occupied: Bitboard): Bitboard {
  return isSlider(piece) ? sharedSlidingAttacks(piece, square, occupied) : reach(piece, square);
}

/** The squares on which `piece` still has a move. */
export function standingRoom(piece: Piece): Bitboard {
  const type = typeOf(piece);
  return except(allSquares(), farRanks(colorOf(piece), type == KNIGHT ? 2 : i32(type <= LANCE)));
}

function isStepOf(type: PieceType, sideways: i32, ahead: i32): bool {
  if (type == KNIGHT) return ahead == 2 && sideways != 0;
  if (ahead == 2 || (ahead == 0 && sideways == 0)) return false;
  if (type == PAWN) return ahead == 1 && sideways == 0;
  if (type == SILVER) return ahead == 1 || (ahead == -1 && sideways != 0);
  if (type == KING || type >= HORSE) return true;
  if (type == LANCE || type == BISHOP || type == ROOK) return false;
  return ahead >= 0 || sideways == 0;
}

function initReach(color: Color, type: PieceType, square: Square): void {
  const address = REACH + (square << 9) + (makePiece(color, type) << 4);
  if ((type & 7) == BISHOP) v128.store(address, bishopAttacks(square, noSquares()));
  if ((type & 7) == ROOK) v128.store(address, rookAttacks(square, noSquares()));
  for (let ahead = -1; ahead <= 8; ahead++) {
    for (let sideways = -1; sideways <= 1; sideways++) {
      const file = fileOf(square) + sideways;
      const rank = rankOf(square) + ahead * forward(color);
      const attacks = type == LANCE ? ahead > 0 && sideways == 0 : ahead <= 2 && isStepOf(type, sideways, ahead);
      if (attacks && isOnBoard(file, rank)) includeAt(address, makeSquare(file, rank));
    }
  }
}

function initApproaches(king: Square, attacker: Color): void {
  const backwardKnight = makePiece(attacker == BLACK ? WHITE : BLACK, KNIGHT);
  let origins = noSquares();
  for (let rest = either(neighbours(king), reach(backwardKnight, king)); isAny(rest); rest = withoutFirst(rest)) {
    const square = firstSquare(rest);
    origins = either(origins, either(neighbours(square), reach(backwardKnight, square)));
  }
  v128.store(APPROACHES + (king << 5) + (attacker << 4), origins);
}

export function initAttacks(): void {
  for (let square = 0; square < SQUARE_COUNT; square++) {
    for (let type = PAWN; type <= DRAGON; type++) {
      initReach(BLACK, type, square);
      initReach(WHITE, type, square);
    }
  }
  for (let square = 0; square < SQUARE_COUNT; square++) {
    initApproaches(square, BLACK);
    initApproaches(square, WHITE);
  }
}
