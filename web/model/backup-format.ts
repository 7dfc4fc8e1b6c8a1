// A backup is lines of JSON: a header that counts the games, then a line to a game.
import * as v from "valibot";
import { legalLine } from "../../src/records/game.ts";
import { assembleAnalysis } from "../../src/review/analyze-game.ts";
import { MARK_NAMES } from "../../src/review/judge.ts";
import { legalPart } from "../../src/review/mates.ts";
import { digestOf } from "../../src/review/player/digest.ts";
import type { Evaluation, Mark } from "../../src/review/types.ts";
import { defineNotices } from "../../src/base/notice.ts";
import type { Drill } from "./drills.ts";
import { type Entry, type Filed, fileStudy } from "./entries.ts";
import { restoreSnapshot, type Snapshot } from "./snapshot.ts";

export const BACKUP_HEADER = { format: "tsubame-backup", version: 1 };

export const BACKUP_WORDINGS = {
  damagedGame: () => "this game is damaged",
  backupCutOff: (read: number, stated: number) => `the backup is cut off after ${read} of its ${stated} games`,
  newerBackup: () => "the backup is from a newer version of this page",
};
export const BACKUP_FAULTS = defineNotices(BACKUP_WORDINGS);

export interface BackupLine extends Pick<Entry, "savedAt" | "isQueued" | "mined"> {
  snapshot: Snapshot;
  analysis?: Evaluation[] | undefined;
  drills: Drill[];
}

// What the page shows or computes with is checked. The rest of a record is checked by playing it through.
const side = v.picklist(["black", "white"]);
const moves = v.array(v.pipe(v.string(), v.regex(/^([1-9][a-i]|[A-Z]\*)[1-9][a-i]\+?$/)));
const pairs = v.array(v.tuple([v.string(), v.string()]));
const date = v.pipe(
  v.string(),
  v.transform((text) => new Date(text)),
  v.date(),
);
const score = v.variant("type", [
  v.object({ type: v.literal("cp"), value: v.number(), winProbability: v.number() }),
  v.object({ type: v.literal("mate"), winner: side, plies: v.number(), winProbability: v.number() }),
]);
const evaluation = v.object({
  position: v.object({
    score,
    lines: v.array(v.object({ moves, score, depth: v.number() })),
    mate: v.optional(moves),
    threat: v.optional(moves),
  }),
  review: v.optional(
    v.object({
      number: v.number(),
      side,
      move: moves.item,
      score,
      bestLine: moves,
      bestScore: score,
      loss: v.number(),
      mark: v.nullable(v.picklist(Object.keys(MARK_NAMES) as Mark[])),
    }),
  ),
});
const drill = v.object({
  problem: v.pipe(
    v.looseObject({
      kind: v.picklist(["mate", "move"]),
      sfen: v.string(),
      side,
      number: v.number(),
      previous: v.optional(moves.item),
      played: moves,
      solution: moves,
      score,
      loss: v.number(),
    }),
    v.check(({ sfen, played, solution }) => [played, solution].every((line) => legalPart(sfen, line).length > 0)),
  ),
  card: v.objectWithRest({ due: date, last_review: v.optional(date) }, v.number()),
});
const LINE = v.object({
  savedAt: v.number(),
  isQueued: v.boolean(),
  mined: v.array(side),
  snapshot: v.object({
    headers: pairs,
    customHeaders: pairs,
    remarks: v.array(v.object({ ply: v.number(), text: v.string() })),
    nodes: v.array(
      v.object({
        comment: v.optional(v.string()),
        bookmark: v.optional(v.string()),
        evaluation: v.optional(evaluation),
      }),
    ),
  }),
  analysis: v.optional(v.array(evaluation)),
  drills: v.array(drill),
});

export type Restored = Filed & Pick<BackupLine, "analysis" | "drills">;

/** Throws if the line is damaged. */
export function readBackupLine(json: string): Restored {
  const { snapshot, analysis, savedAt, isQueued, mined } = JSON.parse(json) as BackupLine;
  const drills = v.parse(LINE, JSON.parse(json)).drills as unknown as Drill[];
  const study = restoreSnapshot(snapshot);
  const { entry } = fileStudy(study, snapshot);
  const line = legalLine(study.record);
  const digest = entry.digest ?? (analysis && digestOf(line, assembleAnalysis(line, analysis)));
  return { snapshot, analysis, drills, entry: { ...entry, savedAt, isQueued, mined, digest } };
}
