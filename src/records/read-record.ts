// Game records as people save them. tsshogi's importers skip what they do not understand and name no line, so the
// readers in read/ check each line and hand it to tsshogi piece by piece.
import { decodeText } from "../base/encoding.ts";
import { InputError } from "../base/errors.ts";
import { at, type Notice } from "../base/notice.ts";
import { linesOf } from "../base/text.ts";
import { RECORD_FAULTS } from "./faults.ts";
import type { Game } from "./game.ts";
import { csaGames } from "./read/csa.ts";
import { jkfGames } from "./read/jkf.ts";
import { kakinokiGames } from "./read/kakinoki.ts";
import { type GameReader, placeOf } from "./read/lines.ts";
import { usiGames } from "./read/usi.ts";

export type { Game, RecordFormat } from "./game.ts";

export const MAX_RECORD_BYTES = 64 * 2 ** 20;
export const RECORD_EXTENSIONS = /^\.(kifu?|ki2u?|csa|jkf|usi|sfen|bod)$/i;

type Splitter = (text: string) => Iterable<GameReader>;

/** The first line that matches one of these decides. A file's name never does. */
const SIGNS: [RegExp, Splitter][] = [
  [/^(\[\s*)?\{|^\[$/, jkfGames],
  [/^(position\s+)?(startpos|sfen)\b|^moves\s|^([\w+]+\/){5}|^([1-9][a-i]){2}\+?(\s|$)/, usiGames],
  [/^(V\d|N[-+]|P[-+1-9]|PI(\d|,|$)|\$[A-Z_]+[-+]?:|[-+]\d{4}[A-Z]{2})/, csaGames],
  [
    /^((手合割|[先後上下]手(の持駒)?|開始日時)\s*[：:]|手数[-=＝]|\|.*\|[一二三]|[▲△▼▽☗☖][\d１-９]|[\d１]+\s+[▲△]?[\d１-９][一二三四五六七八九])/,
    kakinokiGames,
  ],
];

function findSplitter(text: string): Splitter | undefined {
  for (const line of linesOf(text)) {
    const sign = SIGNS.find(([pattern]) => pattern.test(line.text));
    if (sign) return sign[1];
  }
  return undefined;
}

function findGames(input: Uint8Array | string): Iterable<GameReader> {
  if (input.length > MAX_RECORD_BYTES) throw new InputError(RECORD_FAULTS.tooLarge(MAX_RECORD_BYTES / 2 ** 20));
  const text = typeof input === "string" ? input.replace(/^\ufeff/, "") : decodeText(input);
  const split = findSplitter(text);
  if (split) return split(text);
  const [first] = linesOf(text);
  if (!first) throw new InputError(RECORD_FAULTS.empty());
  throw new InputError(at(placeOf(first), RECORD_FAULTS.notRecord()));
}

/** Whether a file is meant as a record, good or bad, rather than being a picture or a note that lies beside them. */
export function looksLikeRecord(bytes: Uint8Array): boolean {
  const text = decodeText(bytes);
  const split = text.includes("\0") ? undefined : findSplitter(text);
  return split === jkfGames ? text.includes('"header"') : split !== undefined;
}

/** Reads one game at a time. A bad game gives its error, and the games after it are still read. */
export function* eachRecord(input: Uint8Array | string, fileName?: string): Generator<Game | InputError> {
  const named = (notice: Notice): Notice => (fileName === undefined ? notice : at(fileName, notice));
  const failure = (error: unknown): InputError => {
    if (error instanceof InputError) return new InputError(named(error));
    throw error;
  };
  const attempt = (read: GameReader): Game | InputError => {
    try {
      const game = read();
      return { ...game, warnings: game.warnings.map(named) };
    } catch (error) {
      return failure(error);
    }
  };
  try {
    let count = 0;
    for (const read of findGames(input)) {
      count++;
      yield attempt(read);
    }
    if (count === 0) throw new InputError(RECORD_FAULTS.noGame());
  } catch (error) {
    yield failure(error);
  }
}

/** Every game of a file: at least one. Throws an InputError that names the line and the cause. */
export function readRecords(input: Uint8Array | string, fileName?: string): [Game, ...Game[]] {
  return Array.from(eachRecord(input, fileName), (game) => {
    if (game instanceof InputError) throw game;
    return game;
  }) as [Game, ...Game[]];
}
