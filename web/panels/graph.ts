import { Color, type ImmutableNode } from "tsshogi";
import type { Mark } from "../../src/review/types.ts";
import { button, panel, select } from "../controls.ts";
import { fill, html, type View, whenChanged } from "../dom.ts";
import { startReview } from "../engine/review.ts";
import { evaluationOf, markOf } from "../model/evaluation.ts";
import { SETTING_VALUES } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { createPlot } from "./plot.ts";

function summaryOf(color: Color, nodes: ImmutableNode[]): HTMLElement {
  const marks = nodes.filter((node) => node.prev?.nextColor === color).map(markOf);
  const counts = (Object.keys(text.marks) as Mark[]).map((mark) => {
    const count = marks.filter((each) => each === mark).length;
    const isShown = count > 0 || mark !== "missed-mate";
    return isShown && html("span", { class: count > 0 ? mark : "faint" }, `${text.marks[mark]} ${count}`);
  });
  return html("p", { class: "row" }, html("b", {}, text.sides[color]), ...counts);
}

export function createGraphPanel(store: Store): View {
  const plot = createPlot(store);
  const times = SETTING_VALUES.reviewSeconds.map((seconds) => [seconds, text.seconds(seconds)] as const);
  const time = select(text.timePerMove, times, store.settings.reviewSeconds, (reviewSeconds) =>
    store.configure({ reviewSeconds }),
  );
  time.title = text.timePerMove;
  const progress = html("span", { class: "faint" });
  const summary = html("div", { class: "summary" });
  const toggle = button(
    undefined,
    () => {
      store.review = store.review ? undefined : startReview(store.record);
      store.changed();
    },
    "plain",
  );

  function draw(): void {
    const { review, record, game } = store;
    const nodes = record.moves;
    toggle.textContent = review ? text.cancel : text.analyseGame;
    toggle.disabled = game !== undefined || !record.first.next;
    progress.textContent = review ? `${review.done} / ${review.nodes.length}` : "";
    fill(summary, nodes.some(evaluationOf) ? [summaryOf(Color.BLACK, nodes), summaryOf(Color.WHITE, nodes)] : []);
  }
  const renderTools = whenChanged(() => [store.revision, store.review, store.game, store.record.moves.at(-1)], draw);
  return {
    element: panel("graph", text.graph, [progress, time, toggle], plot.element, summary),
    render: () => [renderTools, plot.render].forEach((render) => render()),
  };
}
