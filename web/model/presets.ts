import { InitialPositionSFEN, Position } from "tsshogi";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";

export const GAME_STARTS = { even: InitialPositionSFEN.STANDARD, ...HANDICAPS };

export const PRESETS = {
  ...GAME_STARTS,
  tsume: InitialPositionSFEN.TSUME_SHOGI,
  "two-king-tsume": InitialPositionSFEN.TSUME_SHOGI_2KINGS,
  empty: InitialPositionSFEN.EMPTY,
};

export type GameStart = keyof typeof GAME_STARTS;
export type Preset = keyof typeof PRESETS;

export function presetPosition(name: Preset): Position {
  return Position.newBySFEN(PRESETS[name])!;
}
