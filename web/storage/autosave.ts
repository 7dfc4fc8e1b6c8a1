// Ties the record on the board to the database: each change is stored, and another tab's changes are shown.
import { legalLine } from "../../src/records/game.ts";
import { factsOf, identityOfGame } from "../../src/review/player/facts.ts";
import { isBlank } from "../model/nodes.ts";
import { stopPractice } from "../model/practice.ts";
import { restoreSnapshot, takeSnapshot } from "../model/snapshot.ts";
import type { Store } from "../model/store.ts";
import { fillMainLine } from "../model/stored-analysis.ts";
import { carryOver } from "./carry-over.ts";
import { entriesById, loadCatalogue, storageTrouble } from "./catalogue.ts";
import { readAnalysis, readGame } from "./games.ts";
import { flush, post, rescue, takeRescued, unsaved } from "./outbox.ts";
import { applyTabState, readTabState, type TabState, writeTabState } from "./tab-state.ts";

const SAVE_DELAY_MS = 250;
const RETRY_MS = 10_000;

/** Hands the record to the outbox, and notes where the tab stands. */
function capture(store: Store): void {
  const { study, filing } = store;
  const snapshot = takeSnapshot(study);
  if (filing.revisions.length > 0 || study.game || !isBlank(study.record)) post(filing, snapshot);
  writeTabState(store, snapshot);
}

export async function saveNow(store: Store): Promise<void> {
  capture(store);
  const { id } = store.filing;
  const copies = await flush();
  if (copies.includes(store.filing)) store.announce({ code: "savedAsCopy" });
  if (store.filing.id !== id) capture(store);
}

/** Puts a stored game on the board, at the move `ply` of its main line if that is given. */
export async function openStored(store: Store, id: string, ply?: number): Promise<void> {
  stopPractice(store);
  await saveNow(store);
  try {
    const found = id === store.filing.id ? { study: store.study, filing: store.filing } : await readGame(id);
    if (!found) return;
    const { record } = found.study;
    if (ply !== undefined) {
      record.resetAllBranchSelection();
      record.goto(ply);
    }
    if (found.filing === store.filing) store.recordChanged();
    else store.open(found.study, found.filing);
    store.view.value = "board";
  } catch {
    store.announce({ code: "savedStateDamaged" }, "error");
  }
}

async function restoreTab(store: Store, state: TabState): Promise<void> {
  const waiting = [...unsaved].find(([{ revisions }]) => revisions.at(-1) === state.revision);
  await flush();
  let isDamaged = false;
  const found = waiting
    ? { study: restoreSnapshot(waiting[1]), filing: waiting[0] }
    : await readGame(state.id).catch(() => void (isDamaged = true));
  if (found) store.open(found.study, found.filing);
  applyTabState(store, state);
  if (isDamaged && !storageTrouble.value) store.announce({ code: "savedStateDamaged" }, "error");
}

/** If the record here has changes of its own, they stay, and are saved as a copy. */
async function followOtherTab(store: Store): Promise<void> {
  const { filing } = store;
  const found = await readGame(filing.id);
  capture(store);
  const isOvertaken =
    store.filing !== filing || unsaved.has(filing) || filing.revisions.includes(found?.filing.revisions[0] ?? "");
  if (!found || isOvertaken || store.during("editing")) return;
  const practice = store.exercise;
  const { ply, next } = store.study.record.current;
  found.study.record.goto(next ? ply : Infinity);
  store.open(found.study, found.filing);
  if (practice) store.mode.value = practice;
}

async function showBackgroundAnalysis(store: Store, identity: string): Promise<void> {
  const { filing, study } = store;
  const analysis = await readAnalysis(filing.id);
  if (!analysis || identityOfGame(factsOf(study.record), legalLine(study.record)) !== identity) return;
  fillMainLine(study.record, analysis);
  store.recordChanged();
}

function followCatalogue(store: Store): void {
  let analysed: string | undefined;
  entriesById.subscribe((entries) => {
    const { id, revisions } = store.filing;
    const entry = entries.get(id);
    if (!entry) return;
    // A failure leaves the board as it is.
    if (!revisions.includes(entry.revision)) followOtherTab(store).catch(() => undefined);
    else if (entry.digest && analysed !== id) showBackgroundAnalysis(store, entry.identity).catch(() => undefined);
    analysed = entry.digest && id;
  });
}

/** Resolves when the board is as this tab left it. */
export async function connectStorage(store: Store): Promise<void> {
  takeRescued();
  const [own, last] = [readTabState("sessionStorage"), readTabState("localStorage")];
  const carried = [await carryOver(store, "sessionStorage"), await carryOver(store, "localStorage")];
  const showCarried = own ? undefined : (carried[0] ?? (last ? undefined : carried[1]));
  if (showCarried) showCarried();
  else if (own) await restoreTab(store, own);
  // The tab that was playing may still be open, so here the game waits to be resumed.
  else if (last) await restoreTab(store, { ...last, isPlaying: false });
  void loadCatalogue();

  let timer: ReturnType<typeof setTimeout> | undefined;
  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    void saveNow(store);
  }
  store.beforeLeaving = () => capture(store);
  store.listen(() => (timer ??= setTimeout(save, SAVE_DELAY_MS)));
  followCatalogue(store);
  setInterval(() => unsaved.size > 0 && save(), RETRY_MS);
  // A phone may end a hidden page without a word.
  const leave = (): void => (save(), rescue());
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
}
