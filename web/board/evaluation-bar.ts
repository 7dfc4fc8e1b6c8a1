import { html, setAttributes, type View } from "../dom.ts";
import { shownScore } from "../model/evaluation.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";

/** Black's share of the bar is Black's chance to win, and grows from Black's side of the board. */
export function createEvaluationBar(store: Store): View {
  const share = html("div", {});
  const element = html("div", { class: "evaluation-bar", role: "meter", "aria-valuemax": 100 }, share);
  function render(): void {
    const score = shownScore(store);
    element.classList.toggle("unknown", !score);
    element.classList.toggle("flipped", store.settings.flipped);
    // Until the next score arrives the bar stays where it is, so that it does not flicker from move to move.
    if (!score && store.settings.analysing && !store.game && !store.draft) return;
    const percent = Math.round(100 * (score?.winProbability ?? 0.5));
    share.style.height = `${percent}%`;
    setAttributes(element, {
      "aria-valuenow": percent,
      "aria-label": text.blackWinChance,
      title: `${text.blackWinChance} ${percent}%`,
    });
  }
  return { element, render };
}
