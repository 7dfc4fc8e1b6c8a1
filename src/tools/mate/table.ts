// Problems in a table, as a spreadsheet saves it.
import Papa from "papaparse";
import { contentLines, type NumberedLine } from "../../base/text.ts";

const POSITION = /^\s*(position\s+)?(startpos(\s|$)|sfen\s+\S*\/)|^\s*(position\s+)?([\w+]+\/){5}[\w+/]*(\s|$)/;
const DELIMITERS = ["\t", ",", ";"];
/** Titles and notes may take this many rows before the first position. */
const ROWS_ABOVE = 50;
const HEADINGS = {
  position: /^(sfen|position|局面|問題図?)$/i,
  name: /^(name|title|no\.?|id|名前|題名|作品名|番号)$/i,
  solution: /^(solution|moves|作意|手順|作意手順|解答)$/i,
};

export interface Row {
  /** Its line in the file. */
  number: number;
  position: string;
  name: string | undefined;
  /** USI moves. */
  solution: string[] | undefined;
}

export function isPosition(text: string): boolean {
  return POSITION.test(text);
}

/** Blank rows and comments are left out. A quoted cell may span lines. */
function rowsOf(text: string, delimiter: string, limit = Infinity): { number: number; cells: string[] }[] {
  const rows: { number: number; cells: string[] }[] = [];
  let [number, offset] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data, meta }, parser) {
      const cells = data.map((cell) => cell.replaceAll("\x1a", "").trim());
      if (cells.some(Boolean) && !/^(#|\/\/)/.test(cells[0]!)) rows.push({ number, cells });
      for (; offset < meta.cursor; offset++) if (text[offset] === "\n") number++;
      if (rows.length >= limit) parser.abort();
    },
  });
  return rows;
}

/** A list whose lines are positions and nothing else is a record format, with rules of its own. */
function isBareList(first: NumberedLine | undefined): boolean {
  return first !== undefined && isPosition(first.text) && !/[\t,;]/.test(first.text.replace(/\s#.*/, ""));
}

/** Undefined if `source` is no table of positions. */
export function readTable(source: string): Row[] | undefined {
  if (isBareList(contentLines(source).next().value)) return undefined;
  const text = source.replace(/\r{1,2}\n?/g, "\n");
  const holdsPosition = (cell: string): boolean => isPosition(cell) && !/[\t,;]/.test(cell);
  const delimiter = DELIMITERS.find((each) =>
    rowsOf(text, each, ROWS_ABOVE).some(({ cells }) => cells.some(holdsPosition)),
  );
  if (delimiter === undefined) return undefined;

  const rows = rowsOf(text, delimiter);
  const first = rows.findIndex(({ cells }) => cells.some(holdsPosition));
  const column = rows[first]!.cells.findIndex(holdsPosition);
  // Under a heading that names the column, even the first row may be a bad one.
  const named = rows.slice(0, first).findLastIndex(({ cells }) => HEADINGS.position.test(cells[column] ?? ""));
  const headingAt = named >= 0 ? named : first - 1;
  const heading = rows[headingAt]?.cells ?? [];
  const [nameColumn, solutionColumn] = [HEADINGS.name, HEADINGS.solution].map((pattern) =>
    heading.findIndex((cell) => pattern.test(cell)),
  ) as [number, number];
  return rows
    .slice(headingAt + 1)
    .filter(({ cells }) => !HEADINGS.position.test(cells[column] ?? ""))
    .map(({ number, cells }) => ({
      number,
      position: cells[column] ?? "",
      name: cells[nameColumn] || undefined,
      // A column of that name may also hold a count.
      solution: /^\d*$/.test(cells[solutionColumn] ?? "") ? undefined : cells[solutionColumn]!.split(/\s+/),
    }));
}
