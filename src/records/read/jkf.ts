// JSON Kifu Format. JSON keeps no line numbers, so a bad move is named by its path, such as moves[12].
import { importJKF, type JKF, Move, type Position, type Record } from "tsshogi";
import { InputError, messageOf, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { lineAt, linesOf } from "../../base/text.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { RecordBuilder } from "./builder.ts";
import { jkfHandicap, readFromFittingStart } from "./handicap-names.ts";
import { JAPANESE_MOVE, japaneseMove } from "./japanese-move.ts";
import { type GameReader, placeOf } from "./lines.ts";

type JKFMoveFormat = JKF["moves"][number];
type JKFMove = NonNullable<JKFMoveFormat["move"]>;

const KINDS = "FU KY KE GI KI KA HI OU TO NY NK NG UM RY".split(" ");
const PIECES = "歩香桂銀金角飛玉と杏圭全馬龍";
const DROP_LETTERS = "PLNSGBR";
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
function spell({ to, from, piece, relative, promote }: JKFMove): string {
  const hints = String(relative ?? "").replace(/./g, (letter) => "左直右上寄引打"["LCRUMDH".indexOf(letter)] ?? letter);
  const name = PIECES[KINDS.indexOf(piece)] ?? "?";
  return (to ? `${to.x}${to.y}` : "同") + name + hints + (promote ? "成" : "") + (from ? `(${from.x}${from.y})` : "");
}

/** Programs that turn KI2 into JKF without replaying it give no origins at all, and mark only some drops. */
function lacksOrigins({ moves }: JKF, { initialPosition }: Record): boolean {
  const played = listAt("moves", moves).flatMap((entry) => entry?.move ?? []);
  if (played.some(({ from }) => from)) return false;
  const position = initialPosition.clone();
  return !played.every(({ to, piece }) => {
    const drop = position.createMoveByUSI(`${DROP_LETTERS[KINDS.indexOf(piece)]}*${to?.x}${" abcdefghi"[to?.y ?? 0]}`);
    return drop && position.doMove(drop);
  });
}

function playMove(builder: RecordBuilder, place: string, move: JKFMove, hasOrigins: boolean): void {
  const text = spell(move);
  if (!JAPANESE_MOVE.test(text))
    throw new InputError(at(place, RECORD_FAULTS.notMove(JSON.stringify(move).slice(0, 120))));
  // A move without an origin is a drop, even if a piece on the board could go there.
  const isBare = hasOrigins && !move.from && !move.relative && !move.promote && !move.capture;
  const drop = isBare && japaneseMove(builder, `${text}打`);
  const mayDrop = drop instanceof Move && builder.record.position.hand(drop.color).count(drop.pieceType) > 0;
  builder.play(place, text, mayDrop ? drop : japaneseMove(builder, text));
}

function readMoves(
  builder: RecordBuilder,
  path: string,
  entries: JKFMoveFormat[],
  hasOrigins: boolean,
  depth = 0,
): void {
  if (depth > MAX_FORK_DEPTH) throw new InputError(RECORD_FAULTS.deepForks(MAX_FORK_DEPTH));
  const forks: { place: string; number: number; lines: JKFMoveFormat[][] }[] = [];
  listAt(path, entries).forEach((entry, index) => {
    const place = `${path}[${index}]`;
    if (!isObject(entry)) throw new InputError(RECORD_FAULTS.notObject(place));
    forks.push({ place, number: builder.record.current.ply + 1, lines: listAt(`${place}.forks`, entry.forks) });
    if (entry.move) playMove(builder, place, entry.move, hasOrigins);
    if (entry.special && !/^[-+A-Z_]+$/.test(String(entry.special)))
      throw new InputError(at(place, RECORD_FAULTS.notEnding(quote(String(entry.special)))));
    if (entry.special) builder.endByName(String(entry.special));
    const now = entry.time?.now;
    if (now) {
      const [h, m, s] = [now.h, now.m, now.s].map((part) => (Number(part ?? 0) < 0 ? NaN : Number(part ?? 0)));
      builder.time(place, JSON.stringify(now), h! * 3600 + m! * 60 + s!);
    }
    for (const comment of listAt(`${place}.comments`, entry.comments)) builder.comment(String(comment));
  });
  // Last first, so that each fork leaves from a line that still passes through its parent.
  for (const { place, number, lines } of forks.reverse()) {
    lines.forEach((line, index) => {
      builder.branchAt(number);
      readMoves(builder, `${place}.forks[${index}]`, line, hasOrigins, depth + 1);
    });
  }
}

/** `start` is absent if the record has a board. */
function readFrom(jkf: JKF, start?: Position): Game {
  const { header, initial, moves } = jkf;
  const headers = Object.entries(isObject(header) ? header : {}).map(([key, value]) => [key, String(value ?? "")]);
  const fields = Object.fromEntries(headers.filter(([key]) => key !== "手合割"));
  const record = importJKF({ header: fields, moves: [], ...(!start && initial && { initial }) });
  if (record instanceof Error) throw new InputError(at("initial", RECORD_FAULTS.badJkfBoard()));
  const { metadata } = record;
  record.clear(start);
  record.metadata = metadata;
  const builder = new RecordBuilder(record, "initial");
  readMoves(builder, "moves", moves, !lacksOrigins(jkf, record));
  return builder.finish("jkf");
}

function readGame(value: unknown): Game {
  if (!isObject(value) || !("moves" in value)) throw new InputError(RECORD_FAULTS.notJkf());
  const jkf = value as JKF;
  const preset = String(jkf.initial?.preset ?? "HIRATE");
  if (preset === "OTHER") return readFrom(jkf);
  const named = jkfHandicap(preset);
  if (!named) throw new InputError(at("initial", RECORD_FAULTS.unknownPreset(quote(preset))));
  return readFromFittingStart(named, "initial", (start) => readFrom(jkf, start));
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
