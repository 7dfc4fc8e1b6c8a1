// KIF and KI2, which differ only in how they list moves.
import { Color, isKnownSpecialMove, Move, SpecialMoveType } from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { linesOf, type NumberedLine } from "../../base/text.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { impliedWinner } from "../winner.ts";
import { RecordBuilder } from "./builder.ts";
import { JAPANESE_MOVE, japaneseMove } from "./japanese-move.ts";
import { readKakinokiHeader } from "./kakinoki-header.ts";
import { addLine, checkLength, type GameReader, type Place, placeOf } from "./lines.ts";
import { endingOf, readSummary } from "./summary.ts";

const NUMBERED_MOVE = /^[\d０-９]+(\s+\S|[１-９][一二三四五六七八九]|同)/;
const MARKED_MOVES = /^[▲△▼▽☗☖]/;
const UNMARKED_MOVE = /^([\d０-９]+[.．)）]\s*[▲△]?)?[\d１-９][一二三四五六七八九][歩香桂銀金角飛玉王]/;
const HEADER = /^[^\s*#&：:]+\s*[：:]|^手数[-=＝]/;
const OPENING_HEADER = /^(手合割|開始日時|[先下]手[：:]|[後上]手の持駒|手数-)/;
const VARIATION = /^変化\s*[：:]\s*([\d０-９]*)/;
const COLUMN_LABELS = /^[9９]\s+[8８]\s+[7７]/;
/** The move's time, and after a slash the total. */
const TIME = /\((?=[^()]*[:/])([^()/]*)[^()]*\)/;
const CLOCK = /^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$/;
/** Programs have words of their own for endings, so only what looks like a move has to be one. */
const LIKE_A_MOVE = /[\d()]|^同|打$|^$|\ufffd/;
/** Without a number, a mark may also stand before a player's name, so an ending must be known as one. */
const OTHER_ENDINGS = /^(封じ手|反則手?|待った|接続切れ|引き分け|最大手数)$/;

function isMoveLine(text: string): boolean {
  return MARKED_MOVES.test(text) || (NUMBERED_MOVE.test(text) && !COLUMN_LABELS.test(text));
}

function markedSide(text: string): Color | undefined {
  return /^[▲☗]/.test(text) ? Color.BLACK : /^[△☖]/.test(text) ? Color.WHITE : undefined;
}

/** A move or an ending, with or without a mark. */
function readEntry(builder: RecordBuilder, place: Place, text: string, isNumbered: boolean): void {
  const words = text.replace(MARKED_MOVES, "");
  const side = markedSide(text);
  const isOutOfTurn = side !== undefined && side !== builder.record.position.color;
  if (JAPANESE_MOVE.test(words))
    return builder.play(place, text, isOutOfTurn ? RECORD_FAULTS.outOfTurn() : japaneseMove(builder, words));
  const ending = LIKE_A_MOVE.test(words) ? undefined : endingOf(words);
  if (!ending || !(isNumbered || isKnownSpecialMove(ending) || OTHER_ENDINGS.test(words)))
    throw new InputError(at(place, RECORD_FAULTS.notMove(quote(text))));
  // A mark says who resigned, but not whether a mate was given or suffered.
  const winner =
    isOutOfTurn && ending.type !== SpecialMoveType.MATE && impliedWinner({ move: ending, nextColor: side });
  if (winner) builder.endWithWinner(place, ending, winner);
  else builder.end(ending);
}

function splitMarkedMoves(text: string): string[] {
  return text
    .normalize("NFKC")
    .replace(/[\s、,]/g, "")
    .split(/(?=[▲△▼▽☗☖]|まで)/);
}

function splitNumberedMove(line: string): { number: number; text: string; time: string } {
  const [, number = "", rest = ""] = /^(\d+|[０-９]+(?=\s))(.*)$/s.exec(line) ?? [];
  const plain = rest.normalize("NFKC").replace(/\s/g, "");
  const time = TIME.exec(plain);
  const text = plain.slice(0, time?.index).replace(/\+$/, "");
  return { number: Number(number.normalize("NFKC")), text, time: time?.[1] ?? "" };
}

/** `skipped` is the number of moves before a diagram, where the numbering goes on from them. */
function readNumberedMove(builder: RecordBuilder, line: NumberedLine, skipped: number): void {
  const { number, text, time } = splitNumberedMove(line.text);
  builder.continueAt(placeOf(line), number - skipped);
  readEntry(builder, placeOf(line), text, true);
  if (/^:*$/.test(time)) return;
  const [, hours = 0, minutes, seconds] = CLOCK.exec(time) ?? [];
  builder.time(placeOf(line), time, (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds));
}

/** Whether the first move of `line` can be played now. An ending always can. */
function canFollow(builder: RecordBuilder, line: string): boolean {
  const text = MARKED_MOVES.test(line) ? splitMarkedMoves(line)[0]! : splitNumberedMove(line).text;
  const words = text.replace(MARKED_MOVES, "");
  if (!JAPANESE_MOVE.test(words)) return true;
  const move = japaneseMove(builder, words);
  return move instanceof Move && builder.record.position.isValidMove(move);
}

function readMoves(builder: RecordBuilder, lines: NumberedLine[], firstMove: number): Game {
  const isKi2 = MARKED_MOVES.test(lines[firstMove]?.text ?? "");
  const before = lines.find(({ text }) => /^手数[=＝]/.test(text))?.text.normalize("NFKC");
  const countBefore = Number(/\d+/.exec(before ?? "")?.[0] ?? 0);
  const skipped = isKi2 || parseInt(lines[firstMove]?.text ?? "") > 1 ? countBefore : 0;

  lines.forEach((line, index) => {
    const { text } = line;
    const variation = VARIATION.exec(text);
    if (text.startsWith("*")) builder.comment(text.slice(1));
    else if (text.startsWith("&")) builder.record.current.bookmark = text.slice(1);
    else if (text.startsWith("#")) builder.remark(text.slice(1));
    else if (text.startsWith("まで")) readSummary(builder, placeOf(line), text);
    else if (UNMARKED_MOVE.test(text) && !isMoveLine(text))
      throw new InputError(at(placeOf(line), RECORD_FAULTS.unmarkedMove(quote(text))));
    else if ((firstMove < 0 || index < firstMove) && !variation) return;
    else if (variation) {
      const number = Number(variation[1]!.normalize("NFKC")) - skipped;
      const next = lines[index + 1]?.text ?? "";
      if (!builder.branchFromNearest(number, () => !isMoveLine(next) || canFollow(builder, next)))
        throw new InputError(at(placeOf(line), RECORD_FAULTS.badBranch(quote(text))));
    } else if (MARKED_MOVES.test(text)) {
      for (const entry of splitMarkedMoves(text))
        if (entry.startsWith("まで")) readSummary(builder, placeOf(line), entry);
        else readEntry(builder, placeOf(line), entry, false);
    } else if (isMoveLine(text)) readNumberedMove(builder, line, skipped);
    else if (HEADER.test(text)) return;
    else if (/[\d１-９][一二三四五六七八九]|^同|^\d+$|^\|/.test(text))
      throw new InputError(at(placeOf(line), RECORD_FAULTS.unmarkedComment(quote(text))));
    else builder.remark(text);
  });
  return builder.finish(isKi2 ? "ki2" : "kif");
}

function readGame(lines: NumberedLine[]): Game {
  for (const line of lines) withPlace(placeOf(line), () => checkLength(line));
  const firstMove = lines.findIndex(({ text }) => isMoveLine(text));
  const isHeader = ({ text }: NumberedLine, index: number): boolean =>
    !/^([*#&]|まで)/.test(text) && !isMoveLine(text) && (firstMove < 0 || index < firstMove || HEADER.test(text));
  return readKakinokiHeader(lines.filter(isHeader), (record, place) =>
    readMoves(new RecordBuilder(record, place), lines, firstMove),
  );
}

/** The formats hold one game, but people join files: headers that open a game, then moves, start the next one. */
export function* kakinokiGames(text: string): Generator<GameReader> {
  let lines: NumberedLine[] = [];
  let hasMoves = false;
  let headersFrom: number | undefined;
  let opensGame = false;
  for (const line of linesOf(text)) {
    // This line divides even games that have no moves.
    if (/^#KI[F2] version=/.test(line.text) && lines.length > 0 && !lines.at(-1)!.text.startsWith("#")) {
      const finished = lines;
      [lines, hasMoves, headersFrom, opensGame] = [[], false, undefined, false];
      yield () => readGame(finished);
    } else if (isMoveLine(line.text)) {
      if (opensGame) {
        const finished = lines;
        lines = finished.splice(headersFrom!);
        yield () => readGame(finished);
      }
      [hasMoves, headersFrom, opensGame] = [true, undefined, false];
    } else if (hasMoves && (HEADER.test(line.text) || line.text.startsWith("#")) && !VARIATION.test(line.text)) {
      headersFrom ??= lines.length;
      opensGame ||= OPENING_HEADER.test(line.text);
    }
    addLine(lines, line);
  }
  yield () => readGame(lines);
}
