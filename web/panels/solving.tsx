import { Button, classes, Panel } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import type { Solving } from "../model/mode.ts";
import { stopPractice } from "../model/practice.ts";
import { reveal, startSolving, tryAgain } from "../model/solving.ts";
import { text } from "../text/language.ts";
import { engineDelay } from "./analysis.tsx";
import { LineView } from "./line-view.tsx";

function promptOf({ stage, question, best, plies }: Solving): string {
  const { tsume } = text;
  if (stage === "solved") return tsume.solved(question.ply + 1, plies);
  if (stage !== "asking") return tsume.stages[stage];
  if (!question.prev) return tsume.question(text.sides[question.nextColor], plies);
  return question.ply + best.length > plies ? tsume.slower(best.length) : tsume.goOn;
}

export function SolvingPanel(solving: Solving) {
  const store = useStore();
  const { stage, question, best, record } = solving;
  const isWrong = stage === "escaped" || stage === "noCheck" || stage === "unknown";
  const isWaiting = stage === "preparing" || stage === "judging";
  const tools = (
    <Button class="plain" onClick={() => stopPractice(store)}>
      {text.tsume.finish}
    </Button>
  );
  return (
    <Panel name="practice" title={text.tsume.title} tools={tools}>
      <p class={classes({ turn: true, right: stage === "solved", wrong: isWrong })} role="status">
        {(isWaiting && engineDelay(store)) || promptOf(solving)}
      </p>
      {stage === "revealed" && <LineView node={question} moves={best} isWhole isSolution />}
      <div class="row">
        {isWrong && (
          <Button class="primary" onClick={() => tryAgain(store, solving)}>
            {text.coach.tryAgain}
          </Button>
        )}
        {(isWrong || stage === "asking") && (
          <Button class="plain" onClick={() => reveal(store, solving)}>
            {text.coach.showAnswer}
          </Button>
        )}
        {record.first.next && (
          <Button class="plain" onClick={() => startSolving(store, record.first)}>
            {text.tsume.restart}
          </Button>
        )}
      </div>
    </Panel>
  );
}
