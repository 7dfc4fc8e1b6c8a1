import type { Book } from "../book.ts";
import { readApery } from "./apery.ts";
import type { BookFile } from "./book-file.ts";
import { readDb, type ReadOptions } from "./db-reader.ts";
import { identifyFormat } from "./identify.ts";
import { readSbk } from "./sbk.ts";
import { YbbFile } from "./ybb.ts";

const MESSAGES_SHOWN = 10;

/** Adds a book of any format to `book`. For Apery's, the options need a board. */
export function readBook(file: BookFile, book: Book, options: ReadOptions): void {
  const format = identifyFormat(file);
  if (format === "db") readDb(file, book, options);
  else if (format === "sbk") readSbk(file, book, options);
  else if (format === "apery") readApery(file, book, { ...options, board: options.board! });
  else new YbbFile(file).readInto(book, options);
}

/** Passes on the first few messages about a file, and counts the rest. */
export class Warnings {
  count = 0;

  constructor(private readonly notify: (message: string) => void) {}

  readonly add = (message: string): void => {
    if (++this.count <= MESSAGES_SHOWN) this.notify(message);
  };

  finish(name: string): void {
    if (this.count > MESSAGES_SHOWN) this.notify(`${name}: ${this.count - MESSAGES_SHOWN} more warnings`);
  }
}
