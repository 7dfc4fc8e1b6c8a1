// Where a tab stands: its settings, which record it shows, and at which move. A new tab starts from the last one saved.
import { type Node, Position } from "tsshogi";
import { restoreSettings } from "../model/settings.ts";
import { type History, type Store, type View, VIEWS } from "../model/store.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { type Area, readItem, writeItem } from "./web-storage.ts";

const KEY = "tsubame-tab";
const VERSION = 1;
const SAVED_STEPS = 10;

export interface TabState {
  version: number;
  settings: Record<string, unknown>;
  view: View;
  id: string;
  /** Of the record that the cursor and the history belong to. */
  revision: string | undefined;
  lineEnd: number;
  ply: number;
  isPlaying: boolean;
  /** Of the move that is being thought about. */
  elapsedMs: number;
  draft?: string | undefined;
  earlierDrafts?: string[] | undefined;
  history?: History | undefined;
}

export function readTabState(area: Area): TabState | undefined {
  try {
    const state = JSON.parse(readItem(area, KEY) ?? "") as TabState;
    return state.version === VERSION ? state : undefined;
  } catch {
    return undefined;
  }
}

export function writeTabState(store: Store, { lineEnd, ply }: Snapshot): void {
  const { id, revisions } = store.filing;
  const { undoSteps, redoSteps } = store.history.value;
  const state: TabState = {
    version: VERSION,
    settings: store.settings.value,
    view: store.view.value,
    id,
    revision: revisions.at(-1),
    lineEnd,
    ply,
    isPlaying: store.isPlaying,
    elapsedMs: store.stopwatch.elapsed,
    draft: store.during("editing")?.draft.sfen,
    earlierDrafts: store.during("editing")?.earlier,
  };
  const history = { undoSteps: undoSteps.slice(-SAVED_STEPS), redoSteps: redoSteps.slice(-SAVED_STEPS) };
  writeItem("localStorage", KEY, JSON.stringify(state));
  if (!writeItem("sessionStorage", KEY, JSON.stringify({ ...state, history })))
    writeItem("sessionStorage", KEY, JSON.stringify(state));
}

/** After its record has been opened. If another tab has changed that since, a game in it is that tab's to play. */
export function applyTabState(store: Store, state: Partial<TabState>): void {
  const { record, game } = store.study;
  store.settings.value = restoreSettings(store.settings.value, state.settings ?? {});
  store.view.value = VIEWS.find((view) => view === state.view) ?? "board";
  if (state.revision !== undefined && store.filing.revisions.includes(state.revision)) {
    const nodes: Node[] = [];
    record.forEach((node) => nodes.push(node));
    record.gotoNode(nodes[state.lineEnd ?? -1] ?? record.moves.at(-1)!);
    record.goto(state.ply ?? 0);
    store.stopwatch.elapsed = state.elapsedMs ?? 0;
    if (game && state.isPlaying) store.setGame(game);
    if (state.history) store.history.value = state.history;
  }
  const draft = state.draft && Position.newBySFEN(state.draft);
  if (draft) store.edit(draft, state.earlierDrafts);
}
