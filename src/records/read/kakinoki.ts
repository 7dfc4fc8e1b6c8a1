// KIF and KI2, which differ only in how they list moves.
import { anySpecialMove, Color, importKI2, type SpecialMove, specialMove, SpecialMoveType } from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { linesOf, type NumberedLine } from "../../base/text.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { RecordBuilder } from "./builder.ts";
import { JAPANESE_MOVE, japaneseMove } from "./japanese-move.ts";
import { readKakinokiHeader } from "./kakinoki-header.ts";
import { addLine, checkLength, type GameReader, type Place, placeOf, unwrap } from "./lines.ts";

const NUMBERED_MOVE = /^[\d０-９]+(\s+\S|[１-９][一二三四五六七八九]|同)/;
const MARKED_MOVES = /^[▲△▼▽☗☖]/;
const UNMARKED_MOVE = /^([\d０-９]+[.．)）]\s*[▲△]?)?[\d１-９][一二三四五六七八九][歩香桂銀金角飛玉王]/;
const HEADER = /^[^\s*#&：:]+\s*[：:]|^手数[-=＝]/;
const OPENING_HEADER = /^(手合割|開始日時|[先下]手[：:]|[後上]手の持駒|手数-)/;
const VARIATION = /^変化\s*[：:]\s*([\d０-９]*)/;
const COLUMN_LABELS = /^[9９]\s+[8８]\s+[7７]/;
const TIME = /\( *(?:(\d+):)?(\d+):(\d+(?:\.\d+)?) *(?:\/[\d:. ]*)?\)/;

function isMoveLine(text: string): boolean {
  return MARKED_MOVES.test(text) || (NUMBERED_MOVE.test(text) && !COLUMN_LABELS.test(text));
}

/** From the words after まで, which are also those of KIF's last move. */
function endingOf(words: string): SpecialMove {
  if (/^time-?up$/i.test(words)) return specialMove(SpecialMoveType.TIMEOUT);
  if (/^\w+$/.test(words)) return anySpecialMove(words);
  return (unwrap(importKI2(`まで${words}`)).first.next?.move as SpecialMove | undefined) ?? anySpecialMove(words);
}

function playMove(builder: RecordBuilder, place: Place, text: string, elapsedMs?: number): void {
  const move = text.replace(MARKED_MOVES, "");
  if (!JAPANESE_MOVE.test(move)) throw new InputError(at(place, RECORD_FAULTS.notMove(quote(text))));
  const isOutOfTurn = /^[▲△☗☖]/.test(text) && /^[▲☗]/.test(text) !== (builder.record.position.color === Color.BLACK);
  builder.play(place, text, isOutOfTurn ? RECORD_FAULTS.outOfTurn() : japaneseMove(builder, move), elapsedMs);
}

/** `skipped` is the number of moves before a diagram, where the numbering goes on from them. */
function readNumberedMove(builder: RecordBuilder, line: NumberedLine, skipped: number): void {
  const [, number = "", rest = ""] = /^(\d+|[０-９]+(?=\s))(.*)$/s.exec(line.text) ?? [];
  const plain = rest.normalize("NFKC");
  const time = TIME.exec(plain);
  const elapsedMs = time ? ((Number(time[1] ?? 0) * 60 + Number(time[2])) * 60 + Number(time[3])) * 1000 : undefined;
  const text = plain.slice(0, time?.index).replace(/\s|\+$/g, "");
  builder.continueAt(placeOf(line), Number(number.normalize("NFKC")) - skipped);
  // Programs have words of their own for endings, so only what looks like a move has to be one.
  if (/[\d()]|^[同▲△]|打$|^$|\ufffd/.test(text)) playMove(builder, placeOf(line), text, elapsedMs);
  else builder.end(endingOf(text), elapsedMs);
}

function readGame(lines: NumberedLine[]): Game {
  for (const line of lines) withPlace(placeOf(line), () => checkLength(line));
  const firstMove = lines.findIndex(({ text }) => isMoveLine(text));
  const isHeader = ({ text }: NumberedLine, index: number): boolean =>
    !/^([*#&]|まで)/.test(text) && !isMoveLine(text) && (firstMove < 0 || index < firstMove || HEADER.test(text));
  const { record, place } = readKakinokiHeader(lines.filter(isHeader));
  const builder = new RecordBuilder(record, place);
  const isKi2 = MARKED_MOVES.test(lines[firstMove]?.text ?? "");
  const before = lines.find(({ text }) => /^手数[=＝]/.test(text))?.text.normalize("NFKC");
  const countBefore = Number(/\d+/.exec(before ?? "")?.[0] ?? 0);
  const skipped = isKi2 || parseInt(lines[firstMove]?.text ?? "") > 1 ? countBefore : 0;

  lines.forEach((line, index) => {
    const { text } = line;
    const variation = VARIATION.exec(text);
    if (text.startsWith("*")) builder.comment(text.slice(1));
    else if (text.startsWith("&")) record.current.bookmark = text.slice(1);
    else if (text.startsWith("#")) builder.remark(text.slice(1));
    else if (text.startsWith("まで")) {
      const words = text.normalize("NFKC").replace(/^まで、?(\d+手で?)?/, "");
      if (words) builder.end(endingOf(words));
    } else if (UNMARKED_MOVE.test(text) && !isMoveLine(text))
      throw new InputError(at(placeOf(line), RECORD_FAULTS.unmarkedMove(quote(text))));
    else if (firstMove < 0 || index < firstMove) return;
    else if (variation) {
      const number = Number(variation[1]!.normalize("NFKC")) - skipped;
      if (number < 1 || number > record.current.ply + 1)
        throw new InputError(at(placeOf(line), RECORD_FAULTS.badBranch(quote(text))));
      builder.branchAt(number);
    } else if (MARKED_MOVES.test(text)) {
      const moves = text.normalize("NFKC").replace(/[\s、,]/g, "");
      for (const move of moves.split(/(?=[▲△▼▽☗☖])/)) playMove(builder, placeOf(line), move);
    } else if (isMoveLine(text)) readNumberedMove(builder, line, skipped);
    else if (HEADER.test(text)) return;
    else if (/[\d１-９][一二三四五六七八九]|^同|^\d+$|^\|/.test(text))
      throw new InputError(at(placeOf(line), RECORD_FAULTS.unmarkedComment(quote(text))));
    else builder.remark(text);
  });
  return builder.finish(isKi2 ? "ki2" : "kif");
}

/** The formats hold one game, but people join files: headers that open a game, then moves, start the next one. */
export function* kakinokiGames(text: string): Generator<GameReader> {
  let lines: NumberedLine[] = [];
  let hasMoves = false;
  let headersFrom: number | undefined;
  let opensGame = false;
  for (const line of linesOf(text)) {
    if (isMoveLine(line.text)) {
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
