import { useRef } from "preact/hooks";
import { classes } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { shownScore } from "../model/evaluation.ts";
import { text } from "../text/language.ts";

/** Black's share of the bar is Black's chance to win, and grows from Black's side of the board. */
export function EvaluationBar() {
  const store = useStore();
  const { analysing, flipped } = store.settings.value;
  const score = shownScore(store);
  const last = useRef({ record: store.record, percent: 50 });
  const { record } = store;
  // Until the next score of this record arrives the bar stays where it is, so that it does not flicker from move to move.
  if (score || !analysing || !store.during("browsing") || last.current.record !== record)
    last.current = { record, percent: Math.round(100 * (score?.winProbability ?? 0.5)) };
  const { percent } = last.current;
  return (
    <div
      class={classes({ "evaluation-bar": true, unknown: !score, flipped })}
      role="meter"
      aria-valuemax={100}
      aria-valuenow={percent}
      aria-label={text.blackWinChance}
      title={`${text.blackWinChance} ${percent}%`}
    >
      <div style={{ height: `${percent}%` }} />
    </div>
  );
}
