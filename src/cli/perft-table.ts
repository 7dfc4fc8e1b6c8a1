import type { Board } from "../wasm/board.ts";
import { InputError, quote, withPlace } from "../base/errors.ts";
import { START_SFEN } from "../shogi/sfen.ts";
import { readContentLines } from "../node/position-file.ts";

/** A position and its leaf counts at depth 1, 2, … */
export interface PerftRow {
  position: string;
  counts: number[];
}

/** Counts that several engines have published. */
export const KNOWN_COUNTS: PerftRow[] = [
  { position: START_SFEN, counts: [30, 900, 25470, 719731, 19861490, 547581517] },
  {
    position: "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    counts: [207, 28684, 4809015, 516925165],
  },
  { position: "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", counts: [593, 105677, 53393368] },
  { position: "k+n7/sg7/9/9/9/9/+r5K1g/7L1/2LN1R1+Bb b RBGSNLP 1", counts: [45, 1148, 414441, 13033326] },
];

function parseCounts(cells: string[]): number[] {
  const words = cells.join(" ").trim().split(/\s+/);
  if (words[0] === "") throw new InputError("there are no counts: put a tab between the position and its counts");
  return words.map((word) => {
    if (!/^(\d+|\d{1,3}(,\d{3})+)$/.test(word)) throw new InputError(`${quote(word)} is not a count`);
    return Number(word.replaceAll(",", ""));
  });
}

/** Spreadsheets may also save with commas or semicolons, and with quotes. */
function splitCells(text: string): string[] {
  const separator = /[\t;,|]/.exec(text)?.[0] ?? "\t";
  const cells = text.match(new RegExp(`"[^"]*"|[^${separator}"]+`, "g")) ?? [];
  return cells.map((cell) => cell.replaceAll('"', "").trim()).filter((cell) => cell !== "");
}

/** Each line is a position, a tab, and its counts. Lines above the first position are headings. */
export function readPerftTable(path: string, board: Board): PerftRow[] {
  const lines = readContentLines(path)
    .map(({ number, text }) => ({ number, cells: splitCells(text) }))
    .filter(({ cells }) => cells.length > 0);
  const first = lines.findIndex(({ cells }) => /startpos|(\/.*){3}/.test(cells[0]!));
  if (first < 0) throw new InputError(`${path} holds no positions`);
  return lines.slice(first).map(({ number, cells: [position = "", ...counts] }) =>
    withPlace(`${path}:${number}`, () => {
      const row = { counts: parseCounts(counts), position };
      board.setGame(position);
      return row;
    }),
  );
}
