// What `tsubame book` and `makebook` do with files. Each returns a summary for the user.
import { InputError } from "../../base/errors.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { START_SFEN } from "../../shogi/sfen.ts";
import { readPositionFile } from "../../node/position-file.ts";
import { replaceFile } from "../../node/safe-write.ts";
import type { Book } from "../../engine/book/book.ts";
import { isSameFile } from "../../node/files.ts";
import { type FileKind, withOutput } from "../../node/output.ts";
import { type NextOptions, nextPositions } from "./solve/next.ts";
import { solveBook } from "./solve/solved-book.ts";
import { loadBooks, saveBook, saveCanonical, type ToolContext, withBookOutput } from "./store.ts";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** An input that turned out to be nothing must not replace a book. */
function loadForRewriting(inputs: readonly string[], output: string, context: ToolContext): Book {
  const { book, commentCount } = loadBooks(inputs, context);
  if (book.size === 0) throw new InputError(`there are no positions in ${inputs.join(" or ")}`);
  if (commentCount > 0) context.warn(`${counted(commentCount, "comment")} will not be in ${output}`);
  return book;
}

export function mergeFiles(inputs: readonly string[], output: string, context: ToolContext): Promise<string> {
  return withBookOutput(output, context, () => {
    const book = loadForRewriting(inputs, output, context);
    saveCanonical(output, book, context);
    return `wrote ${counted(book.size, "position")} and ${counted(book.moveCount, "move")} to ${output}`;
  });
}

export function solveFile(input: string, output: string, shrinks: boolean, context: ToolContext): Promise<string> {
  return withBookOutput(output, context, () => {
    const book = loadForRewriting([input], output, context);
    const onProgress = (done: number): void => context.report(`linking: ${Math.floor((100 * done) / book.size)}%`);
    const solved = solveBook(book, context.board, { shrinks, onProgress });
    context.report(`writing ${output}`);
    saveBook(output, solved, { isSorted: false, showsCounts: false });
    return `solved ${counted(book.size, "position")} into ${output}`;
  });
}

/** The start position if there is no file. */
export function readRoots(path: string | undefined, { board }: ToolContext): GameLine[] {
  return path === undefined ? [{ sfen: START_SFEN, moves: [] }] : readPositionFile(path, board);
}

export function findNext(input: string, options: NextOptions, context: ToolContext): string[] {
  return nextPositions(loadBooks([input], context).book, context.board, options);
}

const SFEN_LIST: FileKind = {
  name: "a list of SFENs",
  matches: (start) => /^([\w+]+\/){8}[\w+]+ [bw] \S+ \d+\r?\n/.test(start.toString()),
};

export function writeNext(input: string, output: string, options: NextOptions, context: ToolContext): Promise<string> {
  if (/\.(db|ybb)$/i.test(output) || isSameFile(output, input))
    throw new InputError(`${output} is the name of a book, but the output is a list of positions`);
  return withOutput(output, context.overwrites ? undefined : SFEN_LIST, () => {
    const sfens = findNext(input, options, context);
    replaceFile(output, sfens.map((sfen) => `${sfen}\n`).join(""));
    return `wrote ${counted(sfens.length, "position")} to ${output}`;
  });
}
