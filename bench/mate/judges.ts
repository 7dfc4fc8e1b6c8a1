// Judges of the mate solver that share none of its search. The tests use them too.
import type { Board } from "../../src/wasm/board.ts";
import { pick, type Random } from "../../src/base/random.ts";
import { targetOf } from "../../src/shogi/move.ts";
import {
  BISHOP,
  BLACK,
  formatSquare,
  GOLD,
  HAND_TYPES,
  KING,
  LANCE,
  makePiece,
  opponent,
  PAWN,
  PIECES_IN_SET,
  PROMOTED,
  ROOK,
  typeOf,
  unpromoted,
  WHITE,
} from "../../src/shogi/pieces.ts";
import { InputError } from "../../src/base/errors.ts";
import { countPieces, emptySetup, type Setup } from "../../src/shogi/setup.ts";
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

/** The position after an interposed piece on `square` is taken by `capture` and handed back, if that checks from there. */
function afterFreeCapture(board: Board, sfen: string, capture: number): string | undefined {
  const square = targetOf(capture);
  const taken = unpromoted(typeOf(board.setSfen(sfen).pieceOn(square)));
  const setup = board.push(capture).toSetup();
  setup.hands[opponent(setup.side)][taken]!--;
  setup.hands[setup.side][taken]!++;
  const king = Square.newByUSI(formatSquare(board.kingSquare(setup.side)!))!;
  const checkers = Position.newBySFEN(board.sfen)!.listAttackers(king);
  return checkers.some(({ usi }) => usi === formatSquare(square)) ? board.setSetup(setup).sfen : undefined;
}

function isMatedInTsume(board: Board, sfen: string, plies: number): boolean {
  return board
    .setSfen(sfen)
    .legalMoves()
    .every((move) => {
      const square = targetOf(move);
      const wasEmpty = board.setSfen(sfen).pieceOn(square) === 0;
      const after = board.push(move).sfen;
      const interposes = wasEmpty && typeOf(board.pieceOn(square)) !== KING;
      const captures = board.legalMoves("checks").filter((check) => interposes && targetOf(check) === square);
      const isFutile = captures.some((capture) => {
        const next = afterFreeCapture(board, after, capture);
        return next !== undefined && isMatedInTsume(board, next, plies);
      });
      return isFutile || (plies > 0 && matesInTsume(board, after, plies - 1));
    });
}

/** The rule of docs/mate.md for futile interpositions, word for word and with no table. It sets `board` at will. */
export function matesInTsume(board: Board, sfen: string, plies: number): boolean {
  const checks = board.setSfen(sfen).legalMoves("checks");
  return checks.some((check) => isMatedInTsume(board, board.setSfen(sfen).push(check).sfen, plies - 1));
}

type Arrange = (setup: Setup, place: (piece: number, span: number) => void, below: (count: number) => number) => void;

/** `place` puts a piece within `span` squares of White's corner. */
function legalArrangement(board: Board, random: Random, arrange: Arrange): string {
  const below = (count: number): number => Math.floor(random() * count);
  for (;;) {
    const setup = emptySetup();
    arrange(setup, (piece, span) => void (setup.squares[below(span) * 9 + below(span)] ||= piece), below);
    try {
      return board.setSetup(setup).sfen;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Black's ranging pieces stand at a distance, so that most checks can be blocked. */
export function randomDistantProblem(board: Board, random: Random): string {
  return legalArrangement(board, random, (setup, place, below) => {
    place(makePiece(WHITE, KING), 2);
    for (const type of [ROOK + PROMOTED, BISHOP, LANCE]) place(makePiece(BLACK, type), 6);
    for (const color of [BLACK, WHITE, WHITE] as const) place(makePiece(color, pick(HAND_TYPES, random)!), 4);
    setup.hands[WHITE][PAWN] = below(3);
    setup.hands[WHITE][GOLD] = below(2);
  });
}

/** A few pieces around White's king. Black may have a king nearby, and White may lack some types to interpose. */
export function randomProblem(board: Board, random: Random): string {
  return legalArrangement(board, random, (setup, place, below) => {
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
  });
}
