// Records as they come in: a file, pasted text or a link.
import { InputError } from "../../src/base/errors.ts";
import { RECORD_FAULTS } from "../../src/records/faults.ts";
import type { Game } from "../../src/records/game.ts";
import { eachRecord } from "../../src/records/read-record.ts";
import { cannotRead, type Message } from "./messages.ts";
import { replaceRecord } from "./record-actions.ts";
import { readLink } from "./share-link.ts";
import type { Store } from "./store.ts";
import { takeAnalysisFromComments } from "./stored-analysis.ts";

// Reading blocks the page, so its limits are lower than those of the command line.
export const MAX_MEGABYTES = 4;
const MAX_GAMES = 200;

export interface Reading {
  games: Game[];
  /** About the games that were left out. There is one at least if there is no game. */
  problems: Message[];
}

function readGames(input: Uint8Array | string, fileName?: string): Reading {
  const reading: Reading = { games: [], problems: [] };
  for (const game of eachRecord(input, fileName)) {
    if (reading.games.length + reading.problems.length === MAX_GAMES) {
      reading.problems.push({ code: "firstGamesOnly", count: MAX_GAMES });
      break;
    }
    if (game instanceof InputError) reading.problems.push(cannotRead(game));
    else reading.games.push(game);
  }
  return reading;
}

export async function readSource(source: File | string): Promise<Reading> {
  try {
    const isText = typeof source === "string";
    if ((isText ? source.length : source.size) > MAX_MEGABYTES * 2 ** 20)
      throw new InputError(RECORD_FAULTS.tooLarge(MAX_MEGABYTES));
    if (!isText) return readGames(new Uint8Array(await source.arrayBuffer()), source.name);
    const linked = /^https?:\S+$/.test(source.trim()) ? readLink(source.trim()) : undefined;
    return linked ? { games: [linked], problems: [] } : readGames(source);
  } catch (error) {
    return { games: [], problems: [cannotRead(error)] };
  }
}

export function openGame(store: Store, { record, remarks, warnings }: Game): void {
  takeAnalysisFromComments(record);
  replaceRecord(store, record, remarks);
  if (warnings.length > 0) store.announce({ code: "readInPart", warnings });
}
