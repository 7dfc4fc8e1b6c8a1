import { encodeShiftJis } from "../../base/encoding.ts";
import type { Game } from "../game.ts";
import { formatCsa } from "./csa.ts";
import { formatJkf } from "./jkf.ts";
import { formatKi2, formatKif } from "./kif.ts";
import { formatPosition, formatUsi } from "./usi.ts";

/** Those that programs draw a graph of scores from. */
export const OUTPUT_FORMATS = ["kif", "kifu", "csa"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** By extension. */
export const FILE_FORMATS = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi", "sfen"] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

const WRITERS: Record<FileFormat, (game: Game) => string> = {
  kif: (game) => formatKif(game, "Shift_JIS"),
  kifu: formatKif,
  ki2: (game) => formatKi2(game, "Shift_JIS"),
  ki2u: formatKi2,
  csa: formatCsa,
  jkf: formatJkf,
  usi: formatUsi,
  sfen: formatPosition,
};

/** Characters that Shift_JIS lacks, and those that Windows writes in their place. */
const LOOKALIKES: Record<string, string> = { "〜": "～", "−": "－", "—": "―", "☗": "▲", "☖": "△", "¥": "￥" };

/** The file's text and bytes, and the characters that its encoding could not hold. */
export function encodeRecord(game: Game, format: FileFormat): { text: string; bytes: Uint8Array; lost: string[] } {
  const text = WRITERS[format](game);
  if (format !== "kif" && format !== "ki2") return { text, bytes: new TextEncoder().encode(text), lost: [] };
  const plain = text.replace(/[〜−—☗☖¥]/g, (character) => LOOKALIKES[character]!);
  const lost = [...new Set(plain)].filter((character) => character !== "?" && encodeShiftJis(character)[0] === 63);
  return { text, bytes: encodeShiftJis(plain), lost };
}
