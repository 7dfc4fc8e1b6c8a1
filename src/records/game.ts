import {
  Color,
  type ImmutableNode,
  type ImmutableRecord,
  metadataKeyToKakinoki,
  Move,
  Position,
  Record,
} from "tsshogi";
import type { Notice } from "../base/notice.ts";
import type { GameLine } from "../shogi/game-line.ts";

/** `usi` also covers a bare SFEN. */
export type RecordFormat = "kif" | "ki2" | "csa" | "jkf" | "usi";

/** A comment for programs rather than readers: `#` in KIF, a bare `'` in CSA. A tsshogi record has no place for them. */
export interface Remark {
  /** The number of moves before it. */
  ply: number;
  text: string;
}

/** One game of a file. */
export interface Game {
  /** With headers, times, comments and variations, standing at its start. A line of it may end in an illegal move. */
  record: Record;
  /** The main line, up to any illegal move. */
  line: GameLine;
  format: RecordFormat;
  /** The move that ends the main line, as it was written, if it is illegal. */
  illegalMove?: string | undefined;
  /** Each names its line. */
  warnings: Notice[];
  remarks: Remark[];
}

/** The start, then each move, then the ending if there is one, whichever variation is selected. */
export function mainNodes<Node extends { next: Node | null }>(record: { first: Node }): Node[] {
  const nodes = [];
  for (let node: Node | null = record.first; node; node = node.next) nodes.push(node);
  return nodes;
}

/** Under their KIF names. */
export function headersOf({ record: { metadata } }: Pick<Game, "record">): [string, string][] {
  return [
    ...[...metadata.standardMetadataKeys].map((key) => [metadataKeyToKakinoki(key), metadata.getStandardMetadata(key)]),
    ...[...metadata.customMetadataKeys].map((key) => [key, metadata.getCustomMetadata(key)]),
  ] as [string, string][];
}

/** The main line of a record, up to any illegal move. */
export function legalLine(record: ImmutableRecord): GameLine {
  const position = record.initialPosition.clone();
  const moves = [];
  for (const { move } of mainNodes<ImmutableNode>(record).slice(1)) {
    if (!(move instanceof Move) || !position.doMove(move)) break;
    moves.push(move.usi);
  }
  return { sfen: record.initialPosition.sfen, moves };
}

/** For a record that was made rather than read. */
export function gameOf(record: Record): Game {
  return { record, line: legalLine(record), format: "kif", warnings: [], remarks: [] };
}

/** A record of a line of legal moves, standing at its end. */
export function playLine({ sfen, moves }: GameLine): Record {
  const record = new Record(Position.newBySFEN(sfen)!);
  for (const move of moves) record.append(record.position.createMoveByUSI(move)!, { ignoreValidation: true });
  return record;
}

/** An independent copy, with its variations. */
export function copyRecord(source: ImmutableRecord): Record {
  const copy = new Record(source.initialPosition);
  copy.mergeIntoCurrentPosition(source, { ignoreValidation: true });
  copy.resetAllBranchSelection();
  copy.first.comment = source.first.comment;
  copy.first.bookmark = source.first.bookmark;
  const { metadata } = source;
  for (const key of metadata.standardMetadataKeys)
    copy.metadata.setStandardMetadata(key, metadata.getStandardMetadata(key)!);
  for (const key of metadata.customMetadataKeys) copy.metadata.setCustomMetadata(key, metadata.getCustomMetadata(key)!);
  return copy;
}

/** Who checked throughout, in a record that stands at a fourth occurrence. tsshogi's own answer misses a cycle that begins with the start position in check. */
export function perpetualChecker({ movesBefore, current }: Record): Color | undefined {
  const cycles = movesBefore.slice(movesBefore.findIndex(({ sfen }) => sfen === current.sfen) + 1);
  return [Color.BLACK, Color.WHITE].find((color) => cycles.every((node) => node.nextColor === color || node.isCheck));
}
