// What the first release kept in localStorage: one record, with those that it had replaced as its undo steps.
import { checkFormatVersion } from "../../src/base/format-version.ts";
import { nearestStep, strengthOfLevel } from "../../src/shogi/strategies.ts";
import { restoreSnapshot, type Snapshot, type Study } from "./snapshot.ts";
import { takeAnalysisFromComments } from "./stored-analysis.ts";

interface SavedState {
  version: number;
  settings: Record<string, unknown>;
  study: Snapshot;
  draft?: string | undefined;
  undoSteps: Snapshot[];
  redoSteps: Snapshot[];
}

/** It had the 21 values of `SkillLevel`. */
const stepOfLevel = (level: number): number => nearestStep(strengthOfLevel(level));

function withStep(snapshot: Snapshot): Snapshot {
  if (!snapshot.game) return snapshot;
  const { level, ...game } = snapshot.game as Snapshot["game"] & { level: number };
  return { ...snapshot, game: { ...game, step: stepOfLevel(level), strategy: "None" } };
}

/** The record that was on the board comes first. Throws if any is damaged. */
export function readFirstRelease(json: string): Pick<SavedState, "settings" | "draft"> & { studies: Study[] } {
  const { version, settings, draft, study, undoSteps, redoSteps } = JSON.parse(json) as SavedState;
  checkFormatVersion("the saved state", version, 1);
  const studies = [study, ...undoSteps, ...redoSteps].map(withStep).map(restoreSnapshot);
  for (const { record } of studies) takeAnalysisFromComments(record);
  return { settings: { ...settings, step: stepOfLevel(Number(settings.level)) }, draft, studies };
}
