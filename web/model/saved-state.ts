// What survives a reload, as text.
import { Position } from "tsshogi";
import { checkFormatVersion } from "../../src/base/format-version.ts";
import { restoreSettings } from "./settings.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";

const VERSION = 1;

interface SavedState {
  version: number;
  settings: Record<string, unknown>;
  study: Snapshot;
  draft?: string | undefined;
  undoSteps: Snapshot[];
  redoSteps: Snapshot[];
}

export function formatState(store: Store, withHistory = true): string {
  const state: SavedState = {
    version: VERSION,
    settings: store.settings.value,
    study: takeSnapshot(store.study),
    draft: store.during("editing")?.draft.sfen,
    ...(withHistory ? store.history.value : { undoSteps: [], redoSteps: [] }),
  };
  return JSON.stringify(state);
}

/** If it throws, the store is unchanged. */
export function restoreState(store: Store, json: string): void {
  const state = JSON.parse(json) as SavedState;
  checkFormatVersion("the saved state", state.version, VERSION);
  const study = restoreSnapshot(state.study);
  const settings = restoreSettings(store.settings.value, state.settings);
  const draft = state.draft && Position.newBySFEN(state.draft);
  store.history.value = { undoSteps: [...state.undoSteps], redoSteps: [...state.redoSteps] };
  store.settings.value = settings;
  store.show(study);
  if (draft) store.edit(draft);
}
