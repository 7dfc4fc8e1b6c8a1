// tsshogi's exportCSA drops most headers and cuts the date from the rest, so it writes only the position here.
import { nameOfEnding } from "../ending-names.ts";
import { type Game, mainNodes } from "../game.ts";
import {
  exportCSA,
  formatCSAMove,
  type ImmutableNode,
  type ImmutableRecordMetadata,
  metadataKeyToKakinoki,
  Move,
  Record,
  RecordMetadataKey as Key,
} from "tsshogi";
import { lastingRemarks, oneLine, splitLines } from "./text.ts";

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

/** A header that CSA has no name for becomes a comment. */
function headerLines(metadata: ImmutableRecordMetadata): string[] {
  const left = new Map([...metadata.standardMetadataKeys].map((key) => [key, metadata.getStandardMetadata(key)!]));
  const lines = [];
  for (const [prefix, keys, form] of HEADERS) {
    const key = keys.find((key) => left.has(key) && (form?.test(left.get(key)!) ?? true));
    if (!key) continue;
    lines.push(prefix + left.get(key));
    left.delete(key);
  }
  for (const [key, value] of left) lines.push(`'${metadataKeyToKakinoki(key)}：${value}`);
  for (const key of metadata.customMetadataKeys)
    lines.push((/^[\w+-]+$/.test(key) ? `$${key}:` : `'${key}：`) + metadata.getCustomMetadata(key));
  return lines.map(oneLine);
}

function statementOf({ move, nextColor, displayText }: ImmutableNode): string {
  if (move instanceof Move) return formatCSAMove(move);
  const name = nameOfEnding(move, nextColor) ?? displayText;
  return /^[-+A-Z_]+$/.test(name) ? `%${name}` : `'${oneLine(name)}`;
}

function nodeLines(node: ImmutableNode, hasTimes: boolean): string[] {
  const lines = node.ply > 0 ? [statementOf(node)] : [];
  if (hasTimes && /^[-+%]/.test(lines[0] ?? "")) lines.push(`T${node.elapsedMs / 1000}`);
  if (node.bookmark) lines.push(`'&${oneLine(node.bookmark)}`);
  return lines.concat(splitLines(node.comment).map((line) => `'*${line}`));
}

/** CSA 3.0, to be saved as UTF-8. The format has no variations, so they follow the game as comments. */
export function formatCsa({ record, remarks }: Pick<Game, "record" | "remarks">): string {
  const nodes = mainNodes<ImmutableNode>(record);
  const hasTimes = nodes.some(({ elapsedMs }) => elapsedMs > 0);
  const blocks = nodes.map((node) => nodeLines(node, hasTimes));
  const opening: string[] = [];
  for (const { ply, text } of lastingRemarks(remarks))
    (ply === 0 ? opening : blocks[Math.min(ply, blocks.length - 1)]!).push(`'${oneLine(text)}`);
  const mainLine = new Set(nodes);
  record.forEach((node) => {
    if (mainLine.has(node)) return;
    const heading = node.isFirstBranch ? [] : [`変化：${node.ply}手`];
    blocks.push([...heading, ...nodeLines(node, hasTimes)].map((line) => `'${line}`));
  });
  const position = splitLines(exportCSA(new Record(record.initialPosition))).slice(1);
  const head = ["'CSA encoding=UTF-8", "V3.0", ...headerLines(record.metadata)];
  return `${[head, opening, position, ...blocks].flat().join("\n")}\n`;
}
