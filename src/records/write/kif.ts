import { copyRecord, type Game } from "../game.ts";
import { exportKIF } from "tsshogi";
import { lastingRemarks, oneLine, splitLines } from "./text.ts";

/** A header with such a name would be read as something else. */
const UNSAFE_KEY = /^$|[\s：:]|^([*#&|｜▲△▼▽☗☖\d０-９]|手合割|変化|まで|手数[-=＝]|[先後上下]手(番|の?持ち?駒))/;

/** `encoding` is only declared: the caller encodes the text. */
export function formatKif(game: Pick<Game, "record" | "remarks">, encoding: "UTF-8" | "Shift_JIS" = "UTF-8"): string {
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
  const comment = [`KIF version=2.0 encoding=${encoding}`, ...remarks.map(oneLine)].join("\n");
  return exportKIF(record, { comment, returnCode: encoding === "Shift_JIS" ? "\r\n" : "\n" });
}
