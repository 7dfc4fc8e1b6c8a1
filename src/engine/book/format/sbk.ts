// ShogiGUI's book: a graph of states in Protocol Buffers. Only its roots have an SFEN, so it has to be read whole.
import { InputError, withPlace } from "../../../base/errors.ts";
import {
  DROP_FLAG,
  formatMove,
  isDrop,
  isPromotion,
  type Move,
  NO_MOVE,
  originOf,
  PROMOTION_FLAG,
  targetOf,
} from "../../../shogi/move.ts";
import {
  BISHOP,
  colorOf,
  GOLD,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  opponent,
  PAWN,
  PROMOTED,
  ROOK,
  SILVER,
  typeOf,
  unpromoted,
} from "../../../shogi/pieces.ts";
import { checkSetup, type Setup } from "../../../shogi/setup.ts";
import { formatSfen, parseSfen, START_SFEN } from "../../../shogi/sfen.ts";
import type { Book } from "../book.ts";
import type { BookFile } from "./book-file.ts";
import type { ReadOptions } from "./db-reader.ts";
import { fieldsOf } from "./protobuf.ts";

const MAX_BYTES = 2 ** 30;
// The numbers of the fields.
const BOOK_STATES = 3;
const STATE = { id: 1, sfen: 7, comment: 8, moves: 9 };
const MOVE = { bits: 1, mark: 2, weight: 3, next: 4 };
/** 疑問手 and 悪手 follow 絶対手 and 好手. */
const FIRST_BAD_MARK = 3;
const DROPPED_TYPES = [undefined, PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK];

type StoredMove = Record<keyof typeof MOVE, number>;
interface State {
  id: number;
  sfen: string;
  hasComment: boolean;
  moves: StoredMove[];
}

function parseStoredMove(bytes: Uint8Array): StoredMove {
  const fields = new Map(fieldsOf(bytes));
  const read = (field: number): number => Number(fields.get(field) ?? 0) || 0;
  return { bits: read(MOVE.bits), mark: read(MOVE.mark), weight: read(MOVE.weight), next: read(MOVE.next) };
}

function parseState(bytes: Uint8Array): State {
  const state: State = { id: 0, sfen: "", hasComment: false, moves: [] };
  for (const [field, value] of fieldsOf(bytes)) {
    if (typeof value === "number") state.id = field === STATE.id ? value : state.id;
    else if (field === STATE.sfen) state.sfen = new TextDecoder().decode(value);
    else if (field === STATE.comment) state.hasComment = value.length > 0;
    else if (field === STATE.moves) state.moves.push(parseStoredMove(value));
  }
  return state;
}

/** Four bits each for the origin's rank and file, which are 0 for a drop, and then for the target's. */
function toMove(bits: number): Move {
  const square = (shift: number): number => {
    const [rank, file] = [(bits >> shift) & 15, (bits >> (shift + 4)) & 15];
    if (rank < 1 || rank > 9 || file < 1 || file > 9) throw new InputError("a move is damaged");
    return (file - 1) * 9 + rank - 1;
  };
  const dropped = (bits & 255) === 0 && DROPPED_TYPES[(bits >> 24) & 15];
  if (dropped) return DROP_FLAG | (dropped << 7) | square(8);
  return (bits & (1 << 19) ? PROMOTION_FLAG : 0) | (square(0) << 7) | square(8);
}

/** It checks only that the pieces are there to make the move. */
function after({ squares: before, hands: held, side, ply }: Setup, move: Move): Setup {
  const [squares, hands] = [before.slice(), held.map((hand) => [...hand]) as Setup["hands"]];
  const [origin, target] = [originOf(move), targetOf(move)];
  const piece = isDrop(move) ? makePiece(side, origin) : squares[origin]!;
  const captured = squares[target]!;
  const isAtHand = isDrop(move) ? hands[side][origin]!-- > 0 && !captured : piece !== 0 && colorOf(piece) === side;
  const isBlocked = captured !== 0 && (colorOf(captured) === side || typeOf(captured) === KING);
  if (!isAtHand || isBlocked || (isPromotion(move) && typeOf(piece) > ROOK))
    throw new InputError(`${formatMove(move)} cannot be played`);
  if (captured) hands[side][unpromoted(typeOf(captured))]!++;
  if (!isDrop(move)) squares[origin] = 0;
  squares[target] = piece + (isPromotion(move) ? PROMOTED : 0);
  return { squares, hands, side: opponent(side), ply: ply + 1 };
}

/** ShogiGUI never plays a move of weight 0. Where there are no weights at all, the marks decide. */
function isPlayed({ weight, mark }: StoredMove, { moves }: State): boolean {
  return moves.some((each) => each.weight > 0) ? weight > 0 : mark < FIRST_BAD_MARK;
}

/** A move's weight becomes its count. Its value is 0. */
export function readSbk(file: BookFile, book: Book, { board, onFault, onWarning, onComment }: ReadOptions): void {
  if (file.size > MAX_BYTES) throw new InputError(`${file.name} is larger than the limit of 1 GB for a .sbk book`);
  const unread = new Map<number, Uint8Array>();
  const queue: { sfen: string; bytes: Uint8Array }[] = [];
  withPlace(file.name, () => {
    for (const [field, bytes] of fieldsOf(file.read(0, file.size))) {
      if (field !== BOOK_STATES || typeof bytes === "number") continue;
      const { id, sfen } = parseState(bytes);
      if (sfen || unread.size + queue.length === 0) queue.push({ sfen: sfen || START_SFEN, bytes });
      else unread.set(id, bytes);
    }
  });
  let unplayed = 0;

  function attempt(state: State, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onFault(`${file.name}, position ${state.id}: ${error.message}`);
    }
  }
  function readMove(state: State, setup: Setup, stored: StoredMove): void {
    const move = toMove(stored.bits);
    if (board && !board.isLegal(move))
      return onWarning(`${file.name}, position ${state.id}: ${formatMove(move)} is illegal, and is left out`);
    const next = after(setup, move);
    const bytes = unread.get(stored.next);
    if (bytes && unread.delete(stored.next)) queue.push({ sfen: formatSfen(next), bytes });
    if (!isPlayed(stored, state)) unplayed++;
    else
      book.addMove(book.addPosition(setup), {
        move,
        reply: NO_MOVE,
        value: 0,
        depth: 0,
        count: Math.max(0, stored.weight),
      });
  }

  while (queue.length > 0) {
    for (const { sfen, bytes } of queue.splice(0)) {
      const state = parseState(bytes);
      if (state.hasComment) onComment?.();
      attempt(state, () => {
        const setup = parseSfen(sfen.replace(/^sfen /, ""));
        if (board) board.setSetup(setup);
        else checkSetup(setup);
        for (const stored of state.moves) attempt(state, () => readMove(state, setup, stored));
      });
    }
  }
  if (unplayed > 0) onWarning(`${file.name}: moves that have no weight or are marked as bad, left out: ${unplayed}`);
  if (unread.size > 0) onWarning(`${file.name}: positions that no move leads to, left out: ${unread.size}`);
}
