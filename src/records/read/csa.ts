import { importCSA, InvalidTurnError, type Move, parseCSAMove, type Record } from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at, type Notice } from "../../base/notice.ts";
import { linesOf, type NumberedLine } from "../../base/text.ts";
import { PIECE_PATTERN as PIECE } from "../csa-moves.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { RecordBuilder } from "./builder.ts";
import { addLine, checkLength, type GameReader, placeOf, unwrap } from "./lines.ts";

const MOVE = new RegExp(`^[-+](00|[1-9]{2})[1-9]{2}${PIECE}$`);
const SQUARE = new RegExp(`^(\\*|[-+]${PIECE})$`);
const PLACEMENT = new RegExp(`^(PI([1-9]{2}${PIECE})*|P[-+]([1-9]{2}${PIECE}|00(FU|KY|KE|GI|KI|KA|HI|AL))*)$`);
const HEADER = /^(V\d|N[-+]|\$[^:]+:)/;

/** Commas separate statements, except in text. */
function* statementsOf(line: NumberedLine): Generator<NumberedLine> {
  withPlace(placeOf(line), () => checkLength(line));
  for (const [text] of line.text.matchAll(/['N$].*|[^,\s][^,']*/gs)) yield { ...line, text: text.trimEnd() };
}

/** Editors trim the space that ends a row, and tsshogi then skips the row. */
function tidyRow(text: string): string {
  const squares = text.slice(2).match(/\*|[-+]?[^-+*\s]+|[-+]/g) ?? [];
  const unknown = squares.find((square) => !SQUARE.test(square));
  if (unknown) throw new InputError(RECORD_FAULTS.rowPiece(quote(unknown)));
  if (squares.length !== 9) throw new InputError(RECORD_FAULTS.rowLength(squares.length));
  return text.slice(0, 2) + squares.map((square) => (square === "*" ? " * " : square)).join("");
}

/** The headers and the start position, which is the even one unless the statements give another. */
export function readCsaHeader(statements: NumberedLine[], side: string): Record {
  const rows = new Set<string>();
  const tidy = statements.map((statement) =>
    withPlace(placeOf(statement), () => {
      const { text } = statement;
      if (HEADER.test(text) || PLACEMENT.test(text)) return text;
      if (!/^P[1-9]/.test(text)) throw new InputError(RECORD_FAULTS.notCsa(quote(text)));
      if (rows.has(text.charAt(1))) throw new InputError(RECORD_FAULTS.rowTwice(text.slice(0, 2)));
      rows.add(text.charAt(1));
      return tidyRow(text);
    }),
  );
  const missing = [..."123456789"].find((rank) => !rows.has(rank));
  if (rows.size > 0 && missing) {
    const lastRow = statements.findLast(({ text }) => /^P\d/.test(text))!;
    throw new InputError(at(placeOf(lastRow), RECORD_FAULTS.rowMissing(missing)));
  }
  const hasPosition = tidy.some((text) => text.startsWith("P"));
  return unwrap(importCSA([...tidy, hasPosition ? "" : "PI", side].join("\n")));
}

function moveOf({ record }: RecordBuilder, text: string): Move | Notice {
  const move = parseCSAMove(record.position, text);
  if (move instanceof InvalidTurnError) return RECORD_FAULTS.outOfTurn();
  return move instanceof Error ? RECORD_FAULTS.notOnSquare() : move;
}

function readGame(lines: NumberedLine[]): Game {
  const statements: NumberedLine[] = [];
  for (const line of lines) for (const statement of statementsOf(line)) addLine(statements, statement);
  const found = statements.findIndex(({ text }) => /^[-+%]/.test(text));
  const start = found < 0 ? statements.length : found;
  const isHeader = ({ text }: NumberedLine, index: number): boolean =>
    !text.startsWith("'") && (index < start || HEADER.test(text));
  const record = readCsaHeader(statements.filter(isHeader), statements[start]?.text.startsWith("-") ? "-" : "+");
  const builder = new RecordBuilder(record, placeOf(statements.find(({ text }) => text[0] === "P") ?? lines[0]!));

  statements.forEach((statement, index) => {
    const { text } = statement;
    if (text.startsWith("'*")) builder.comment(text.slice(2));
    else if (text.startsWith("'")) builder.remark(text.slice(1));
    else if (isHeader(statement, index) || (index === start && /^[-+]$/.test(text))) return;
    else if (MOVE.test(text)) builder.play(placeOf(statement), text, moveOf(builder, text));
    else if (/^T\d+(\.\d*)?$/.test(text)) builder.time(Math.round(Number(text.slice(1)) * 1000));
    else if (/^%[-+A-Z_]+$/.test(text)) builder.endByName(text.slice(1));
    // A server's verdict, such as #RESIGN, in a record cut from a log.
    else if (/^#[A-Z_]+$/.test(text)) builder.remark(text);
    else throw new InputError(at(placeOf(statement), RECORD_FAULTS.notCsaMove(quote(text))));
  });
  return builder.finish("csa");
}

/** A line of `/` separates games. So does a second version line, in files that were joined. */
export function* csaGames(text: string): Generator<GameReader> {
  let lines: NumberedLine[] = [];
  let hasPosition = false;
  function* flush(): Generator<GameReader> {
    const finished = lines;
    [lines, hasPosition] = [[], false];
    if (finished.some((line) => !line.text.startsWith("'"))) yield () => readGame(finished);
  }
  for (const line of linesOf(text)) {
    if (line.text === "/" || (hasPosition && /^V\d/.test(line.text))) yield* flush();
    if (line.text !== "/") addLine(lines, line);
    hasPosition ||= line.text.startsWith("P");
  }
  yield* flush();
}
