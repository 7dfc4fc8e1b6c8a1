import { useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { isIntact } from "../model/game.ts";
import { text } from "../text/language.ts";
import { AnalysisPanel } from "./analysis.tsx";
import { EditorPanel } from "./editor.tsx";
import { GamePanel, StoppedGame } from "./game.tsx";
import { GraphPanel } from "./graph.tsx";
import { PracticePanel } from "./practice.tsx";
import { RecordPanel } from "./record.tsx";
import { SolvingPanel } from "./solving.tsx";

/** The panels that belong to the mode. On a small screen, tabs show one of them at a time. */
export function Panels() {
  const store = useStore();
  const mode = store.mode.value;
  const front = useSignal(0);
  const hasGame = useComputed(() => store.isPlaying).value;
  useLayoutEffect(() => {
    if (hasGame) front.value = 0;
  }, [hasGame]);

  if (mode.kind === "solving")
    return (
      <div class="panels">
        <SolvingPanel {...mode} />
      </div>
    );
  if (mode.kind === "editing" || mode.kind === "practising")
    return (
      <div class="panels">{mode.kind === "editing" ? <EditorPanel {...mode} /> : <PracticePanel {...mode} />}</div>
    );
  const labels = [mode.kind === "playing" ? text.play : text.analysis, text.record, text.graph];
  const { game } = store.study;
  const tab = front.value;
  return (
    <div class="panels">
      {mode.kind === "browsing" && game && isIntact(game) && (
        <StoppedGame game={game} onReview={() => (front.value = 2)} />
      )}
      <div class="tabs">
        {labels.map((label, index) => (
          <Button aria-pressed={index === tab} onClick={() => (front.value = index)}>
            {label}
          </Button>
        ))}
      </div>
      {mode.kind === "playing" ? (
        <GamePanel playing={mode} isBehind={tab !== 0} />
      ) : (
        <AnalysisPanel isBehind={tab !== 0} />
      )}
      <RecordPanel isBehind={tab !== 1} />
      <GraphPanel isBehind={tab !== 2} />
    </div>
  );
}
