import type { Book } from "../book.ts";
import { type BookFile, identifyFormat } from "./book-file.ts";
import { readDb, type ReadOptions } from "./db-reader.ts";
import { YbbFile } from "./ybb.ts";

const MESSAGES_SHOWN = 10;

/** Adds a book of either format to `book`. */
export function readBook(file: BookFile, book: Book, options: ReadOptions): void {
  if (identifyFormat(file) === "db") readDb(file, book, options);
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
