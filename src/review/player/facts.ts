// What a record says about its game, apart from the moves.
import { type ImmutableNode, type ImmutableRecord, Move, RecordMetadataKey, SpecialMoveType } from "tsshogi";
import { lastMainNode, winnerOf } from "../../records/winner.ts";
import { formatGameLine, type GameLine } from "../../shogi/game-line.ts";
import { playerName, SIDES } from "../report/wording.ts";
import type { Side } from "../types.ts";

export interface GameFacts {
  players: Record<Side, string | null>;
  /** `2026-03-09`, with ` 14:05` if the record has the time. */
  date: string | null;
  /** Null if the record does not say. */
  result: Side | "draw" | null;
}

const { REPETITION_DRAW, IMPASS, DRAW, MAX_MOVES } = SpecialMoveType;
const DRAWS: string[] = [REPETITION_DRAW, IMPASS, DRAW, MAX_MOVES];
const DATE_KEYS = [RecordMetadataKey.START_DATETIME, RecordMetadataKey.DATE, RecordMetadataKey.END_DATETIME];
const DATE = /(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)(?:\D{1,8}(\d\d?)[:時](\d\d))?/;
/** Servers write a rating or a rank after the name, and it changes from game to game. */
const RANK = /\s*\(R?\d+\)$|\s+([初一二三四五六七八九十]+|\d+)[段級]$|(?<=.)[初二三四五六七八九]段$/;

function dateOf({ metadata }: ImmutableRecord): string | null {
  const found = DATE_KEYS.map((key) => DATE.exec(metadata.getStandardMetadata(key)?.normalize("NFKC") ?? ""));
  const [, year, ...parts] = found.find(Boolean) ?? [];
  const [month, day, hour, minute] = parts.map((part) => part?.padStart(2, "0"));
  return year ? `${year}-${month}-${day}${hour ? ` ${hour}:${minute}` : ""}` : null;
}

export function factsOf(record: ImmutableRecord): GameFacts {
  const { move } = lastMainNode<ImmutableNode>(record);
  const isDraw = !(move instanceof Move) && DRAWS.includes(move.type);
  const [black, white] = SIDES.map((side) => playerName({ record }, side)?.trim() || null);
  return {
    players: { black: black!, white: white! },
    date: dateOf(record),
    result: winnerOf(record) ?? (isDraw ? "draw" : null),
  };
}

/** Without a rating or a rank. */
export function plainName(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").replace(RANK, "");
}

/** The same for each spelling of one name. */
export function nameKey(name: string): string {
  return plainName(name).replaceAll(" ", "").toLowerCase();
}

export function sideOf({ players }: GameFacts, player: string): Side | undefined {
  const key = nameKey(player);
  return SIDES.find((side) => players[side] !== null && nameKey(players[side]) === key);
}

/** Each name with its number of games, commonest first. */
export function countNames(games: Iterable<GameFacts>): { name: string; games: number }[] {
  const counts = new Map<string, { name: string; games: number }>();
  for (const { players } of games) {
    const names = SIDES.flatMap((side) => players[side] ?? []).map((name) => [nameKey(name), name] as const);
    for (const [key, name] of new Map(names)) {
      if (!counts.has(key)) counts.set(key, { name: plainName(name), games: 0 });
      counts.get(key)!.games++;
    }
  }
  return [...counts.values()].sort((a, b) => b.games - a.games);
}

/** The same for two copies of one game, in whatever format and with whatever comments. */
export function identityOfGame({ players, date }: GameFacts, line: GameLine): string {
  const names = SIDES.map((side) => nameKey(players[side] ?? ""));
  return [...names, date?.slice(0, 10), formatGameLine(line)].join("\n");
}
