import { createHash } from "node:crypto";
import { InputError } from "../../base/errors.ts";
import { seededRandom } from "../../base/random.ts";
import { openingsPath } from "../../node/paths.ts";
import { loadCore } from "../../node/platform.ts";
import { readPositionFile } from "../../node/position-file.ts";
import { formatGameLine, type GameLine } from "../../shogi/game-line.ts";
import type { Rules } from "../../shogi/rules.ts";
import { Board } from "../../wasm/board.ts";
import { findEnding } from "../../wasm/ending.ts";

/** The openings of a file, or the package's, each checked to leave a game to play. */
export function readOpenings(path: string, rules: Rules): GameLine[] {
  const board = new Board(loadCore());
  return readPositionFile(openingsPath(path), board, () => {
    const ending = findEnding(board, rules);
    if (ending) throw new InputError(`the game is already over, by ${ending.reason}`);
  });
}

/** Files are often sorted, so that their first lines are no fair sample. */
export function shuffleOpenings(openings: readonly GameLine[], seed: number): GameLine[] {
  const random = seededRandom(seed);
  const shuffled = [...openings];
  for (let last = shuffled.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [shuffled[last], shuffled[other]] = [shuffled[other]!, shuffled[last]!];
  }
  return shuffled;
}

/** Tells whether a resumed run has the same openings in the same order. */
export function fingerprintOpenings(openings: readonly GameLine[]): string {
  const hash = createHash("sha256");
  for (const opening of openings) hash.update(`${formatGameLine(opening)}\n`);
  return hash.digest("hex").slice(0, 16);
}
