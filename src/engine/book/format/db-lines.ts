// The lines of YaneuraOu's text format.
import { InputError, quote } from "../../../base/errors.ts";
import { formatMove, type Move, NO_MOVE, parseMove } from "../../../shogi/move.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { parseSfen } from "../../../shogi/sfen.ts";
import { type BookMove, NO_PLY } from "../entry.ts";

export const DB_HEADER = "#YANEURAOU-DB2016 1.00";
export const MAX_LINE_LENGTH = 2 ** 20;

const FIELD_COUNT = 5;
const MAX_VALUE = 2 ** 31 - 1;
const NO_MOVE_WORD = /^(none|resign)$/i;

/** A line without its comment and outer spaces, and with typed look-alikes of ASCII characters made plain. */
export function contentOf(line: string): string {
  if (!/[^!-"$-~ ]|\/\//.test(line)) return line.trim();
  const plain = line
    .normalize("NFKC")
    .replaceAll("\x1a", "")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\u2010-\u2015\u2212]/g, "-");
  return plain.replace(/(^|\s)(#|\/\/).*/s, "").trim();
}

/** The number of positions that a `# NOE:` line promises. */
export function statedSize(text: string): number | undefined {
  const [, size] = /^#(?:.*,)? ?NOE: ?(\d+)/m.exec(text) ?? [];
  return size === undefined ? undefined : Number(size);
}

export function isPositionLine(content: string): boolean {
  return /^sfen(\s|$)/i.test(content);
}

/** The ply is NO_PLY if the line has none. */
export function parsePositionLine(content: string): Setup {
  const setup = parseSfen(content.slice("sfen".length));
  if (!/\s\d+$/.test(content.slice(-12))) setup.ply = NO_PLY;
  return setup;
}

/** As `split(" ")`, which is slow for short strings. */
function splitAtSpaces(text: string): string[] {
  const fields = [];
  let start = 0;
  for (let end; (end = text.indexOf(" ", start)) >= 0; start = end + 1) fields.push(text.slice(start, end));
  fields.push(text.slice(start));
  return fields;
}

function splitFields(content: string): string[] {
  const fields = splitAtSpaces(content);
  // ShogiHome has left fields empty: `7i6h none   8` has a count of 8.
  const isPlain = !fields.includes("") || (fields.length === FIELD_COUNT && fields[1] !== "");
  return isPlain && !content.includes("\t") ? fields : content.split(/\s+/);
}

function parseMoveField(field: string, meaning: string): Move {
  const move = parseMove(field) ?? (NO_MOVE_WORD.test(field) ? NO_MOVE : undefined);
  if (move === undefined) throw new InputError(`${meaning} ${quote(field)} is not a move in USI notation`);
  return move;
}

function parseNumberField(field: string, meaning: string, warn: (text: string) => void): number {
  if (/^[+-]?\d+(\.\d*)?$/.test(field)) return Math.trunc(Number(field)) || 0;
  if (field !== "" && !NO_MOVE_WORD.test(field)) warn(`the ${meaning} ${quote(field)} is not a number, and reads as 0`);
  return 0;
}

/** Undefined if the line says that there is no move. */
export function parseMoveLine(content: string, warn: (text: string) => void): BookMove | undefined {
  const [move = "", reply = "none", value = "", depth = "", count = "1"] = splitFields(content);
  const parsed = {
    move: parseMoveField(move, "the line is not a position, and"),
    reply: reply === "win" ? NO_MOVE : parseMoveField(reply, "the reply"),
    value: Math.max(-MAX_VALUE, Math.min(parseNumberField(value, "value", warn), MAX_VALUE)),
    depth: Math.max(0, parseNumberField(depth, "depth", warn)),
    count: Math.max(0, Math.min(parseNumberField(count, "count", warn), Number.MAX_SAFE_INTEGER)),
  };
  return parsed.move === NO_MOVE ? undefined : parsed;
}

export function formatMoveLine({ move, reply, value, depth, count }: BookMove, showsCount = true): string {
  const line = `${formatMove(move)} ${reply === NO_MOVE ? "none" : formatMove(reply)} ${value} ${depth}`;
  return showsCount ? `${line} ${count}` : line;
}
