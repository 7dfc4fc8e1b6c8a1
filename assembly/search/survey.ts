// What the board offers the side to move: which squares are worth attacking, and who holds each square. Most of a shogi
// position's hundred moves attack nothing or lose the piece, and this is how the search tells them from the others.
import { isSlider, neighbours, reach, slidingAttacks } from "../board/attacks";
import { Bitboard, both, either, except, LOW_LANE_SQUARES, only, packSets } from "../board/bitboard";
import { attackedByCheaper, coverageOf, findCoverage } from "../board/coverage";
import { Move, NO_MOVE, pieceAfter, targetOf } from "../board/move";
import { KNIGHT, makePiece, opponent } from "../board/piece";
import { Position } from "../board/position";
import { NO_SQUARE, SQUARE_COUNT } from "../board/square";

/** Squares that a move may attack. The order is that of `targetsMissed`. */
@unmanaged
export class Targets {
  king!: Bitboard;
  majors!: Bitboard;
  /** Pawns and the king aside. */
  pieces!: Bitboard;
  loosePieces!: Bitboard;
  /** Where the enemy would move if it could. */
  threat!: Bitboard;
  /** Own pieces that the enemy could win, and the squares next to the own king that it attacks. */
  inNeed!: Bitboard;
  /** Next to the enemy king, and attacked already. */
  besieged!: Bitboard;
  /** Next to the enemy king, and guarded by it alone. */
  breaches!: Bitboard;
}

/** `threat` is the move that refuted a pass, or NO_MOVE. */
export function findTargets(targets: Targets, position: Position, threat: Move): void {
  findCoverage(position);
  const side = position.side;
  const own = coverageOf(position, side);
  const enemy = coverageOf(position, opponent(side));
  const enemies = position.piecesOf(opponent(side));
  const king = position.kingOf(opponent(side));
  const hanging = position.own(except(enemy.byAny, either(own.byAny, position.pawns)));
  const threatened = either(attackedByCheaper(position, side, enemy), hanging);
  targets.king = only(king);
  targets.majors = both(either(position.bishops, position.rooks), enemies);
  targets.pieces = except(enemies, either(position.pawns, only(king)));
  targets.loosePieces = except(targets.pieces, enemy.byAny);
  targets.threat = only(select(NO_SQUARE, targetOf(threat), threat == NO_MOVE));
  targets.inNeed = either(threatened, both(neighbours(position.kingOf(side)), enemy.byAny));
  targets.besieged = both(neighbours(king), own.byAny);
  targets.breaches = except(neighbours(king), enemy.byArmy);
}

/** Where a dropped piece other than a pawn would simply be taken, and not even near the enemy king. Needs `findTargets`. @inline */
export function wastefulDrops(position: Position): Bitboard {
  const side = position.side;
  const enemy = coverageOf(position, opponent(side));
  const king = position.kingOf(opponent(side));
  const checking = either(neighbours(king), reach(makePiece(opponent(side), KNIGHT), king));
  return except(either(except(enemy.byAny, coverageOf(position, side).byAny), enemy.byPawns), checking);
}

/** @inline */
function packedHits(attacks: Bitboard, first: Bitboard, second: Bitboard, third: Bitboard, fourth: Bitboard): v128 {
  return packSets(both(attacks, first), both(attacks, second), both(attacks, third), both(attacks, fourth));
}

/** An i16 for each of the targets: −1 if the moved piece will not attack it, else 0. @inline */
export function targetsMissed(targets: Targets, occupied: Bitboard, move: Move): v128 {
  const piece = pieceAfter(move);
  const attacks = isSlider(piece) ? slidingAttacks(piece, targetOf(move), occupied) : reach(piece, targetOf(move));
  const hits = i16x8.narrow_i32x4_s(
    packedHits(attacks, targets.king, targets.majors, targets.pieces, targets.loosePieces),
    packedHits(attacks, targets.threat, targets.inNeed, targets.besieged, targets.breaches),
  );
  return i16x8.eq(hits, i16x8.splat(0));
}

/**
 * Who holds a square, in one byte: 16 × the cheapest attacker + 8 if it is guarded + 4 if twice + 2 if it is attacked twice
 * + 1 if it is in a major piece's way. For an own piece, the 2 means that it is the threat's target.
 */
export type Control = i32;
export const CONTROLS = 6 * 16;

export const enum Attacker {
  None,
  King,
  Major,
  General,
  LightPiece,
  Pawn,
}

export function cheapestAttacker(control: Control): Attacker {
  return control >> 4;
}

/** Up to two. */
export function guardCount(control: Control): i32 {
  return ((control >> 3) & 1) + ((control >> 2) & 1);
}

export const CONTROL_MAP_BYTES: usize = 96;
/** For each square, the byte of a bitboard that holds it, and its bit in that byte. */
const BYTE_OF_SQUARE = memory.data(<i32>CONTROL_MAP_BYTES, 16);
const BIT_OF_SQUARE = memory.data(<i32>CONTROL_MAP_BYTES, 16);

export function initSurvey(): void {
  // The places after the last square get bits that are never set.
  for (let square: usize = 0; square < CONTROL_MAP_BYTES; square++) {
    const bit = square + usize(square >= <usize>LOW_LANE_SQUARES);
    store<u8>(square, bit >> 3, BYTE_OF_SQUARE);
    const mask: usize = 1 << (bit & 7);
    store<u8>(square, mask, BIT_OF_SQUARE);
  }
}

/** Doubles each square's byte, and adds 1 if the square is in `set`. @inline */
function appendBit(controls: v128, set: Bitboard, bytes: v128, bits: v128): v128 {
  return i8x16.sub(i8x16.add(controls, controls), i8x16.eq(v128.and(v128.swizzle(set, bytes), bits), bits));
}

/** Writes each square's `Control` to `map`, and 0 for NO_SQUARE. Needs `findTargets`. */
export function mapControls(map: usize, position: Position, targets: Targets): void {
  const own = coverageOf(position, position.side);
  const enemy = coverageOf(position, opponent(position.side));
  // The enemy's sets are nested, and an `Attacker` is the number of them that hold the square.
  const fromLight = enemy.byLightPieces;
  const majorOrGeneral = except(enemy.byArmy, fromLight);
  const isOdd = either(either(except(enemy.byAny, enemy.byArmy), except(enemy.byGenerals, fromLight)), enemy.byPawns);
  const guarded = own.byAny;
  const guardedTwice = either(own.twiceByArmy, both(own.byArmy, neighbours(position.kingOf(position.side))));
  const attackedTwice = either(
    enemy.twiceByArmy,
    both(enemy.byArmy, neighbours(position.kingOf(opponent(position.side)))),
  );
  const pressed = v128.bitselect(targets.threat, attackedTwice, position.occupied);
  const inTheWay = v128.bitselect(
    either(own.byBishops, own.byRooks),
    either(enemy.byBishops, enemy.byRooks),
    position.occupied,
  );
  for (let at: usize = 0; at < <usize>SQUARE_COUNT; at += 16) {
    const bytes = v128.load(at, BYTE_OF_SQUARE);
    const bits = v128.load(at, BIT_OF_SQUARE);
    let controls = appendBit(i8x16.splat(0), fromLight, bytes, bits);
    controls = appendBit(appendBit(controls, majorOrGeneral, bytes, bits), isOdd, bytes, bits);
    controls = appendBit(appendBit(controls, guarded, bytes, bits), guardedTwice, bytes, bits);
    v128.store(map + at, appendBit(appendBit(controls, pressed, bytes, bits), inTheWay, bytes, bits));
  }
}
