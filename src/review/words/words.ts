import { CASTLES } from "../../shogi/formations/castles.ts";
import { OPENINGS } from "../../shogi/formations/openings.ts";
import { MARK_NAMES, TERM_NAMES } from "../judge.ts";
import type { Mark, Strategy, Term } from "../types.ts";
import { ENGLISH, type Words } from "./english.ts";
import { JAPANESE } from "./japanese.ts";

export type { Words };
export const WORDS = { en: ENGLISH, ja: JAPANESE };
export type Language = keyof typeof WORDS;

export function openingName(opening: Strategy["opening"], words: Words): string {
  return OPENINGS[opening][words.key];
}

export function castleName(castle: Strategy["castles"]["black"], words: Words): string {
  return castle === "other" ? words.other : CASTLES[castle][words.key];
}

/** `?? blunder, sudden death` */
export function verdictText(mark: Mark | null, terms: readonly Term[], words: Words): string {
  const marks = mark ? [`${MARK_NAMES[mark].symbol} ${MARK_NAMES[mark][words.key]}`] : [];
  return [...marks, ...terms.map((term) => TERM_NAMES[term][words.key])].join(words.code === "ja" ? "・" : ", ");
}
