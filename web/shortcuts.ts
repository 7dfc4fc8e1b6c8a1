// What works anywhere on the page: keys, pasting, and dropping a file.
import { flipBoard } from "./board/steps.tsx";
import { openSource } from "./dialogs/open.tsx";
import { takeBack } from "./model/game.ts";
import { deleteFromCursor, goToPly, switchVariation } from "./model/record-actions.ts";
import type { Store } from "./model/store.ts";
import { toggleAnalysis } from "./panels/analysis.tsx";
import { travelInEditor } from "./panels/editor.tsx";
import { isBackup } from "./storage/backup.ts";
import { droppedFiles, takeIn } from "./storage/intake.ts";

const RECORD_KEYS: Record<string, (store: Store) => void> = {
  arrowleft: (store) => goToPly(store, store.record.current.ply - 1),
  arrowright: (store) => goToPly(store, store.record.current.ply + 1),
  home: (store) => goToPly(store, 0),
  end: (store) => goToPly(store, Infinity),
  arrowup: (store) => switchVariation(store, -1),
  arrowdown: (store) => switchVariation(store, 1),
  delete: deleteFromCursor,
  a: toggleAnalysis,
  "ctrl+z": undo,
  "ctrl+shift+z": (store) => store.during("browsing") && store.redo(),
  "ctrl+y": (store) => store.during("browsing") && store.redo(),
};

const EDITOR_KEYS: Record<string, (store: Store) => void> = {
  "ctrl+z": (store) => travelInEditor(store, "earlier"),
  "ctrl+shift+z": (store) => travelInEditor(store, "later"),
  "ctrl+y": (store) => travelInEditor(store, "later"),
};

function undo(store: Store): void {
  const game = store.during("playing")?.game;
  if (game) takeBack(store, game);
  else if (store.during("browsing")) store.undo();
}

function belongsToField({ target, defaultPrevented }: Event): boolean {
  if (defaultPrevented || document.querySelector("dialog[open]")) return true;
  return target instanceof Element && target.matches("textarea, select, input");
}

/** One record opens on the board. Anything more joins the stored games. */
async function takeDrop(store: Store, transfer: DataTransfer): Promise<void> {
  const isOne = transfer.files.length === 1 && !transfer.items[0]?.webkitGetAsEntry()?.isDirectory;
  const files = await droppedFiles(transfer);
  if (isOne && store.view.value === "board" && !(await isBackup(files[0]!))) return openSource(store, files[0]!);
  store.view.value = "games";
  await takeIn(files);
}

export function listenForShortcuts(store: Store): void {
  addEventListener("keydown", (event) => {
    // A list of choices has no undo of its own.
    const isCommandInList =
      (event.ctrlKey || event.metaKey) && event.target instanceof HTMLSelectElement && !event.target.closest("dialog");
    if ((belongsToField(event) && !isCommandInList) || event.altKey || store.view.value !== "board") return;
    const key =
      (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.shiftKey ? "shift+" : "") + event.key.toLowerCase();
    const action = key === "f" ? flipBoard : (store.during("editing") ? EDITOR_KEYS : RECORD_KEYS)[key];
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
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    void takeDrop(store, event.dataTransfer);
  });
}
