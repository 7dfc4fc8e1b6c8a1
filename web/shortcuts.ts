// What works anywhere on the page: keys, pasting, and dropping a file.
import { flipBoard } from "./board/steps.tsx";
import { openSource } from "./dialogs/open.tsx";
import { deleteFromCursor, goToPly, switchVariation } from "./model/record-actions.ts";
import type { Store } from "./model/store.ts";
import { toggleAnalysis } from "./panels/analysis.tsx";

const RECORD_KEYS: Record<string, (store: Store) => void> = {
  arrowleft: (store) => goToPly(store, store.record.current.ply - 1),
  arrowright: (store) => goToPly(store, store.record.current.ply + 1),
  home: (store) => goToPly(store, 0),
  end: (store) => goToPly(store, Infinity),
  arrowup: (store) => switchVariation(store, -1),
  arrowdown: (store) => switchVariation(store, 1),
  delete: deleteFromCursor,
  a: toggleAnalysis,
  "ctrl+z": (store) => store.undo(),
  "ctrl+shift+z": (store) => store.redo(),
  "ctrl+y": (store) => store.redo(),
};

function belongsToField({ target, defaultPrevented }: Event): boolean {
  if (defaultPrevented || document.querySelector("dialog[open]")) return true;
  return target instanceof Element && target.matches("textarea, select");
}

export function listenForShortcuts(store: Store): void {
  addEventListener("keydown", (event) => {
    if (belongsToField(event) || event.altKey) return;
    const key =
      (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.shiftKey ? "shift+" : "") + event.key.toLowerCase();
    const action = key === "f" ? flipBoard : store.during("editing") ? undefined : RECORD_KEYS[key];
    if (!action) return;
    event.preventDefault();
    action(store);
  });
  addEventListener("paste", (event) => {
    const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text/plain");
    if (source && !belongsToField(event)) void openSource(store, source);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openSource(store, file);
  });
}
