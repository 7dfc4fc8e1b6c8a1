import { problemTitle } from "../../src/review/player/problem-record.ts";
import { Button, Panel } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { grade } from "../engine/practice.ts";
import { dueDrills } from "../model/drills.ts";
import type { Practising } from "../model/mode.ts";
import { reveal, startDrill, stopPractice, tryAgain } from "../model/practice.ts";
import { openStored } from "../storage/autosave.ts";
import { drills } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";
import { lineNames } from "../text/move-names.ts";
import { LineView } from "./line-view.tsx";

function promptOf({ stage, question, drill }: Practising): string {
  if (stage !== "asking") return text.coach.stages[stage];
  return question.prev ? text.coach.goOn : text.coach.question(text.sides[drill.problem.side]);
}

export function PracticePanel(practice: Practising) {
  const store = useStore();
  const { coach } = text;
  const { drill, stage, question, line, record } = practice;
  const { problem } = drill;
  const isMate = problem.kind === "mate";
  const isDone = stage === "right" || stage === "revealed";
  const others = dueDrills(drills.value).filter((each) => each.problem.sfen !== problem.sfen);

  function finish(): void {
    stopPractice(store);
    store.view.value = "practice";
  }

  const tools = (
    <Button class="plain" onClick={finish}>
      {coach.finish}
    </Button>
  );
  return (
    <Panel name="practice" title={problemTitle(problem, text.review)} tools={tools}>
      <p class={`turn ${stage}`} role="status">
        {stage === "wrong" && isMate && !question.next?.isCheck ? coach.notCheck : promptOf(practice)}
      </p>
      {(isDone || stage === "wrong") && <LineView node={question} moves={line} isWhole />}
      {stage === "right" && !isMate && line[0] !== problem.solution[0] && (
        <>
          <p class="faint">{coach.alsoBest}</p>
          <LineView node={record.first} moves={problem.solution} isWhole />
        </>
      )}
      {isDone && (
        <p class="faint">
          {coach.youPlayed(lineNames(record.first, problem.played.slice(0, 1), store.settings.value)[0]!)}
        </p>
      )}
      <div class="row">
        {stage === "wrong" && (
          <Button class="primary" onClick={() => tryAgain(store, practice)}>
            {coach.tryAgain}
          </Button>
        )}
        {isDone ? (
          <>
            <Button class="primary" onClick={() => (others[0] ? startDrill(store, others[0]) : finish())}>
              {coach.next}
            </Button>
            <Button class="plain" onClick={() => openStored(store, drill.gameId, problem.number)}>
              {coach.openGame}
            </Button>
          </>
        ) : (
          <Button class="plain" onClick={() => reveal(store, grade(practice, false))}>
            {coach.showAnswer}
          </Button>
        )}
      </div>
    </Panel>
  );
}
