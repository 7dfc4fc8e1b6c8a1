import { toGameScore } from "../../src/review/judge.ts";
import type { SearchProgress } from "../../src/library/shared/types.ts";
import { button, panel } from "../controls.ts";
import { html, type View, whenChanged } from "../dom.ts";
import { MATE_SECONDS } from "../engine/jobs.ts";
import { liveProgress } from "../model/evaluation.ts";
import { hasLegalMove } from "../model/moves.ts";
import { followsFoul, positionNode } from "../model/nodes.ts";
import { SETTING_VALUES } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { createLineView } from "./line-view.ts";

export function toggleAnalysis(store: Store): void {
  if (store.game || store.draft) return;
  store.analysis = undefined;
  store.configure({ analysing: !store.settings.analysing });
}

function figuresOf({ lines, nodes, nps }: SearchProgress, language: string): string {
  const { format } = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 });
  return text.figures(lines[0]!.depth, format(nodes), format(nps));
}

function statusOf(store: Store): string {
  const { record, settings } = store;
  const progress = liveProgress(store);
  if (followsFoul(record.current)) return text.illegalMove;
  if (progress?.lines[0]?.moves[0] === "win") return text.mayDeclare;
  if (progress?.lines.length) return figuresOf(progress, settings.language);
  if (!hasLegalMove(record.position)) return text.noLegalMove;
  return settings.analysing ? text.thinking : text.analysisHint;
}

function createMateSolver(store: Store) {
  const current = () => (store.mateSearch?.node === positionNode(store.record.current) ? store.mateSearch : undefined);
  const isSolving = (): boolean => current() !== undefined && !current()!.result;
  const toggle = button(
    undefined,
    () => {
      store.mateSearch = isSolving() ? undefined : { node: positionNode(store.record.current) };
      store.redraw();
    },
    "plain",
  );
  const verdict = html("p", { role: "status" });
  const line = createLineView(store);
  const element = html("div", { class: "mate" }, verdict, line.element);

  function draw(): void {
    const { node, result } = current() ?? {};
    toggle.textContent = isSolving() ? text.cancel : text.solveMate;
    toggle.disabled = followsFoul(store.record.current);
    element.hidden = !node;
    line.element.hidden = result?.status !== "mate";
    if (node && result) line.draw(node, result.moves);
    verdict.textContent = result
      ? { mate: text.mateIn(result.moves.length), nomate: text.noMate, timeout: text.mateUnknown(MATE_SECONDS) }[
          result.status
        ]
      : text.solving;
  }
  return { toggle, element, draw };
}

export function createAnalysisPanel(store: Store): View {
  const mate = createMateSolver(store);
  const toggle = button(undefined, () => toggleAnalysis(store));
  const lines = SETTING_VALUES.lines.map(() => createLineView(store));
  const list = html("div", { class: "lines" }, ...lines.map((line) => line.element));
  const status = html("p", { class: "figures faint" });
  const element = panel("analysis", text.analysis, [mate.toggle, toggle], mate.element, list, status);

  function draw(): void {
    const { analysing, lines: count } = store.settings;
    const node = positionNode(store.record.current);
    toggle.textContent = analysing ? text.stop : text.analyse;
    toggle.className = analysing ? "plain" : "primary";
    list.hidden = !analysing;
    list.style.setProperty("--line-count", String(count));
    lines.forEach((view, index) => {
      const line = index < count ? liveProgress(store)?.lines[index] : undefined;
      view.element.hidden = !line;
      if (line) view.draw(node, line.moves, toGameScore(line.score, node.nextColor));
    });
    status.textContent = statusOf(store);
    mate.draw();
  }
  return {
    element,
    render: whenChanged(() => [store.record.current, store.settings, store.analysis, store.mateSearch], draw),
  };
}
