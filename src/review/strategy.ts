import { mainNodes, playLine } from "../records/game.ts";
import { castleOfGame } from "../shogi/formations/castles.ts";
import { openingOf, rookStyleOf } from "../shogi/formations/openings.ts";
import type { GameLine } from "../shogi/game-line.ts";
import { BLACK, WHITE } from "../shogi/pieces.ts";
import { parseSfen } from "../shogi/sfen.ts";
import type { Strategy } from "./types.ts";

/** The start, then the position after each move of a legal line. */
export function sfensOf(line: GameLine): string[] {
  return mainNodes(playLine(line)).map((node) => node.sfen);
}

/** `sfens` are a game's positions, from its start. */
export function strategyOf(sfens: readonly string[]): Strategy {
  const positions = sfens.map(parseSfen);
  const opening = openingOf(positions);
  const rookOf = (color: typeof BLACK | typeof WHITE) =>
    opening === "other" ? "static" : rookStyleOf(positions, color);
  return {
    opening,
    rooks: { black: rookOf(BLACK), white: rookOf(WHITE) },
    castles: { black: castleOfGame(positions, BLACK), white: castleOfGame(positions, WHITE) },
  };
}
