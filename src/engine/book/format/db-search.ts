import { InputError, quote } from "../../../base/errors.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { formatSfen } from "../../../shogi/sfen.ts";
import { type BookLookup, type BookMove, mergeMove, NO_PLY } from "../entry.ts";
import { type BookFile, encodingOf, SAMPLE_PLACES } from "./book-file.ts";
import {
  contentOf,
  isPositionLine,
  MAX_LINE_LENGTH,
  parseMoveLine,
  parsePositionLine,
  statedSize,
} from "./db-lines.ts";

const WINDOW_BYTES = 1024;
const POSITIONS_PER_PLACE = 4;
const NEWLINE = 10;

const decoder = new TextDecoder();

interface Line {
  offset: number;
  content: string;
}

/** The lines that start at or after `from`. */
function* linesFrom(file: BookFile, from: number): Generator<Line> {
  let offset = Math.max(0, from - 1);
  let isPartial = from > 0;
  for (let length = WINDOW_BYTES; offset < file.size;) {
    const bytes = file.read(offset, length);
    let start = 0;
    for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1, isPartial = false)
      if (!isPartial) yield { offset: offset + start, content: contentOf(decoder.decode(bytes.subarray(start, end))) };
    if (bytes.length < length) {
      if (!isPartial) yield { offset: offset + start, content: contentOf(decoder.decode(bytes.subarray(start))) };
      return;
    }
    if (start === 0 && (length *= 2) > MAX_LINE_LENGTH)
      throw new InputError(`${file.name}: the line at byte ${offset} is longer than ${MAX_LINE_LENGTH} characters`);
    offset += start;
  }
}

function* positionsFrom(file: BookFile, from: number): Generator<Line, undefined> {
  for (const line of linesFrom(file, from)) if (isPositionLine(line.content)) yield line;
}

function withoutPly(content: string): string {
  return content.replace(/ \d+$/, "");
}

function canonicalLine(setup: Setup): string {
  return withoutPly(`sfen ${formatSfen({ ...setup, ply: 1 })}`);
}

/** Looks positions up by binary search over the bytes of a sorted, canonical text book. */
export class DbSearch implements BookLookup {
  constructor(
    private readonly file: BookFile,
    private readonly ignoresPly: boolean,
    private readonly warn: (message: string) => void,
  ) {}

  find(setup: Setup): BookMove[] {
    const wanted = canonicalLine(setup);
    const moves: BookMove[] = [];
    let matches = false;
    for (const { offset, content } of linesFrom(this.file, this.lowerBound(wanted))) {
      if (isPositionLine(content)) {
        if (withoutPly(content) !== wanted) break;
        matches = this.ignoresPly || content === `${wanted} ${setup.ply}`;
      } else if (matches && content !== "") this.readMove(content, offset, moves);
    }
    return moves;
  }

  /** Why the file cannot be searched, judging by a sample of it. */
  findFlaw(places = SAMPLE_PLACES): string | undefined {
    const { file } = this;
    if (encodingOf(file) !== "utf-8") return "it is in UTF-16";
    if (/\r[^\r\n]/.test(decoder.decode(file.read(0, WINDOW_BYTES)))) return "its lines end in CR alone";
    let previous: Line = { offset: -1, content: "" };
    for (let place = 0; place <= places; place++) {
      const from = Math.min(Math.floor((file.size * place) / places), file.size - WINDOW_BYTES / 2);
      let seen = 0;
      for (const line of positionsFrom(file, Math.max(from, previous.offset + 1))) {
        const text = withoutPly(line.content);
        if (!isCanonical(line.content)) return `${quote(line.content, 120)} is not canonical`;
        if (text < withoutPly(previous.content)) return `it is not sorted near byte ${line.offset}`;
        previous = line;
        if (++seen === POSITIONS_PER_PLACE) break;
      }
      if (seen === 0) break;
    }
    return previous.offset < 0 ? "it holds no sfen line" : undefined;
  }

  /** Without reading it all: a program that states the size also ends the last line. */
  get seemsCut(): boolean {
    const { file } = this;
    return (
      statedSize(decoder.decode(file.read(0, WINDOW_BYTES))) !== undefined && file.read(file.size - 1, 1)[0] !== NEWLINE
    );
  }

  /** An offset from which the first position is the first that is not below `wanted`. */
  private lowerBound(wanted: string): number {
    let low = 0;
    let high = this.file.size;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const line = positionsFrom(this.file, middle).next().value;
      if (line && withoutPly(line.content) < wanted) low = line.offset + 1;
      else high = middle;
    }
    return low;
  }

  private readMove(content: string, offset: number, moves: BookMove[]): void {
    const warn = (text: string): void => this.warn(`${this.file.name}, the line at byte ${offset}: ${text}`);
    try {
      const move = parseMoveLine(content, warn);
      if (move) mergeMove(moves, move);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.message);
    }
  }
}

function isCanonical(content: string): boolean {
  try {
    const setup = parsePositionLine(content);
    return content === canonicalLine(setup) + (setup.ply === NO_PLY ? "" : ` ${setup.ply}`);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
