// What comes before the moves of a KIF or KI2 game: headers, a handicap or a board diagram.
import { Color, importKIF, kakinokiToMetadataKey, type Position, type Record, stringToNumber } from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import type { NumberedLine } from "../../base/text.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { kakinokiHandicap, readFromFittingStart } from "./handicap-names.ts";
import { type Place, placeOf, unwrap } from "./lines.ts";

const RANKS = "一二三四五六七八九";
const HEADER = /^([^\s：:]+)\s*[：:]\s*(.*)$/s;

/** A row of a diagram with each square two characters wide, as tsshogi needs it. */
function tidyRow(text: string, rank: number): string {
  const [, body, label] = /^\|([^|]*)\|(.?)/.exec(text.replace(/\s/g, "")) ?? [];
  if (body === undefined) throw new InputError(RECORD_FAULTS.rowOpen());
  const squares = body.match(/[vV^]?./gu) ?? [];
  const unknown = squares.find((square) => !/^(・|[vV^]?[王玉飛龍竜角馬金銀全桂圭香杏歩と])$/.test(square));
  if (unknown) throw new InputError(RECORD_FAULTS.rowPiece(quote(unknown)));
  if (squares.length !== 9) throw new InputError(RECORD_FAULTS.rowLength(squares.length));
  if (rank > 9) throw new InputError(RECORD_FAULTS.manyRows());
  if (label && stringToNumber(label) !== rank)
    throw new InputError(RECORD_FAULTS.rowLabel(label, RANKS.charAt(rank - 1)));
  const cells = squares.map((square) => (/^v/i.test(square) ? "v" : " ") + square.slice(-1));
  return `|${cells.join("")}|${RANKS.charAt(rank - 1)}`;
}

/** tsshogi needs spaces between the pieces, and reads a count that it does not know as one. */
function tidyHand(text: string): string {
  const items = text.replace(/[\s、,]|なし|無し/g, "").match(/.[\d一二三四五六七八九十]*/gu) ?? [];
  return items
    .flatMap((item) => {
      const count = item.length === 1 ? 1 : stringToNumber(item.slice(1)) || Number(item.slice(1));
      if (!/^[飛角金銀桂香歩]/.test(item) || !(count >= 1 && count <= 18))
        throw new InputError(RECORD_FAULTS.handItem(quote(item)));
      return Array<string>(count).fill(item.charAt(0));
    })
    .join(" ");
}

/** Some programs put several headers on a line. A note is free text, and so is a name that has a line of its own. */
function splitHeaders(lines: NumberedLine[]): NumberedLine[] {
  const keys = new Set(lines.map(({ text }) => HEADER.exec(text)?.[1]));
  const isMissing = (key: string): boolean =>
    !keys.has(key) && (key === "手合割" || typeof kakinokiToMetadataKey(key) === "string");
  return lines.flatMap((line) => {
    if (!HEADER.test(line.text) || line.text.startsWith("備考")) return [line];
    const cuts = [...line.text.matchAll(/(?<=[\s/／,、|])(\p{L}{2,6}) ?[：:]/gu)].filter(([, key]) => isMissing(key!));
    return [0, ...cuts.map(({ index }) => index)].map((start, order) => {
      const text = line.text.slice(start, cuts[order]?.index).trimEnd();
      return { ...line, text: cuts[order] ? text.replace(/[/／,、|]$/, "").trimEnd() : text };
    });
  });
}

/** Hands `readMoves` a record without moves and the place of its start position: once for each start that it may have. */
export function readKakinokiHeader(lines: NumberedLine[], readMoves: (record: Record, place: Place) => Game): Game {
  const tidy: string[] = [];
  const rows: NumberedLine[] = [];
  let handicap: NumberedLine | undefined;
  let isHandicapGame = false;
  let side: Color | undefined;
  for (const line of splitHeaders(lines)) {
    const plain = line.text.normalize("NFKC");
    const [, key, value = ""] = HEADER.exec(line.text) ?? [];
    withPlace(placeOf(line), () => {
      if (plain.startsWith("|") || /\|[一二三四五六七八九]$/.test(plain)) tidy.push(tidyRow(plain, rows.push(line)));
      else if (/^[先後上下]手番/.test(plain)) side = /^[先下]/.test(plain) ? Color.BLACK : Color.WHITE;
      else if (/^手数=/.test(plain) && /[▲△]/.test(plain)) side ??= plain.includes("▲") ? Color.WHITE : Color.BLACK;
      else if (key === "手合割") handicap = { ...line, text: value.normalize("NFKC") };
      else if (key && /^[先後上下]手の?持ち?駒$/.test(key)) {
        isHandicapGame ||= key.startsWith("上");
        tidy.push(`${key.slice(0, 2)}の持駒：${tidyHand(value.normalize("NFKC"))}`);
      } else if (key && key !== "変化") tidy.push(`${key}：${value}`);
    });
  }
  const place = placeOf(rows[0] ?? handicap ?? lines[0] ?? { number: 1, text: "" });
  if (rows.length > 0 && rows.length < 9)
    throw new InputError(at(placeOf(rows.at(-1)!), RECORD_FAULTS.fewRows(rows.length)));

  const named = handicap?.text ? kakinokiHandicap(handicap.text) : undefined;
  if (handicap?.text && !named && rows.length === 0)
    throw new InputError(at(place, RECORD_FAULTS.unknownHandicap(quote(handicap.text))));
  const namedSide = named && (named.sfens[0]!.includes(" w ") ? Color.WHITE : Color.BLACK);
  function readFrom(start?: Position): Game {
    const record = unwrap(importKIF(tidy.join("\n")));
    const { metadata } = record;
    const position = start ?? record.initialPosition.clone();
    // The giver of a handicap moves first, and Kifu for Windows does not say so under a diagram.
    position.setColor(side ?? namedSide ?? (isHandicapGame ? Color.WHITE : position.color));
    record.clear(position);
    record.metadata = metadata;
    return readMoves(record, place);
  }
  return named && rows.length === 0 ? readFromFittingStart(named, place, readFrom) : readFrom();
}
