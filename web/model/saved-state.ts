// What survives a reload, as text.
import { Position } from "tsshogi";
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

export class NewerStateError extends Error {}

export function formatState(store: Store, withHistory = true): string {
  const { settings, draft } = store;
  const { undoSteps, redoSteps } = withHistory ? store : { undoSteps: [], redoSteps: [] };
  const state: SavedState = {
    version: VERSION,
    settings,
    study: takeSnapshot(store),
    draft: draft?.sfen,
    undoSteps,
    redoSteps,
  };
  return JSON.stringify(state);
}

/** If it throws, the store is unchanged. */
export function restoreState(store: Store, json: string): void {
  const state = JSON.parse(json) as SavedState;
  if (state.version > VERSION) throw new NewerStateError(`version ${state.version} is newer than ${VERSION}`);
  Object.assign(store, {
    ...restoreSnapshot(state.study),
    settings: restoreSettings(store.settings, state.settings),
    draft: (state.draft && Position.newBySFEN(state.draft)) || undefined,
    undoSteps: [...state.undoSteps],
    redoSteps: [...state.redoSteps],
  });
}
