// The books that the options name, from opening to closing. No book, however slow or broken, may cost the game.
import { InputError } from "../../../base/errors.ts";
import { toNotice } from "../../../base/notice.ts";
import { endsWithin } from "../../../base/waiting.ts";
import type { Setup } from "../../../shogi/setup.ts";
import type { Engine } from "../../engine.ts";
import { FAILURES, NOTICES } from "../../notices.ts";
import type { BookLookup } from "../entry.ts";
import type { BookFile } from "../format/book-file.ts";
import { isWebUrl, openRemoteBook } from "./open-remote.ts";
import { openBook } from "./open.ts";
import { BOOK_OPTIONS, BUILT_IN_BOOK, NO_BOOK } from "./options.ts";
import { fetchPosition } from "./probe.ts";

/** Outside a search. A book that takes longer goes on opening, and is used once it is there. */
const LONGEST_OPENING_MS = 15_000;
/** How long a server is left alone after it has failed. */
const REST_MS = 60_000;

/** Where books come from, besides URLs. An InputError becomes a notice, and play goes on without a book. */
export interface BookSource {
  /** eval/book.db */
  builtIn(): BookFile | Promise<BookFile>;
  /** Whether that is a download, which is put off until the book is asked. */
  isBuiltInCostly?: boolean;
  /** The files that `BookFile` and `BookDir` stand for, in the order in which to consult them. */
  open(name: string, folder: string): BookFile[] | Promise<BookFile[]>;
  /** The whole URL, if `name` is a relative one. */
  resolve?(name: string): string | undefined;
  /** A text that changes when those files do. With it, `isready` opens a changed book again. */
  stamp?(name: string, folder: string): string;
}

export class Shelf {
  books: BookLookup[] = [];
  /** Why there are none. */
  failure: InputError | undefined;
  private files: BookFile[] = [];
  private opening: Promise<void> | undefined;
  private openedWith = "";
  private stamp: string | undefined;
  /** Goes up with each closing, so that a book which arrives afterwards is dropped. */
  private generation = 0;
  private retriesAt = Infinity;

  constructor(private readonly source: BookSource) {}

  /** Whether `ready` may have to wait. */
  get isSlow(): boolean {
    return this.opening !== undefined || this.books.some((book) => book.fetch);
  }

  /** Starts opening what the options name, if that has changed. `isAsked`: a lookup follows. */
  update(engine: Engine, isAsked: boolean): void {
    const { options } = engine;
    const name = options.get(BOOK_OPTIONS.ownBook) ? options.get(BOOK_OPTIONS.file) || NO_BOOK : NO_BOOK;
    const folder = options.get(BOOK_OPTIONS.folder);
    const isBuiltIn = name === BUILT_IN_BOOK;
    // The built-in book is sorted, and searching it saves loading it at start-up.
    const onTheFly = isBuiltIn || options.get(BOOK_OPTIONS.onTheFly);
    const ignoresPly = options.get(BOOK_OPTIONS.ignoresPly);
    // A file that changes during a game is not loaded on the clock.
    if (!engine.current) this.stamp = isBuiltIn || name === NO_BOOK ? undefined : this.source.stamp?.(name, folder);
    const wishes = JSON.stringify([name, folder, onTheFly, ignoresPly, this.stamp]);
    if (wishes === this.openedWith && !(isAsked && performance.now() >= this.retriesAt)) return;
    this.close();
    if (name === NO_BOOK || (isBuiltIn && this.source.isBuiltInCostly && !isAsked)) return;
    this.openedWith = wishes;
    const { generation, source } = this;
    const url = isBuiltIn ? "" : (source.resolve?.(name) ?? name);
    const settings = { onTheFly, ignoresPly, notify: (text: string) => engine.onNotice(NOTICES.bookWarning(text)) };
    const open = async (): Promise<BookLookup[]> => {
      if (isWebUrl(url)) return [await openRemoteBook(url, settings)];
      const files = isBuiltIn ? [await source.builtIn()] : await source.open(name, folder);
      if (generation === this.generation) this.files = files;
      return files.map((file) => openBook(file, settings));
    };
    const isRemote = isWebUrl(url) || (isBuiltIn && source.isBuiltInCostly === true);
    this.opening = open().then(
      (books) => void (generation === this.generation && Object.assign(this, { books, opening: undefined })),
      (error: unknown) => void (generation === this.generation && this.giveUp(engine, error, isRemote)),
    );
  }

  /** A search waits for less: see `ready`. */
  async prepare(engine: Engine): Promise<void> {
    const before = this.opening;
    this.update(engine, false);
    if (engine.current || !this.opening || this.opening === before) return;
    if (!(await endsWithin(this.opening, LONGEST_OPENING_MS)))
      engine.onNotice(NOTICES.bookWarning("it is slow to arrive, and is used once it is there"));
  }

  /** Resolves when `books` can answer for `setup`, or have been given up. */
  async ready(engine: Engine, setup: Setup): Promise<void> {
    await this.opening;
    const { generation } = this;
    await fetchPosition(this.books, setup, engine.options.get(BOOK_OPTIONS.flipped)).catch((error: unknown) => {
      if (generation === this.generation) this.giveUp(engine, error, true);
    });
  }

  giveUp(engine: Engine, error: unknown, mayRecover = false): void {
    const { openedWith } = this;
    this.close();
    this.openedWith = openedWith;
    if (mayRecover) this.retriesAt = performance.now() + REST_MS;
    if (!(error instanceof InputError)) throw error;
    this.failure = error;
    engine.onNotice(FAILURES.bookFailed(toNotice(error)));
  }

  close(): void {
    for (const each of [...this.books, ...this.files]) each.close?.();
    Object.assign(this, {
      books: [],
      files: [],
      failure: undefined,
      opening: undefined,
      openedWith: "",
      retriesAt: Infinity,
    });
    this.generation++;
  }
}
