import type { Variation } from "./variations.ts";

/** Whether each kind of flaw makes a problem unsound. docs/mate.md defines them. */
export const IS_FATAL = {
  noMate: true,
  shorterMate: true,
  otherMate: true,
  longerDefence: true,
  piecesLeft: true,
  equalDefence: false,
  freeChoice: false,
  otherLastMove: false,
  detour: false,
} as const;

export type FlawKind = keyof typeof IS_FATAL;

/** Its moves begin with the one at fault. `piecesLeft` has none. */
export interface Flaw extends Variation {
  kind: FlawKind;
}
