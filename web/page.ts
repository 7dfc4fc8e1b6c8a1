import { Record as GameRecord } from "tsshogi";
import { createBoard } from "./board/board-view.ts";
import { createSteps } from "./board/steps.ts";
import { button, icon, type IconName } from "./controls.ts";
import { showExportDialog } from "./dialogs/export.ts";
import { showOpenDialog } from "./dialogs/open.ts";
import { showPlayDialog } from "./dialogs/play.ts";
import { showSettingsDialog } from "./dialogs/settings.ts";
import { html, type View } from "./dom.ts";
import { replaceRecord } from "./model/record-actions.ts";
import type { Store } from "./model/store.ts";
import { openEditor } from "./panels/editor.ts";
import { createNotices } from "./panels/notices.ts";
import { createPanels } from "./panels/panels.ts";
import { text } from "./text/language.ts";

function createHeader(store: Store): HTMLElement {
  const action = (name: IconName, label: string, act: (store: Store) => void): HTMLElement =>
    button([icon(name), label], () => act(store));
  return html(
    "header",
    { class: "top" },
    html("h1", {}, html("img", { src: "icon.svg", alt: "", width: 30, height: 30 }), html("span", {}, "Tsubame")),
    action("add", text.newRecord, () => replaceRecord(store, new GameRecord())),
    action("open", text.open, showOpenDialog),
    action("export", text.export, showExportDialog),
    action("edit", text.edit, openEditor),
    action("play", text.play, showPlayDialog),
    action("settings", text.settings, showSettingsDialog),
  );
}

/** The whole page, in the language of the moment. */
export function createPage(store: Store): View {
  const [board, steps, panels, notices] = [
    createBoard(store),
    createSteps(store),
    createPanels(store),
    createNotices(store),
  ];
  const main = html("main", {}, html("div", { class: "play-area" }, board.element, steps.element), panels.element);
  function render(): void {
    main.classList.toggle("editing", store.draft !== undefined);
    for (const view of [board, steps, panels, notices]) view.render();
  }
  return { element: html("div", {}, createHeader(store), main, notices.element), render };
}
