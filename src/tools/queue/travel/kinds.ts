import { InputError, quote } from "../../../base/errors.ts";
import { GAME_TRAVEL } from "./game.ts";
import { BOOK_TRAVEL, SELFPLAY_TRAVEL } from "./searches.ts";
import type { Travel } from "./travel.ts";

/** The only jobs that a worker runs. */
const TRAVELS = [GAME_TRAVEL, SELFPLAY_TRAVEL, BOOK_TRAVEL];

export function travelOf(name: string): Travel<unknown, unknown> {
  const travel = TRAVELS.find(({ kind }) => kind.name === name);
  if (!travel) throw new InputError(`jobs of the kind ${quote(name)} cannot go through a queue`);
  return travel as Travel<unknown, unknown>;
}
