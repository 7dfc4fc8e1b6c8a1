import { decodeText } from "../base/encoding.ts";
import { InputError, withPlace } from "../base/errors.ts";
import { contentLines, type NumberedLine } from "../base/text.ts";
import type { GameLine } from "../shogi/game-line.ts";
import type { Board } from "../wasm/board.ts";
import { readBytes } from "./files.ts";

const MAX_LIST_BYTES = 256 * 2 ** 20;
const MAX_LIST_LINES = 4_000_000;

/** The lines of a text file that have content, however it was saved. */
export function readContentLines(path: string): NumberedLine[] {
  const lines: NumberedLine[] = [];
  for (const line of contentLines(decodeText(readBytes(path, MAX_LIST_BYTES))))
    if (lines.push(line) > MAX_LIST_LINES)
      throw new InputError(`cannot read ${path}: it has more than the limit of ${MAX_LIST_LINES} lines`);
  return lines;
}

/** A file with one item on each line. An error of `parse` gets the file and the line. `items` names them, in the plural. */
export function readListFile<T>(path: string, items: string, parse: (text: string, lineNumber: number) => T): T[] {
  const lines = readContentLines(path);
  if (lines.length === 0) throw new InputError(`${path} holds no ${items}`);
  return lines.map(({ number, text }) => withPlace(`${path}:${number}`, () => parse(text, number)));
}

/** Positions in any spelling that `parseGameLine` reads, with canonical SFENs. `check` sees `board` at the end of each. */
export function readPositionFile(path: string, board: Board, check?: () => unknown): GameLine[] {
  return readListFile(path, "positions", (text) => {
    board.setGame(text);
    check?.();
    return board.toGameLine();
  });
}
