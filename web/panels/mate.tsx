// The solver's part of the analysis panel.
import { useLayoutEffect, useRef } from "preact/hooks";
import { reverseColor } from "tsshogi";
import type { MateResult } from "../../src/library/shared/types.ts";
import { Button } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { MATE_SECONDS } from "../engine/mate.ts";
import { shownMateSearch } from "../model/evaluation.ts";
import type { MateSearch } from "../model/mode.ts";
import { followsFoul, positionNode, positionOf } from "../model/nodes.ts";
import { hasKingToMate, mayBeProblem, problemIn } from "../model/problem.ts";
import { startSolving } from "../model/solving.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { LineView } from "./line-view.tsx";
import { VerdictView } from "./verdict.tsx";

function search(store: Store, node: MateSearch["node"], check?: MateSearch["check"]): void {
  const canRun = hasKingToMate(node) || (!check && positionOf(node).checked);
  store.changeBrowsing({ mateSearch: { node, check, run: canRun ? Symbol() : undefined } });
  // On a phone it would lie over the answer.
  store.announcement.value = undefined;
}

/** Stopping keeps what has been found. */
export function SolveButton() {
  const store = useStore();
  const node = positionNode(store.record.current);
  const mate = shownMateSearch(store);
  function act(): void {
    if (!mate?.run) search(store, node);
    else store.changeBrowsing({ mateSearch: mate.result && { ...mate, run: undefined } });
  }
  return (
    <Button class="plain" disabled={followsFoul(node)} onClick={act}>
      {!mate?.run ? text.solveMate : mate.result ? text.tsume.stopSolver : text.cancel}
    </Button>
  );
}

function headline({ node, result, run }: MateSearch): string {
  const { tsume } = text;
  if (!result) return run ? text.solving : tsume.noKing(text.sides[reverseColor(node.nextColor)]);
  if (result.status === "timeout") return text.mateUnknown(MATE_SECONDS);
  if (result.status === "nomate") return result.escape ? tsume.escapes : text.noMate;
  const { length } = (result.tsume ?? result).moves;
  return result.defends ? tsume.mated(text.sides[node.nextColor], length) : text.mateIn(length);
}

function proofNote({ check, run }: MateSearch, result: MateResult): string {
  const { moves, isShortest, unprovenPlies } = result.tsume ?? result;
  const { tsume } = text;
  const notes = [
    !isShortest && tsume.unproven,
    !isShortest && unprovenPlies + 1 < moves.length && tsume.provenFrom(unprovenPlies + 1),
    run && (check ? tsume.checking : !isShortest && tsume.improving),
  ];
  return notes.filter(Boolean).join(" ");
}

function Answer({ mate, result }: { mate: MateSearch; result: MateResult }) {
  const { node, check } = mate;
  const { status, escape, verdict } = result;
  const { moves } = result.tsume ?? result;
  const note = status === "mate" && proofNote(mate, result);
  const line = (shown: string[]) => <LineView node={node} moves={shown} isWhole isSolution />;
  return (
    <>
      {moves.length > 0 && line(moves)}
      {escape && line([escape])}
      {note && <div class="proof faint">{note}</div>}
      {result.moves.length > moves.length && (
        <details>
          <summary class="faint">{text.tsume.fullLine(result.moves.length, result.isShortest)}</summary>
          {line(result.moves)}
        </details>
      )}
      {verdict && Array.isArray(check) && check.join() !== moves.join() && (
        <>
          <div class="faint">{text.tsume.recordsSolution}</div>
          {line(check)}
        </>
      )}
      {verdict && <VerdictView node={node} verdict={verdict} />}
    </>
  );
}

/** `delay` says why the engine is not at work yet. */
export function MateView({ delay }: { delay: string | undefined }) {
  const store = useStore();
  const { record } = store;
  const mate = shownMateSearch(store);
  const { node, solution } = problemIn(record);
  const isOffered = (mayBeProblem(record) || mate?.result?.status === "mate") && hasKingToMate(node);
  const area = useRef<HTMLDivElement>(null);
  const stage = mate?.result && (mate.result.verdict ? "verdict" : "line");
  useLayoutEffect(() => void (stage && area.current?.scrollIntoView({ block: "nearest" })), [stage]);
  return (
    <>
      <div class="mate" hidden={!mate} ref={area}>
        <p role="status">{mate && ((mate.run && !mate.result && delay) || headline(mate))}</p>
        {mate?.result && <Answer mate={mate} result={mate.result} />}
      </div>
      {isOffered && (
        <div class="row problem-tools">
          <Button class="plain" onClick={() => startSolving(store, node)}>
            {text.tsume.solveYourself}
          </Button>
          <Button class="plain" onClick={() => search(store, node, solution ?? true)}>
            {text.tsume.check}
          </Button>
        </div>
      )}
    </>
  );
}
