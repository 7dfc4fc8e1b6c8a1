import { Book } from "../../src/engine/book/book.ts";
import { bookFromBytes } from "../../src/engine/book/format/book-file.ts";
import { readBook } from "../../src/engine/book/format/read.ts";
import { dbChunks, ybbChunks } from "../../src/engine/book/format/write.ts";
import { Board } from "../../src/wasm/board.ts";
import { InputError } from "../../src/base/errors.ts";
import { loadCore } from "../../src/node/platform.ts";

export const board = new Board(loadCore("single"));

/** The SFEN after `moves`, from the start position or from `start`. */
export function after(moves, start = "startpos") {
  return board.setGame(`${start} moves ${moves}`).sfen;
}

/** A book's text, from the moves that lead to each position and its move lines. */
export function bookText(entries, start) {
  return Object.entries(entries)
    .map(([moves, lines]) => [`sfen ${after(moves, start)}`, ...lines, ""].join("\n"))
    .join("");
}

export function fileOf(contents, name = "test.db") {
  return bookFromBytes(name, Buffer.from(contents));
}

/** As the tools read: a bad line throws, and illegal moves go to `warnings`. */
export function read(contents, warnings = []) {
  const book = new Book();
  const onFault = (message) => {
    throw new InputError(message);
  };
  readBook(fileOf(contents), book, { board, onFault, onWarning: (message) => warnings.push(message) });
  return book;
}

export function toDb(book, layout = { isSorted: true, showsCounts: true }) {
  return [...dbChunks(book, layout)].join("");
}

export function toYbb(book) {
  return Buffer.concat([...ybbChunks(book)]);
}
