// JSON Kifu Format. JSON keeps no line numbers, so a bad move is named by its path, such as moves[12].
import { importJKF, type JKF, type Record } from "tsshogi";
import { InputError, messageOf, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { lineAt, linesOf } from "../../base/text.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { RecordBuilder } from "./builder.ts";
import { jkfHandicap } from "./handicap-names.ts";
import { JAPANESE_MOVE, japaneseMove } from "./japanese-move.ts";
import { type GameReader, placeOf } from "./lines.ts";

type JKFMoveFormat = JKF["moves"][number];

const KINDS = "FU KY KE GI KI KA HI OU TO NY NK NG UM RY".split(" ");
const PIECES = "歩香桂銀金角飛玉と杏圭全馬龍";
const MAX_FORK_DEPTH = 1000;
/** Some 3,000 games. Parsed, a value takes up to thirty times the bytes of its text. */
const MAX_JSON_VALUES = 5_000_000;

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function listAt<T>(path: string, value: T[] | null | undefined): T[] {
  if (!Array.isArray(value ?? [])) throw new InputError(RECORD_FAULTS.notList(path));
  return value ?? [];
}

/** In KIF's words, so that tsshogi finds the piece whether or not the origin is given. */
function spell({ to, from, piece, relative, promote }: NonNullable<JKFMoveFormat["move"]>): string {
  const hints = String(relative ?? "").replace(/./g, (letter) => "左直右上寄引打"["LCRUMDH".indexOf(letter)] ?? letter);
  const name = PIECES[KINDS.indexOf(piece)] ?? "?";
  return (to ? `${to.x}${to.y}` : "同") + name + hints + (promote ? "成" : "") + (from ? `(${from.x}${from.y})` : "");
}

function readMoves(builder: RecordBuilder, path: string, entries: JKFMoveFormat[], depth: number): void {
  if (depth > MAX_FORK_DEPTH) throw new InputError(RECORD_FAULTS.deepForks(MAX_FORK_DEPTH));
  const forks: { place: string; number: number; lines: JKFMoveFormat[][] }[] = [];
  listAt(path, entries).forEach((entry, index) => {
    const place = `${path}[${index}]`;
    if (!isObject(entry)) throw new InputError(RECORD_FAULTS.notObject(place));
    forks.push({ place, number: builder.record.current.ply + 1, lines: listAt(`${place}.forks`, entry.forks) });
    if (entry.move) {
      const text = spell(entry.move);
      if (!JAPANESE_MOVE.test(text))
        throw new InputError(at(place, RECORD_FAULTS.notMove(JSON.stringify(entry.move).slice(0, 120))));
      builder.play(place, text, japaneseMove(builder, text));
    }
    if (entry.special && !/^[-+A-Z_]+$/.test(String(entry.special)))
      throw new InputError(at(place, RECORD_FAULTS.notEnding(quote(String(entry.special)))));
    if (entry.special) builder.endByName(String(entry.special));
    const { h, m = 0, s = 0 } = entry.time?.now ?? {};
    builder.time(((h ?? 0) * 3600 + m * 60 + Number(s)) * 1000);
    for (const comment of listAt(`${place}.comments`, entry.comments)) builder.comment(String(comment));
  });
  // Last first, so that each fork leaves from a line that still passes through its parent.
  for (const { place, number, lines } of forks.reverse()) {
    lines.forEach((line, index) => {
      builder.branchAt(number);
      readMoves(builder, `${place}.forks[${index}]`, line, depth + 1);
    });
  }
}

function readHeader({ header, initial }: JKF): Record {
  const headers = Object.entries(isObject(header) ? header : {}).map(([key, value]) => [key, String(value ?? "")]);
  const hasBoard = initial?.preset === "OTHER";
  const named = hasBoard ? undefined : jkfHandicap(String(initial?.preset ?? "HIRATE"));
  if (!hasBoard && !named) throw new InputError(RECORD_FAULTS.unknownPreset(quote(String(initial?.preset))));
  const fields = Object.fromEntries(headers.filter(([key]) => key !== "手合割"));
  const record = importJKF({ header: fields, moves: [], ...(hasBoard && { initial }) });
  if (record instanceof Error) throw new InputError(RECORD_FAULTS.badJkfBoard());
  const { metadata } = record;
  record.clear(named);
  record.metadata = metadata;
  return record;
}

function readGame(value: unknown): Game {
  if (!isObject(value) || !("moves" in value)) throw new InputError(RECORD_FAULTS.notJkf());
  const record = withPlace("initial", () => readHeader(value as JKF));
  const builder = new RecordBuilder(record, "initial");
  readMoves(builder, "moves", (value as JKF).moves, 0);
  return builder.finish("jkf");
}

/** For an unexpected token, V8 gives no position but quotes up to ten characters on each side of it. */
function faultOffset(text: string, message: string): number {
  const [, token, dots, excerpt = ""] = /token '(.)', (\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(message) ?? [];
  if (token) return dots ? text.indexOf(excerpt) + 10 : text.indexOf(token);
  return Number(/position (\d+)/.exec(message)?.[1] ?? text.length);
}

function parseJson(text: string, firstLine: number): unknown {
  const separators = /[,[]/g;
  for (let count = 0; separators.test(text);)
    if (++count > MAX_JSON_VALUES) throw new InputError(RECORD_FAULTS.manyValues(MAX_JSON_VALUES));
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const number = firstLine + lineAt(text, faultOffset(text, message)) - 1;
    throw new InputError(at(RECORD_FAULTS.line(number), RECORD_FAULTS.badJson(message.replace(/\s+/g, " "))));
  }
}

/** One game, a list of games, or one game a line. */
export function* jkfGames(text: string): Generator<GameReader> {
  const [first, second] = linesOf(text);
  if (second && [first!, second].every((line) => /^\{.*\}$/s.test(line.text))) {
    for (const line of linesOf(text)) {
      yield () => {
        const value = parseJson(line.text, line.number);
        return withPlace(placeOf(line), () => readGame(value));
      };
    }
    return;
  }
  const value = parseJson(text.replaceAll("\x1a", ""), 1);
  if (!Array.isArray(value)) yield () => readGame(value);
  else
    for (const [index, game] of value.entries())
      yield () => withPlace(RECORD_FAULTS.game(index + 1), () => readGame(game));
}
