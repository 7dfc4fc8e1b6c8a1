import type { Game } from "../../records/game.ts";
import { winnerOf } from "../../records/winner.ts";
import type { GameAnalysis, Side } from "../types.ts";
import { endingOf, headersOf, playerName } from "./wording.ts";

const VERSION = 1;

/** As the record says, or else as the board does if the game is over there. */
function winnerIn(game: Game, { positions }: GameAnalysis): Side | null {
  const { score } = positions.at(-1)!;
  const isOver = score.type === "mate" && score.plies === 0 && endingOf(game) === undefined;
  return winnerOf(game.record) ?? (isOver ? score.winner : null);
}

/** What `analyze --json` prints and the library's `reviewGame` gives. `index` counts the games of the file from 1. */
export function reviewData(file: string, index: number, game: Game, analysis: GameAnalysis) {
  return {
    version: VERSION,
    file,
    game: index,
    format: game.format,
    players: { black: playerName(game, "black") ?? null, white: playerName(game, "white") ?? null },
    headers: Object.fromEntries(headersOf(game)),
    ending: endingOf(game) ?? null,
    winner: winnerIn(game, analysis),
    illegalMove: game.illegalMove ?? null,
    warnings: game.warnings.map(({ message }) => message),
    ...analysis,
  };
}

/** One line. */
export function formatJson(file: string, index: number, game: Game, analysis: GameAnalysis): string {
  const json = JSON.stringify(reviewData(file, index, game, analysis));
  // JSON leaves these bare, but terminals obey them and some readers end a line at them.
  return json.replace(/[\x7f-\x9f\u2028\u2029]/g, (bare) => `\\u${bare.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
