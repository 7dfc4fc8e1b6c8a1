import type { SearchProgress } from "../../src/library/shared/types.ts";
import { formatLine } from "../../src/records/notation.ts";
import { toGameScore } from "../../src/review/judge.ts";
import { passed } from "../../src/review/mates.ts";
import { Button, Panel, type PanelPlace } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { startUp } from "../engine/start-up.ts";
import { liveProgress, liveThreat, resultOf, shownMateSearch } from "../model/evaluation.ts";
import { positionNode } from "../model/nodes.ts";
import { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { BookMoves } from "./book.tsx";
import { LineView } from "./line-view.tsx";
import { MateView, SolveButton } from "./mate.tsx";

export function toggleAnalysis(store: Store): void {
  if (!store.during("browsing")) return;
  store.analysis.value = undefined;
  store.configure({ analysing: !store.settings.value.analysing });
}

function figuresOf({ lines, nodes, nps }: SearchProgress, language: string): string {
  const { format } = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 });
  return text.figures(lines[0]!.depth, format(nodes), format(nps));
}

/** Why the engine is not at work yet, if it is not. */
export function engineDelay(store: Store): string | undefined {
  return store.engineFailure.value ? text.engineStopped : startUp.value && text.startingEngine;
}

function statusOf(store: Store): string {
  const result = resultOf(store.record);
  const review = store.during("browsing")?.review;
  const mate = shownMateSearch(store);
  const settings = store.settings.value;
  const progress = liveProgress(store);
  if (result) return text.results[result.cause] + (result.winner ? text.hasWon(text.sides[result.winner]) : "");
  if (!settings.analysing) return text.analysisHint;
  if (mate?.run) return text.waitsForSolver;
  if (review) return text.waitsForReview(review.done, review.nodes.length);
  if (progress?.lines[0]?.moves[0] === "win") return text.mayDeclare;
  if (progress?.lines.length) return figuresOf(progress, settings.language);
  return engineDelay(store) ?? text.thinking;
}

function Threat({ moves }: { moves: string[] }) {
  const { record, settings } = useStore();
  const line = formatLine(passed(record.position).sfen, moves, settings.value.notation).join(" ");
  return (
    <p class="threat" title={line}>
      <b>{text.threatens(text.sides[record.position.color])}</b> {line}
    </p>
  );
}

export function AnalysisPanel(place: PanelPlace) {
  const store = useStore();
  const { analysing, lines: count } = store.settings.value;
  const node = positionNode(store.record.current);
  const threat = liveThreat(store);
  const tools = (
    <>
      <SolveButton />
      <Button class={analysing ? "plain" : "primary"} onClick={() => toggleAnalysis(store)}>
        {analysing ? text.stop : text.analyse}
      </Button>
    </>
  );
  return (
    <Panel name="analysis" title={text.analysis} tools={tools} {...place}>
      <MateView delay={engineDelay(store)} />
      <div class="lines" hidden={!analysing} style={{ "--line-count": count }}>
        {liveProgress(store)
          ?.lines.slice(0, count)
          .map(({ moves, score }) => (
            <LineView node={node} moves={moves} score={toGameScore(score, node.nextColor)} />
          ))}
      </div>
      {analysing && <BookMoves node={node} />}
      {threat && <Threat moves={threat} />}
      <p class="figures faint">{statusOf(store)}</p>
    </Panel>
  );
}
