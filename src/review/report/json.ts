import type { Game } from "../../records/game.ts";
import type { GameAnalysis } from "../types.ts";
import { endingOf, headersOf, playerName } from "./wording.ts";

const VERSION = 1;

/** One line. `index` counts the games of the file from 1. */
export function formatJson(file: string, index: number, game: Game, analysis: GameAnalysis): string {
  const json = JSON.stringify({
    version: VERSION,
    file,
    game: index,
    format: game.format,
    players: { black: playerName(game, "black") ?? null, white: playerName(game, "white") ?? null },
    headers: Object.fromEntries(headersOf(game)),
    ending: endingOf(game) ?? null,
    illegalMove: game.illegalMove ?? null,
    warnings: game.warnings.map(({ message }) => message),
    ...analysis,
  });
  // JSON leaves these bare, but terminals obey them and some readers end a line at them.
  return json.replace(/[\x7f-\x9f\u2028\u2029]/g, (bare) => `\\u${bare.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
