// KIF and KI2.
import {
  anySpecialMove,
  type Color,
  exportKI2,
  exportKIF,
  type ImmutableNode,
  type Record,
  SpecialMoveType,
} from "tsshogi";
import { copyRecord, type Game } from "../game.ts";
import {
  impliedWinner,
  isEnding,
  lastMainNode,
  statedWinner,
  statementOfWin,
  winnerOf,
  winText,
  withoutStatement,
} from "../winner.ts";
import { lastingRemarks, oneLine, splitLines } from "./text.ts";

type Source = Pick<Game, "record" | "remarks">;
/** It is only declared: the caller encodes the text. */
type Encoding = "UTF-8" | "Shift_JIS";

/** A header with such a name would be read as something else. */
const UNSAFE_KEY = /^$|[\s：:]|^([*#&|｜▲△▼▽☗☖\d０-９]|手合割|変化|まで|手数[-=＝]|[先後上下]手(番|の?持ち?駒))/;

/** A copy whose text cannot break out of its lines, and the `#` lines that go before it. */
function prepare(game: Source, signature: string): { record: Record; head: string } {
  const record = copyRecord(game.record);
  const { metadata } = record;
  const remarks = lastingRemarks(game.remarks).map(({ text }) => text);
  for (const key of [...metadata.standardMetadataKeys])
    metadata.setStandardMetadata(key, oneLine(metadata.getStandardMetadata(key)!));
  for (const key of [...metadata.customMetadataKeys]) {
    const value = metadata.getCustomMetadata(key)!;
    const isUnsafe = UNSAFE_KEY.test(key);
    if (isUnsafe) remarks.push(`${key}：${value}`);
    metadata.setCustomMetadata(key, isUnsafe ? "" : oneLine(value));
  }
  record.forEach((node) => {
    node.comment = splitLines(node.comment)
      .map((line) => `${line}\n`)
      .join("");
    node.bookmark = oneLine(node.bookmark);
  });
  return { record, head: [signature, ...remarks].map((line) => `#${oneLine(line)}\n`).join("") };
}

function withNewlines(text: string, encoding: Encoding): string {
  return text.replace(/\n?$/, "\n").replaceAll("\n", encoding === "Shift_JIS" ? "\r\n" : "\n");
}

export function formatKif(game: Source, encoding: Encoding = "UTF-8"): string {
  const { record, head } = prepare(game, `KIF version=2.0 encoding=${encoding}`);
  const last = lastMainNode(record);
  const winner = isEnding(last) && winnerOf(record);
  if (!winner) return withNewlines(head + exportKIF(record), encoding);
  last.comment = withoutStatement(last.comment);
  const text = exportKIF(record).replace(/(?=\n変化：)|$/, `${statementOfWin(last, winner)}\n`);
  return withNewlines(head + text, encoding);
}

/** KI2 ends a line with its closing words alone, so they must say both how it ended and who won. */
function closingWords(node: ImmutableNode, winner: Color | undefined): string | undefined {
  if (!isEnding(node) || !winner || winner === impliedWinner(node)) return undefined;
  const isResignation = "type" in node.move && node.move.type === SpecialMoveType.RESIGN;
  return (isResignation ? "" : `${node.displayText}により`) + winText(winner);
}

export function formatKi2(game: Source, encoding: Encoding = "UTF-8"): string {
  const { record, head } = prepare(game, `KI2 version=2.0 encoding=${encoding}`);
  const [last, winner] = [lastMainNode(record), winnerOf(record)];
  record.forEach((node) => {
    const words = closingWords(node, node === last ? winner : statedWinner(node));
    if (words) Object.assign(node, { move: anySpecialMove(words), comment: withoutStatement(node.comment) });
  });
  return withNewlines(head + exportKI2(record), encoding);
}
