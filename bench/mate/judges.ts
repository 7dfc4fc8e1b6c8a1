// Judges of the mate solver that share none of its search. The tests use them too.
import type { Board } from "../../src/wasm/board.ts";
import { pick, type Random } from "../../src/base/random.ts";
import { BLACK, GOLD, HAND_TYPES, KING, makePiece, PIECES_IN_SET, PROMOTED, WHITE } from "../../src/shogi/pieces.ts";
import { InputError } from "../../src/base/errors.ts";
import { countPieces, emptySetup } from "../../src/shogi/setup.ts";
import { type Move, PieceType, Position, Square } from "tsshogi";

function canMove(position: Position): boolean {
  const { color } = position;
  const origins = [
    ...Square.all.filter((square) => position.board.at(square)?.color === color),
    ...Object.values(PieceType).filter((type) => position.hand(color).count(type) > 0),
  ];
  const isValid = (move: Move | null): boolean =>
    move !== null && (position.isValidMove(move) || position.isValidMove(move.withPromote()));
  return origins.some((from) => Square.all.some((to) => isValid(position.createMove(from, to))));
}

/** Why tsshogi rejects a line of USI moves as a mate by checks, if it does. */
export function faultOfLine(sfen: string, line: readonly string[]): string | undefined {
  const position = Position.newBySFEN(sfen)!;
  const seen = new Set([position.sfen]);
  for (const [index, usi] of line.entries()) {
    const move = position.createMoveByUSI(usi);
    if (!move || !position.doMove(move)) return `${usi} is illegal`;
    if (index % 2 === 0 && !position.checked) return `${usi} does not check`;
    if (seen.has(position.sfen)) return `${usi} repeats a position`;
    seen.add(position.sfen);
  }
  return line.length % 2 === 1 && !canMove(position) ? undefined : "it does not end in mate";
}

function isMated(board: Board, plies: number): boolean {
  return board.legalMoves().every((move) => {
    if (plies === 0) return false;
    const isLost = matesWithin(board.push(move), plies - 1);
    board.pop();
    return isLost;
  });
}

/** A plain depth-limited search, with no table. */
export function matesWithin(board: Board, plies: number): boolean {
  return board.legalMoves("checks").some((move) => {
    const mates = isMated(board.push(move), plies - 1);
    board.pop();
    return mates;
  });
}

/** The length of the shortest mate, if it is within `maxPlies`. */
export function plainMateLength(board: Board, maxPlies: number): number | undefined {
  for (let plies = 1; plies <= maxPlies; plies += 2) if (matesWithin(board, plies)) return plies;
  return undefined;
}

/** A few pieces around White's king. Black may have a king nearby, and White may lack some types to interpose. */
export function randomProblem(board: Board, random: Random): string {
  const below = (count: number): number => Math.floor(random() * count);
  for (;;) {
    const setup = emptySetup();
    const place = (piece: number, span: number): void => void (setup.squares[below(span) * 9 + below(span)] ||= piece);
    place(makePiece(WHITE, KING), 3);
    if (random() < 0.4) place(makePiece(BLACK, KING), 6);
    for (let count = 2 + below(6); count > 0; count--) {
      const type = pick(HAND_TYPES, random)!;
      place(makePiece(random() < 0.55 ? BLACK : WHITE, type < GOLD && random() < 0.2 ? type + PROMOTED : type), 5);
    }
    for (let count = below(4); count > 0; count--) setup.hands[BLACK][pick(HAND_TYPES, random)!]!++;
    const counts = countPieces(setup);
    const share = random();
    for (const type of HAND_TYPES)
      if (random() < share)
        setup.hands[WHITE][type] = Math.min(1 + below(3), Math.max(0, PIECES_IN_SET[type]! - counts[type]!));
    try {
      return board.setSetup(setup).sfen;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}
