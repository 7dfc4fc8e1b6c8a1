// tsshogi's exportCSA drops most headers and cuts the date from the rest, so it writes only the position here.
import { nameOfEnding } from "../ending-names.ts";
import { type Game, mainNodes } from "../game.ts";
import { exportCSA, formatCSAMove, type ImmutableNode, Move, Record } from "tsshogi";
import { formatCsaHeaders } from "../csa-headers.ts";
import { commentOf, lastingRemarks, oneLine, splitLines } from "./text.ts";

function statementOf({ move, nextColor, displayText }: ImmutableNode): string {
  if (move instanceof Move) return formatCSAMove(move);
  const name = nameOfEnding(move, nextColor) ?? displayText;
  return /^[-+A-Z_]+$/.test(name) ? `%${name}` : `'${oneLine(name)}`;
}

function nodeLines(node: ImmutableNode, hasTimes: boolean): string[] {
  const lines = node.ply > 0 ? [statementOf(node)] : [];
  if (hasTimes && /^[-+%]/.test(lines[0] ?? "")) lines.push(`T${node.elapsedMs / 1000}`);
  if (node.bookmark) lines.push(`'&${oneLine(node.bookmark)}`);
  return lines.concat(splitLines(commentOf(node)).map((line) => `'*${line}`));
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
  const head = ["'CSA encoding=UTF-8", "V3.0", ...formatCsaHeaders(record.metadata)];
  return `${[head, opening, position, ...blocks].flat().join("\n")}\n`;
}
