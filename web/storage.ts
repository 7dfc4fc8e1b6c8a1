// Each tab keeps its own state, so that two open boards do not replace each other on a reload.
// A new tab starts from the state that was saved last.
import { noticeOf } from "../src/base/errors.ts";
import { formatState, restoreState } from "./model/saved-state.ts";
import type { Store } from "./model/store.ts";

const KEY = "tsubame-board";
const SAVE_DELAY_MS = 250;

function write(state: string): void {
  sessionStorage.setItem(KEY, state);
  localStorage.setItem(KEY, state);
}

/** Returns whether it is safe to save over what is there. */
function load(store: Store): boolean {
  const saved = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  try {
    if (saved !== null) restoreState(store, saved);
  } catch (error) {
    const isNewer = noticeOf(error).code === "unknownVersion";
    store.announce({ code: isNewer ? "savedByNewerVersion" : "savedStateDamaged" }, "error");
    if (isNewer) return false;
    localStorage.setItem(`${KEY}-damaged`, saved!);
  }
  return true;
}

export function connectStorage(store: Store): void {
  try {
    if (!load(store)) return;
  } catch {
    return store.announce({ code: "cannotSave" }, "error");
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasFailed = false;
  function tryToWrite(state: string): boolean {
    try {
      write(state);
      return true;
    } catch {
      return false;
    }
  }
  function save(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    // When space runs out, the record matters more than its undo steps.
    const isSaved = tryToWrite(formatState(store)) || tryToWrite(formatState(store, false));
    if (!isSaved && !hasFailed) store.announce({ code: "cannotSave" }, "error");
    hasFailed = !isSaved;
  }
  // The first save makes the state this tab's own, even if nothing is changed.
  store.listen(() => (timer ??= setTimeout(save, SAVE_DELAY_MS)));
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
