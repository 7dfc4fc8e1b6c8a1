import { neighbours, reach } from "./attacks";
import { advanced, Bitboard, both, either, firstSquare, isAny, noSquares, withoutFirst } from "./bitboard";
import { BLACK, Color, WHITE } from "./piece";
import { Position } from "./position";
import { bishopAttacks, fileAttacks, rookAttacks } from "./sliders";

/** The squares that one side attacks. Each of the first five sets includes those before it. */
@unmanaged
export class Coverage {
  byPawns!: Bitboard;
  /** Lances and knights. */
  byLightPieces!: Bitboard;
  /** Silvers, golds, and what moves like a gold. */
  byGenerals!: Bitboard;
  /** Everything but the king. */
  byArmy!: Bitboard;
  byAny!: Bitboard;
  twiceByArmy!: Bitboard;
  byBishops!: Bitboard;
  byRooks!: Bitboard;
}

/** Which attacks a set of pieces has. It is constant at each call, so that no loop asks. */
const enum Gait {
  Steps,
  Forward,
  Diagonal,
  Straight,
}

/** Adds what `pieces` attack to the army's sets, and returns it. @inline */
function cover(coverage: Coverage, position: Position, pieces: Bitboard, gait: Gait): Bitboard {
  let army = coverage.byArmy;
  let twice = coverage.twiceByArmy;
  let covered = noSquares();
  for (let rest = pieces; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    let attacks = reach(position.pieceOn(from), from);
    if (gait == Gait.Forward) attacks = both(attacks, fileAttacks(from, position.occupied));
    if (gait == Gait.Diagonal)
      attacks = both(attacks, either(neighbours(from), bishopAttacks(from, position.occupied)));
    if (gait == Gait.Straight) attacks = both(attacks, either(neighbours(from), rookAttacks(from, position.occupied)));
    twice = either(twice, both(army, attacks));
    army = either(army, attacks);
    covered = either(covered, attacks);
  }
  coverage.byArmy = army;
  coverage.twiceByArmy = twice;
  return covered;
}

/** For each ply of a line: both sides' coverage, and then the key of the board that it is for. */
const KEY_AT = 2 * offsetof<Coverage>();
const SLOT_BYTES = KEY_AT + 64;
/** More than the plies of any search. */
const SLOTS = 256;
export const COVERAGE_WORKSPACE_BYTES = SLOTS * SLOT_BYTES;

let slots: usize = 0;

export function useCoverageWorkspace(address: usize): void {
  slots = address;
}

/** @inline */
function slotFor(position: Position): usize {
  return slots + (position.ply & (SLOTS - 1)) * SLOT_BYTES;
}

/** Needs `findCoverage` before it is read. @inline */
export function coverageOf(position: Position, color: Color): Coverage {
  return changetype<Coverage>(slotFor(position) + color * offsetof<Coverage>());
}

function findCoverageOf(position: Position, color: Color): void {
  const coverage = coverageOf(position, color);
  const own = position.piecesOf(color);
  coverage.twiceByArmy = noSquares();
  coverage.byArmy = coverage.byPawns = advanced(color, both(position.pawns, own));
  cover(coverage, position, both(position.lances, own), Gait.Forward);
  cover(coverage, position, both(position.knights, own), Gait.Steps);
  coverage.byLightPieces = coverage.byArmy;
  cover(coverage, position, both(either(position.silvers, position.golds), own), Gait.Steps);
  coverage.byGenerals = coverage.byArmy;
  coverage.byBishops = cover(coverage, position, both(position.bishops, own), Gait.Diagonal);
  coverage.byRooks = cover(coverage, position, both(position.rooks, own), Gait.Straight);
  coverage.byAny = either(coverage.byArmy, neighbours(position.kingOf(color)));
}

/** The evaluation and the search both ask, so the answer is kept. @inline */
export function findCoverage(position: Position): void {
  if (load<u64>(slotFor(position), KEY_AT) == position.boardKey) return;
  findCoverageOf(position, BLACK);
  findCoverageOf(position, WHITE);
  store<u64>(slotFor(position), position.boardKey, KEY_AT);
}

/** The pieces of `color`, pawns and king aside, that a cheaper piece of the `enemy` attacks. @inline */
export function attackedByCheaper(position: Position, color: Color, enemy: Coverage): Bitboard {
  const lightPieces = both(either(position.lances, position.knights), enemy.byPawns);
  const generals = both(either(position.silvers, position.golds), enemy.byLightPieces);
  const majors = both(either(position.bishops, position.rooks), enemy.byGenerals);
  return both(either(lightPieces, either(generals, majors)), position.piecesOf(color));
}
