// Playing from opening books. Nothing here or below it needs Node.
import { InputError } from "../base/errors.ts";
import { toNotice } from "../base/notice.ts";
import type { Random } from "../base/random.ts";
import type { BookLookup } from "../engine/book/entry.ts";
import type { BookFile } from "../engine/book/format/book-file.ts";
import { BookChoice } from "../engine/book/play/choose.ts";
import { openBook } from "../engine/book/play/open.ts";
import { BOOK_OPTIONS, BUILT_IN_BOOK, NO_BOOK } from "../engine/book/play/options.ts";
import type { Engine } from "../engine/engine.ts";
import type { Limits } from "../engine/limits.ts";
import { FAILURES, NOTICES } from "../engine/notices.ts";
import { OPTIONS } from "../engine/options.ts";
import type { UsiExtension } from "./command.ts";
import { EXTRA_COMMANDS } from "./extra-commands.ts";

export { type BookFile, bookFromBytes } from "../engine/book/format/book-file.ts";
export { BOOK_OPTIONS, BUILT_IN_BOOK, NO_BOOK };

/**
 * Where books come from. A host without files passes bytes:
 *
 *     bookExtension({
 *       builtIn: async () => bookFromBytes("the built-in book", await fetchBytes(urlOfEvalBookDb)),
 *       open: async (name) => [bookFromBytes(name, givenBooks.get(name) ?? (await fetchBytes(name)))],
 *     });
 *
 * and selects a book by setting `BookFile` to a name that its `open` knows. Books open in `Engine.prepare`. An InputError
 * becomes a notice, and play goes on without a book.
 */
export interface BookSource {
  /** eval/book.db */
  builtIn(): BookFile | Promise<BookFile>;
  /** The files that `BookFile` and `BookDir` stand for, in the order in which to consult them. */
  open(name: string, folder: string): BookFile[] | Promise<BookFile[]>;
  /** A text that changes when those files do. With it, `isready` opens a changed book again. */
  stamp?(name: string, folder: string): string;
}

/** The built-in book answers only a `go` with a clock. Any other book also answers one with a depth, nodes or movetime. */
export function bookExtension(source: BookSource, random: Random = Math.random): UsiExtension {
  let files: BookFile[] = [];
  let books: BookLookup[] = [];
  let openedWith = "";
  let stamp: string | undefined;
  let isMeasuring = false;

  function close(): void {
    for (const file of files) file.close?.();
    files = [];
    books = [];
  }

  /** A book that fails must not cost the game. */
  function giveUp(engine: Engine, error: unknown): undefined {
    close();
    if (!(error instanceof InputError)) throw error;
    engine.onNotice(FAILURES.bookFailed(toNotice(error)));
    return undefined;
  }

  async function prepare(engine: Engine): Promise<void> {
    const { options } = engine;
    const name = options.get(BOOK_OPTIONS.ownBook) ? options.get(BOOK_OPTIONS.file) || NO_BOOK : NO_BOOK;
    const folder = options.get(BOOK_OPTIONS.folder);
    const isBuiltIn = name === BUILT_IN_BOOK;
    // The built-in book is sorted, and searching it saves loading it at start-up.
    const onTheFly = isBuiltIn || options.get(BOOK_OPTIONS.onTheFly);
    const ignoresPly = options.get(BOOK_OPTIONS.ignoresPly);
    // A file that changes during a game is not loaded on the clock.
    if (!engine.current) stamp = isBuiltIn || name === NO_BOOK ? undefined : source.stamp?.(name, folder);
    const wishes = JSON.stringify([name, folder, onTheFly, ignoresPly, stamp]);
    if (wishes === openedWith) return;
    openedWith = wishes;
    close();
    if (name === NO_BOOK) return;
    try {
      files = isBuiltIn ? [await source.builtIn()] : await source.open(name, folder);
      const notify = (message: string): void => engine.onNotice(NOTICES.bookWarning(message));
      books = files.map((file) => openBook(file, { onTheFly, ignoresPly, notify }));
    } catch (error) {
      giveUp(engine, error);
    }
  }

  function mayAnswer({ options }: Engine, { infinite, searchMoves, clock }: Limits): boolean {
    if (books.length === 0 || isMeasuring || infinite || searchMoves || options.get(OPTIONS.analyseMode)) return false;
    return clock !== undefined || options.get(BOOK_OPTIONS.file) !== BUILT_IN_BOOK;
  }

  return {
    options: Object.values(BOOK_OPTIONS),
    prepare,
    close,
    answer(engine, limits) {
      if (!mayAnswer(engine, limits)) return undefined;
      const notify = (message: string): void => engine.onNotice(NOTICES.bookWarning(message));
      try {
        return new BookChoice(books, engine.board, engine.options, notify, random).answer();
      } catch (error) {
        return giveUp(engine, error);
      }
    },
    commands: {
      async bench(command, context) {
        isMeasuring = true;
        try {
          await EXTRA_COMMANDS.bench!(command, context);
        } finally {
          isMeasuring = false;
        }
      },
    },
  };
}
