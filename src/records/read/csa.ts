import { Color, importCSA, InvalidTurnError, type Move, parseCSAMove, type Record } from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at, type Notice } from "../../base/notice.ts";
import { linesOf, type NumberedLine } from "../../base/text.ts";
import { COMMENTED_HEADER, restoreHeaders } from "../csa-headers.ts";
import { PIECE_PATTERN as PIECE } from "../csa-moves.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { RecordBuilder } from "./builder.ts";
import { addLine, checkLength, type GameReader, placeOf, unwrap } from "./lines.ts";

const MOVE = new RegExp(`^[-+](00|[1-9]{2})[1-9]{2}${PIECE}$`);
const SQUARE = new RegExp(`^(\\*|[-+]${PIECE})$`);
const PLACEMENT = new RegExp(`^(PI([1-9]{2}${PIECE})*|P[-+]([1-9]{2}${PIECE}|00(FU|KY|KE|GI|KI|KA|HI|AL))*)$`);
const HEADER = /^(V\d|N[-+]|\$[^:]+:)/;
/** What a server tells its clients about a game, which 81Dojo and logs leave in the record. */
const SERVER_FIELD = /^(I[-+]|[A-Z][a-z]\w*[-+]?:|(BEGIN|END) \w)/;
/** shogi-server's verdict, with Black first. */
const SUMMARY = /^'summary:[^:]*:.* (win|lose):.* (?!\1)(?:win|lose)$/;

/** Commas separate statements, except in text. */
function* statementsOf(line: NumberedLine): Generator<NumberedLine> {
  withPlace(placeOf(line), () => checkLength(line));
  if (SERVER_FIELD.test(line.text)) return yield { ...line, text: line.text.replace(/^Name([-+]):/, "N$1") };
  for (const [text] of line.text.matchAll(/N\+.*?(?=,N-)|['N$].*|[^,\s][^,']*/gs))
    yield { ...line, text: text.trimEnd() };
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
    !text.startsWith("'") && !SERVER_FIELD.test(text) && (index < start || HEADER.test(text));
  const side = statements.map(({ text }) => /^(?:To_Move:)?([-+])/.exec(text)?.[1]);
  const record = readCsaHeader(statements.filter(isHeader), side[start] ?? side.find(Boolean) ?? "+");
  const commentedHeaders = new Set(statements.slice(0, start).filter(({ text }) => COMMENTED_HEADER.test(text)));
  restoreHeaders(
    record.metadata,
    Array.from(commentedHeaders, ({ text }) => text),
  );
  const builder = new RecordBuilder(record, placeOf(statements.find(({ text }) => text[0] === "P") ?? lines[0]!));

  statements.forEach((statement, index) => {
    const { text } = statement;
    const verdict = SUMMARY.exec(text)?.[1];
    if (verdict) builder.stateWinner(placeOf(statement), verdict === "win" ? Color.BLACK : Color.WHITE);
    if (commentedHeaders.has(statement) || text.startsWith("To_Move:")) return;
    if (SERVER_FIELD.test(text)) builder.remark(text);
    else if (text.startsWith("'*")) builder.comment(text.slice(2));
    else if (text.startsWith("'")) builder.remark(text.slice(1));
    else if (isHeader(statement, index) || (index === start && /^[-+]$/.test(text))) return;
    else if (MOVE.test(text)) builder.play(placeOf(statement), text, moveOf(builder, text));
    else if (text.startsWith("T")) builder.time(placeOf(statement), text, Number(text.slice(1)));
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
