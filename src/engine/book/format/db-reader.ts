import type { Board } from "../../../wasm/board.ts";
import { InputError } from "../../../base/errors.ts";
import { formatMove } from "../../../shogi/move.ts";
import { checkSetup } from "../../../shogi/setup.ts";
import type { Book } from "../book.ts";
import { type BookFile, encodingOf } from "./book-file.ts";
import {
  contentOf,
  isPositionLine,
  MAX_LINE_LENGTH,
  parseMoveLine,
  parsePositionLine,
  statedSize,
} from "./db-lines.ts";

const CHUNK_BYTES = 2 ** 16;
const BEFORE_FIRST_POSITION = -1;
const IN_SKIPPED_POSITION = -2;

/** Each message begins with its place in the file. */
export interface ReadOptions {
  /** If given, positions are checked on it, and illegal moves are left out with a warning. */
  board?: Board | undefined;
  /** A line or record that cannot be read. Unless this throws, it is skipped, a position together with its moves. */
  onFault(message: string): void;
  onWarning(message: string): void;
  onComment?(): void;
}

function forEachLine(file: BookFile, onLine: (line: string, number: number) => void): void {
  const decoder = new TextDecoder(encodingOf(file));
  let number = 0;
  let rest = "";
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const text = rest + decoder.decode(file.read(offset, CHUNK_BYTES), { stream: true });
    // A CR at the very end may be half of a CRLF, so it waits for the next chunk.
    const lines = text.includes("\r") ? text.split(/\r\n|\r(?!$)|\n/) : text.split("\n");
    rest = lines.pop()!;
    for (const line of lines) onLine(line, ++number);
    if (rest.length > MAX_LINE_LENGTH)
      throw new InputError(`${file.name}:${number + 1}: the line is longer than ${MAX_LINE_LENGTH} characters`);
  }
  onLine(rest, number + 1);
}

/** Adds a text book, in any order and spelling, to `book`. */
export function readDb(file: BookFile, book: Book, { board, onFault, onWarning, onComment }: ReadOptions): void {
  let position = BEFORE_FIRST_POSITION;
  let lineNumber = 0;
  let positionCount = 0;
  let promised = 0;
  const warn = (text: string): void => onWarning(`${file.name}:${lineNumber}: ${text}`);

  function beginPosition(): void {
    position = IN_SKIPPED_POSITION;
    positionCount++;
  }

  function readPosition(content: string): void {
    beginPosition();
    const setup = parsePositionLine(content);
    // Some published books hold an empty board as a marker.
    if (!setup.squares.some(Boolean)) return;
    if (board) board.setSetup(setup);
    else checkSetup(setup);
    position = book.addPosition(setup);
  }

  function readMove(content: string): void {
    const move = parseMoveLine(content, warn);
    if (position === BEFORE_FIRST_POSITION) throw new InputError("a move comes before the first sfen line");
    if (!move || position === IN_SKIPPED_POSITION) return;
    if (board && !board.isLegal(move.move)) warn(`${formatMove(move.move)} is illegal, and is left out`);
    else book.addMove(position, move);
  }

  forEachLine(file, (line, number) => {
    lineNumber = number;
    const content = contentOf(line);
    if (content.length < line.length && /(^|\s)(#(?!YANEURAOU| NOE:)|\/\/)/.test(line)) onComment?.();
    if (position === BEFORE_FIRST_POSITION) promised = statedSize(line) ?? promised;
    try {
      if (isPositionLine(content)) readPosition(content);
      else if (content !== "") readMove(content);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // It may be a position with a damaged keyword, whose moves must not go to the position before it.
      if (content.split("/").length > 2 && !isPositionLine(content)) beginPosition();
      onFault(`${file.name}:${number}: ${error.message}`);
    }
  });
  if (positionCount < promised)
    onWarning(
      `${file.name} holds ${positionCount} of the ${promised} positions that its header states: it may be cut off`,
    );
}
