// CSA has few headers. The others are kept as comments in KIF's form, such as '作者：看寿.
import {
  type ImmutableRecordMetadata,
  kakinokiToMetadataKey,
  metadataKeyToKakinoki,
  type RecordMetadata,
  RecordMetadataKey as Key,
} from "tsshogi";
import { oneLine } from "./write/text.ts";

/** Each CSA header takes the first of its fields that the record has, if the value has the form that it needs. */
const HEADERS: [string, Key[], RegExp?][] = [
  ["N+", [Key.BLACK_NAME, Key.SHITATE_NAME, Key.BLACK_SHORT_NAME]],
  ["N-", [Key.WHITE_NAME, Key.UWATE_NAME, Key.WHITE_SHORT_NAME]],
  ["$EVENT:", [Key.TOURNAMENT, Key.TITLE]],
  ["$SITE:", [Key.PLACE]],
  ["$START_TIME:", [Key.START_DATETIME, Key.DATE]],
  ["$END_TIME:", [Key.END_DATETIME]],
  ["$TIME_LIMIT:", [Key.TIME_LIMIT], /^\d+:\d+(\+\d+)?$/],
  ["$TIME:", [Key.TIME_LIMIT], /^[\d.]+\+[\d.]+\+[\d.]+$/],
  ["$TIME+:", [Key.BLACK_TIME_LIMIT], /^[\d.+]+$/],
  ["$TIME-:", [Key.WHITE_TIME_LIMIT], /^[\d.+]+$/],
  ["$OPENING:", [Key.STRATEGY]],
  ["$MAX_MOVES:", [Key.MAX_MOVES]],
  ["$JISHOGI:", [Key.JISHOGI]],
  ["$NOTE:", [Key.NOTE]],
];

/** The first field of each header is the one that it is read into, but for these. */
const READ_AS: Record<string, Key> = { "$EVENT:": Key.TITLE };
export const COMMENTED_HEADER = /^'(?!手合割|変化)([^\s*&#'：:]{1,20})：(.+)$/s;

export function formatCsaHeaders(metadata: ImmutableRecordMetadata): string[] {
  const left = new Map([...metadata.standardMetadataKeys].map((key) => [key, metadata.getStandardMetadata(key)!]));
  const lines = [];
  for (const [prefix, keys, form] of HEADERS) {
    const key = keys.find((key) => left.has(key) && (form?.test(left.get(key)!) ?? true));
    if (!key) continue;
    lines.push(prefix + left.get(key));
    // A comment with the same value would claim the header.
    const isClaimed = keys.some((other) => other !== key && left.get(other) === left.get(key));
    if (key === (READ_AS[prefix] ?? keys[0]) && !isClaimed) left.delete(key);
  }
  for (const [key, value] of left) lines.push(`'${metadataKeyToKakinoki(key)}：${value}`);
  for (const key of metadata.customMetadataKeys)
    lines.push((/^[\w+-]+$/.test(key) ? `$${key}:` : `'${key}：`) + metadata.getCustomMetadata(key));
  return lines.map(oneLine);
}

/** `comments` match COMMENTED_HEADER. One that repeats a CSA header gives it back its own name. */
export function restoreHeaders(metadata: RecordMetadata, comments: string[]): void {
  const fields = comments.map((text) => COMMENTED_HEADER.exec(text)!.slice(1) as [string, string]);
  for (const [prefix, keys] of HEADERS) {
    const own = READ_AS[prefix] ?? keys[0]!;
    const repeats = ([name, value]: [string, string]): boolean =>
      keys.includes(kakinokiToMetadataKey(name)!) && value === metadata.getStandardMetadata(own);
    if (fields.some(repeats)) metadata.setStandardMetadata(own, "");
  }
  for (const [name, value] of fields) {
    const key = kakinokiToMetadataKey(name);
    if (typeof key !== "string") metadata.setCustomMetadata(name, value);
    else if (!metadata.getStandardMetadata(key)) metadata.setStandardMetadata(key, value);
  }
}
