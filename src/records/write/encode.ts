import { encodeShiftJis } from "../../base/encoding.ts";
import type { Game } from "../game.ts";
import { formatCsa } from "./csa.ts";
import { formatKif } from "./kif.ts";

export const OUTPUT_FORMATS = ["kif", "kifu", "csa"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Characters that Shift_JIS lacks, and those that Windows writes in their place. */
const LOOKALIKES: Record<string, string> = { "〜": "～", "−": "－", "—": "―", "☗": "▲", "☖": "△", "¥": "￥" };

/** The file's bytes, and the characters that its encoding could not hold. */
export function encodeRecord(game: Game, format: OutputFormat): { bytes: Uint8Array; lost: string[] } {
  if (format !== "kif")
    return { bytes: new TextEncoder().encode(format === "csa" ? formatCsa(game) : formatKif(game)), lost: [] };
  const text = formatKif(game, "Shift_JIS").replace(/[〜−—☗☖¥]/g, (character) => LOOKALIKES[character]!);
  const lost = [...new Set(text)].filter((character) => character !== "?" && encodeShiftJis(character)[0] === 63);
  return { bytes: encodeShiftJis(text), lost };
}
