import type { Board } from "../wasm/board.ts";
import { InputError, withPlace } from "../base/errors.ts";
import type { GameLine } from "../shogi/game-line.ts";
import { contentLines, decodeText, type NumberedLine } from "../base/text.ts";
import { readBytes } from "./files.ts";

const MAX_LIST_BYTES = 256 * 2 ** 20;

/** The lines of a text file that have content, however it was saved. */
export function readContentLines(path: string): NumberedLine[] {
  return contentLines(decodeText(readBytes(path, MAX_LIST_BYTES)));
}

export interface ListedPosition extends GameLine {
  lineNumber: number;
}

/**
 * A file with one position on each line, in any spelling that `parseGameLine` reads. Every line is checked on `board`,
 * and comes back with a canonical SFEN.
 */
export function readPositionFile(path: string, board: Board): ListedPosition[] {
  const positions = readContentLines(path).map(({ number, text }) => ({
    ...withPlace(`${path}:${number}`, () => board.setGame(text).toGameLine()),
    lineNumber: number,
  }));
  if (positions.length === 0) throw new InputError(`${path} holds no positions`);
  return positions;
}
