// Books for measuring. Their positions and moves are legal, and their values are random.
import type { Board } from "../../src/wasm/board.ts";
import { formatMove, isDrop, type Move, originOf, targetOf } from "../../src/shogi/move.ts";
import { pick, type Random, seededRandom } from "../../src/base/random.ts";
import { DB_HEADER } from "../../src/engine/book/format/db-lines.ts";

const MOVES_PER_POSITION = 4;
const MAX_PLY = 120;
const CHUNK_LENGTH = 2 ** 16;

/** Every position likes the same moves, so lines transpose. Taking a move back makes cycles, and checks make check loops. */
function chooseMoves(board: Board, earlier: Move | undefined, tastes: Float64Array, random: Random): Move[] {
  const chosen = new Set<Move>();
  const back = earlier === undefined || isDrop(earlier) ? 0 : (targetOf(earlier) << 7) | originOf(earlier);
  if (back && random() < 0.5 && board.isLegal(back)) chosen.add(back);
  const check = random() < 0.3 ? pick(board.legalMoves("checks"), random) : undefined;
  if (check) chosen.add(check);
  const legal = board.legalMoves();
  while (chosen.size < Math.min(MOVES_PER_POSITION, legal.length)) {
    let best = pick(legal, random)!;
    for (let draws = 0; draws < 5 && legal.length > 2 * MOVES_PER_POSITION; draws++) {
      const move = pick(legal, random)!;
      if (tastes[move]! > tastes[best]!) best = move;
    }
    chosen.add(best);
  }
  return [...chosen];
}

/** A book of `size` positions from the board's, root first, with transpositions and cycles. */
export function* tangledBook(board: Board, size: number): Generator<string> {
  const random = seededRandom(size);
  const tastes = Float64Array.from({ length: 2 ** 16 }, random);
  const seen = new Float64Array(size * 2);
  function isNew(): boolean {
    const key = Number(board.key >> 11n) + 1;
    let slot = key % seen.length;
    while (seen[slot] !== 0 && seen[slot] !== key) slot = (slot + 1) % seen.length;
    return seen[slot] !== (seen[slot] = key);
  }

  let text = `${DB_HEADER}\n`;
  let written = 0;
  /** Writes up to `budget` positions, and returns how many. */
  function* grow(budget: number, last?: Move, earlier?: Move): Generator<string, number> {
    if (budget < 1 || written === size || board.ply > MAX_PLY || !isNew()) return 0;
    written++;
    const moves = chooseMoves(board, earlier, tastes, random);
    text += `sfen ${board.sfen}\n`;
    for (const move of moves) text += `${formatMove(move)} none ${Math.round(random() * 400) - 200} 20 1\n`;
    if (text.length > CHUNK_LENGTH) {
      yield text;
      text = "";
    }
    let used = 1;
    for (const [index, move] of moves.entries()) {
      const share = index === moves.length - 1 ? 1 : random() ** 2;
      board.push(move);
      used += yield* grow(Math.round((budget - used) * share), move, last);
      board.pop();
    }
    return used;
  }
  // Lines that transpose leave some of their budget unused.
  yield* grow(Math.ceil(size * 1.05));
  yield text;
}

/** Every arrangement of the letters, in byte order. */
function arrangements(letters: string): string[] {
  if (letters === "") return [""];
  return [...new Set(letters)]
    .sort()
    .flatMap((first) => arrangements(letters.replace(first, "")).map((rest) => first + rest));
}

const WHITE_RANKS = arrangements("lnsgkgsnl");
const BLACK_RANKS = arrangements("LNSGKGSNL");
const PAWN_MOVES = Array.from({ length: 9 }, (_, file) => `${file + 1}g${file + 1}f none ${file * 3} 24 1\n`).join("");

/** Start positions with shuffled back ranks, in byte order. */
export function shuffledStart(index: number): string {
  const white = WHITE_RANKS[Math.floor(index / BLACK_RANKS.length)]!;
  return `${white}/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/${BLACK_RANKS[index % BLACK_RANKS.length]!} b - 1`;
}

export function sortedEntry(index: number): string {
  return `sfen ${shuffledStart(index)}\n${PAWN_MOVES}`;
}

/** A sorted book of every second shuffled start, so that the others are misses. */
export function* sortedBook(size: number): Generator<string> {
  yield `${DB_HEADER}\n`;
  for (let from = 0; from < size; from += 1000)
    yield Array.from({ length: Math.min(1000, size - from) }, (_, index) => sortedEntry(2 * (from + index))).join("");
}
