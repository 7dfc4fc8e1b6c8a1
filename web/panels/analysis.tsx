import type { MateResult, SearchProgress } from "../../src/library/shared/types.ts";
import { toGameScore } from "../../src/review/judge.ts";
import { Button, Panel, type PanelPlace } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { MATE_SECONDS } from "../engine/jobs.ts";
import { liveProgress, shownMateSearch } from "../model/evaluation.ts";
import { hasLegalMove } from "../model/moves.ts";
import { followsFoul, positionNode } from "../model/nodes.ts";
import { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { LineView } from "./line-view.tsx";

export function toggleAnalysis(store: Store): void {
  if (!store.during("browsing")) return;
  store.analysis.value = undefined;
  store.configure({ analysing: !store.settings.value.analysing });
}

function figuresOf({ lines, nodes, nps }: SearchProgress, language: string): string {
  const { format } = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 });
  return text.figures(lines[0]!.depth, format(nodes), format(nps));
}

function statusOf(store: Store): string {
  const { record } = store;
  const settings = store.settings.value;
  const progress = liveProgress(store);
  if (followsFoul(record.current)) return text.illegalMove;
  if (progress?.lines[0]?.moves[0] === "win") return text.mayDeclare;
  if (progress?.lines.length) return figuresOf(progress, settings.language);
  if (!hasLegalMove(record.position)) return text.noLegalMove;
  return settings.analysing ? text.thinking : text.analysisHint;
}

function verdictOf(result: MateResult | undefined): string {
  if (!result) return text.solving;
  return { mate: text.mateIn(result.moves.length), nomate: text.noMate, timeout: text.mateUnknown(MATE_SECONDS) }[
    result.status
  ];
}

export function AnalysisPanel(place: PanelPlace) {
  const store = useStore();
  const { analysing, lines: count } = store.settings.value;
  const node = positionNode(store.record.current);
  const mate = shownMateSearch(store);
  const isSolving = mate && !mate.result;
  const tools = (
    <>
      <Button
        class="plain"
        disabled={followsFoul(node)}
        onClick={() => store.changeBrowsing({ mateSearch: isSolving ? undefined : { node } })}
      >
        {isSolving ? text.cancel : text.solveMate}
      </Button>
      <Button class={analysing ? "plain" : "primary"} onClick={() => toggleAnalysis(store)}>
        {analysing ? text.stop : text.analyse}
      </Button>
    </>
  );
  return (
    <Panel name="analysis" title={text.analysis} tools={tools} {...place}>
      <div class="mate" hidden={!mate}>
        <p role="status">{verdictOf(mate?.result)}</p>
        {mate?.result?.status === "mate" && <LineView node={node} moves={mate.result.moves} />}
      </div>
      <div class="lines" hidden={!analysing} style={{ "--line-count": count }}>
        {liveProgress(store)
          ?.lines.slice(0, count)
          .map(({ moves, score }) => (
            <LineView node={node} moves={moves} score={toGameScore(score, node.nextColor)} />
          ))}
      </div>
      <p class="figures faint">{statusOf(store)}</p>
    </Panel>
  );
}
