// A record as plain JSON. Unlike a record file it keeps everything: evaluations, the chosen variations, the cursor.
import {
  type ImmutableNode,
  Move,
  Position,
  Record as GameRecord,
  type RecordMetadataKey,
  type SpecialMove,
} from "tsshogi";
import { crc32 } from "../../src/base/crc32.ts";
import type { Remark } from "../../src/records/game.ts";
import type { Evaluation } from "../../src/review/types.ts";
import type { Game } from "./mode.ts";
import { evaluationOf } from "./stored-analysis.ts";

interface SavedNode {
  ply: number;
  /** USI text, or an ending. */
  move: string | SpecialMove;
  comment?: string | undefined;
  bookmark?: string | undefined;
  elapsedMs?: number | undefined;
  evaluation?: Evaluation | undefined;
}

/** Nodes are listed depth first, and named by their index. */
export interface Snapshot {
  sfen: string;
  headers: [string, string][];
  customHeaders: [string, string][];
  remarks: Remark[];
  nodes: SavedNode[];
  /** The end of the line in view. */
  lineEnd: number;
  ply: number;
  game?: (Omit<Game, "start" | "tip"> & { start: number; tip: number }) | undefined;
}

export interface Study {
  record: GameRecord;
  remarks: Remark[];
  /** The last that was played in this record, even if it was left or is over. */
  game: Game | undefined;
}

export function takeSnapshot({ record, remarks, game }: Study): Snapshot {
  const nodes: ImmutableNode[] = [];
  record.forEach((node) => nodes.push(node));
  const { metadata } = record;
  return {
    sfen: record.initialPosition.sfen,
    headers: [...metadata.standardMetadataKeys].map((key) => [key, metadata.getStandardMetadata(key)!]),
    customHeaders: [...metadata.customMetadataKeys].map((key) => [key, metadata.getCustomMetadata(key)!]),
    remarks,
    nodes: nodes.map((node) => ({
      ply: node.ply,
      move: node.move instanceof Move ? node.move.usi : node.move,
      comment: node.comment || undefined,
      bookmark: node.bookmark || undefined,
      elapsedMs: node.elapsedMs || undefined,
      evaluation: evaluationOf(node),
    })),
    lineEnd: nodes.indexOf(record.moves.at(-1)!),
    ply: record.current.ply,
    // Its moves may have been deleted since.
    game:
      game && nodes.includes(game.tip)
        ? { ...game, start: nodes.indexOf(game.start), tip: nodes.indexOf(game.tip) }
        : undefined,
  };
}

/** Changes with the contents, but not with the cursor. */
export function revisionOf(snapshot: Snapshot): string {
  const json = JSON.stringify({ ...snapshot, lineEnd: undefined, ply: undefined });
  return `${json.length}-${crc32(new TextEncoder().encode(json))}`;
}

function required<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error("the saved record is damaged");
  return value;
}

export function restoreSnapshot(saved: Snapshot): Study {
  const record = new GameRecord(required(Position.newBySFEN(saved.sfen)));
  for (const [key, value] of saved.headers) record.metadata.setStandardMetadata(key as RecordMetadataKey, value);
  for (const [key, value] of saved.customHeaders) record.metadata.setCustomMetadata(key, value);
  const nodes = saved.nodes.map(({ ply, move, comment = "", bookmark = "", elapsedMs = 0, evaluation }) => {
    if (ply > 0) {
      record.goto(ply - 1);
      // A record may end in the foul that lost the game.
      record.append(typeof move === "string" ? required(record.position.createMoveByUSI(move)) : move, {
        ignoreValidation: true,
      });
    }
    record.current.setElapsedMs(elapsedMs);
    return Object.assign(record.current, { comment, bookmark, customData: evaluation });
  });
  const node = (index: number): ImmutableNode => required(nodes[index]);
  record.goto(0);
  record.resetAllBranchSelection();
  record.gotoNode(node(saved.lineEnd));
  record.goto(saved.ply);
  return {
    record,
    remarks: [...saved.remarks],
    game: saved.game && { ...saved.game, start: node(saved.game.start), tip: node(saved.game.tip) },
  };
}
