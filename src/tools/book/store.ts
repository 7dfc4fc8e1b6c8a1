// Reading and writing whole books for the tools.
import { decodeText } from "../../base/encoding.ts";
import type { Board } from "../../wasm/board.ts";
import { InputError } from "../../base/errors.ts";
import { NO_MOVE } from "../../shogi/move.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { Book } from "../../engine/book/book.ts";
import { openBookFile } from "../../node/disk-books.ts";
import { type BookView, byCountThenValue, withMoves } from "../../engine/book/entry.ts";
import { YBB_MAGIC } from "../../engine/book/format/book-file.ts";
import { readBook, Warnings } from "../../engine/book/format/read.ts";
import { dbChunks, type DbLayout, ybbChunks } from "../../engine/book/format/write.ts";
import { type FileKind, withOutput } from "../../node/output.ts";

export interface ToolContext {
  board: Board;
  warn(message: string): void;
  /** Progress, which may be shown or not. */
  report(text: string): void;
  /** Otherwise a line that cannot be read ends the work, before anything is written. */
  skipsBadLines?: boolean | undefined;
  /** Otherwise an output replaces only a file of its own kind. */
  overwrites?: boolean | undefined;
}

export interface LoadedBook {
  book: Book;
  /** Illegal moves, skipped lines, and fields that were not numbers. */
  warningCount: number;
  commentCount: number;
}

/** Merges the files in order. Only legal positions and moves are kept. */
export function loadBooks(paths: readonly string[], context: ToolContext): LoadedBook {
  const loaded = { book: new Book(), warningCount: 0, commentCount: 0 };
  for (const path of paths) {
    const file = openBookFile(path);
    const warnings = new Warnings(context.warn);
    const read = (offset: number, length: number): Uint8Array => {
      if (length > 1024) context.report(`reading ${path}: ${Math.floor((100 * offset) / file.size)}%`);
      return file.read(offset, length);
    };
    const onFault = (message: string): void => {
      if (!context.skipsBadLines) throw new InputError(message);
      warnings.add(`${message}; it is skipped`);
    };
    const options = { board: context.board, onFault, onWarning: warnings.add, onComment: () => loaded.commentCount++ };
    try {
      readBook({ ...file, read }, loaded.book, options);
    } finally {
      file.close?.();
    }
    warnings.finish(path);
    loaded.warningCount += warnings.count;
  }
  return loaded;
}

export const BOOK_FILE: FileKind = {
  name: "a book",
  matches: (start) =>
    start.includes(YBB_MAGIC) ||
    /^(#YANEURAOU|\s*sfen\s.*[\r\n]+((#|\/\/).*[\r\n]+)*\s*([1-9][a-i]|[A-Z]\*)[1-9][a-i])/im.test(decodeText(start)),
};

/** Runs `work`, which writes the book `path`, once it is known that it can and may. */
export function withBookOutput<T>(
  path: string,
  { overwrites }: ToolContext,
  work: () => T | Promise<T>,
  kind = BOOK_FILE,
): Promise<T> {
  if (/\.(bin|sbk)$/i.test(path))
    throw new InputError(`cannot write ${path}: Apery and ShogiGUI books are only read. Name a .db or a .ybb file`);
  return withOutput(path, overwrites ? undefined : kind, work);
}

/** Whether any move has a reply or was played more than once. */
export function hasRepliesOrCounts(book: BookView): boolean {
  for (let index = 0; index < book.size; index++)
    if (book.movesOf(index).some(({ reply, count }) => reply !== NO_MOVE || count > 1)) return true;
  return false;
}

function isYbb(path: string): boolean {
  return /\.ybb$/i.test(path);
}

/** The name decides the format. A crash or a full disk leaves the old file whole. */
export function saveBook(path: string, book: BookView, layout: DbLayout): void {
  replaceFile(path, isYbb(path) ? ybbChunks(book) : dbChunks(book, layout));
}

/** Sorted, with each position's moves in the order in which they are considered. */
export function saveCanonical(path: string, book: BookView, { warn, report }: ToolContext): void {
  if (isYbb(path) && hasRepliesOrCounts(book))
    warn(`${path} has no replies or counts: the .ybb format cannot hold them`);
  report(`writing ${path}`);
  const ordered = withMoves(book, (index) => book.movesOf(index).sort(byCountThenValue));
  saveBook(path, ordered, { isSorted: true, showsCounts: true });
}
