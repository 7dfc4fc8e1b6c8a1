// Chooses the panels that belong to what is going on. On a small screen, tabs show one of them at a time.
import { button } from "../controls.ts";
import { html, type View } from "../dom.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { createAnalysisPanel } from "./analysis.ts";
import { createEditorPanel } from "./editor.ts";
import { createGamePanel } from "./game.ts";
import { createGraphPanel } from "./graph.ts";
import { createRecordPanel } from "./record.ts";

export function createPanels(store: Store): View {
  const editor = createEditorPanel(store);
  const game = createGamePanel(store);
  const analysis = createAnalysisPanel(store);
  const record = createRecordPanel(store);
  const graph = createGraphPanel(store);
  const views = [editor, game, analysis, record, graph];
  let front = 0;
  let wasPlaying = false;
  const tabs = [text.analysis, text.record, text.graph].map((label, index) =>
    button(label, () => {
      front = index;
      store.redraw();
    }),
  );
  const tabRow = html("div", { class: "tabs" }, ...tabs);

  function render(): void {
    const isPlaying = store.game !== undefined;
    if (isPlaying && !wasPlaying) front = 0;
    wasPlaying = isPlaying;
    const shown = store.draft ? [editor] : [isPlaying ? game : analysis, record, graph];
    tabRow.hidden = shown.length === 1;
    tabs[0]!.textContent = isPlaying ? text.play : text.analysis;
    tabs.forEach((tab, index) => (tab.ariaPressed = String(index === front)));
    for (const view of views) {
      view.element.toggleAttribute("hidden", !shown.includes(view));
      view.element.classList.toggle("behind", shown.length > 1 && shown[front] !== view);
    }
    for (const view of shown) view.render();
  }
  return { element: html("div", { class: "panels" }, tabRow, ...views.map((view) => view.element)), render };
}
