// Picks one player's games out of a pile of records.
import { InputError, quote } from "../../base/errors.ts";
import type { Game } from "../../records/game.ts";
import { formatGameLine } from "../../shogi/game-line.ts";
import type { Side } from "../types.ts";
import { countNames, factsOf, type GameFacts, identityOfGame, sideOf } from "./facts.ts";

const NAMES_SUGGESTED = 5;

export interface ListedGame {
  source: string;
  facts: GameFacts;
  /** As `parseGameLine` reads it: one text takes far less memory than a list of moves. */
  line: string;
}

export class GamePile {
  private readonly games = new Map<string, ListedGame>();
  /** Copies of a game that is here already. */
  repeats = 0;

  /** A bare position is no game, and is left out. */
  add(source: string, { record, line }: Game): void {
    if (line.moves.length === 0) return;
    // A name is a slice of its file's text, which it would keep in memory.
    const facts = structuredClone(factsOf(record));
    const identity = identityOfGame(facts, line);
    if (this.games.has(identity)) this.repeats++;
    else this.games.set(identity, { source, facts, line: formatGameLine(line) });
  }

  get size(): number {
    return this.games.size;
  }

  /** By default the commonest name. */
  select(name?: string): { player: string; games: (ListedGame & { side: Side })[] } {
    const all = [...this.games.values()];
    const names = countNames(all.map(({ facts }) => facts));
    if (!names[0]) throw new InputError("no record names its players, so there is nobody to report on");
    const player = name ?? names[0].name;
    const games = all.flatMap((game) => {
      const side = sideOf(game.facts, player);
      return side ? [{ ...game, side }] : [];
    });
    if (games.length > 0) return { player, games };
    const known = names.slice(0, NAMES_SUGGESTED).map((each) => `${quote(each.name)} (${each.games})`);
    throw new InputError(`no game was played by ${quote(player)}. The commonest names are ${known.join(", ")}`);
  }
}
