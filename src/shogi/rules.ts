/** In the order of assembly/board/declaration.ts. */
export const ENTERING_KING_RULES = [
  "NoEnteringKing",
  "CSARule24",
  "CSARule24H",
  "CSARule27",
  "CSARule27H",
  "TryRule",
] as const;
export type EnteringKingRule = (typeof ENTERING_KING_RULES)[number];

/** What varies between games. */
export interface Rules {
  enteringKing: EnteringKingRule;
  /** The game is drawn after the move at this ply; 0 for no limit. */
  maxMoves: number;
}

export const DEFAULT_RULES: Rules = { enteringKing: "CSARule27", maxMoves: 0 };
