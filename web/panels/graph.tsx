import type { ImmutableNode } from "tsshogi";
import { summarize } from "../../src/review/judge.ts";
import { percent, SIDES, strategyText } from "../../src/review/report/wording.ts";
import { strategyOf } from "../../src/review/strategy.ts";
import type { MoveReview, Side } from "../../src/review/types.ts";
import { useMemo } from "preact/hooks";
import { Button, choicesOf, Panel, type PanelPlace, Select } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { startReview } from "../engine/review.ts";
import { SETTING_VALUES } from "../model/settings.ts";
import { evaluationOf, reviewable, reviewedPart } from "../model/stored-analysis.ts";
import { text } from "../text/language.ts";
import { Plot } from "./plot.tsx";

function Summary({ side, reviews }: { side: Side; reviews: MoveReview[] }) {
  const { accuracy, inaccuracies, mistakes, blunders, missedMates, suddenDeaths } = summarize(reviews, side);
  const count = (kind: string, name: string, times: number) => (
    <span class={times > 0 ? kind : "faint"}>{`${name} ${times}`}</span>
  );
  return (
    <p class="row">
      <b>{text.sides[side]}</b>
      {accuracy !== null && <span>{`${text.review.accuracy} ${percent(accuracy)}`}</span>}
      {count("inaccuracy", text.marks.inaccuracy, inaccuracies)}
      {count("mistake", text.marks.mistake, mistakes)}
      {count("blunder", text.marks.blunder, blunders)}
      {missedMates > 0 && count("missed-mate", text.marks["missed-mate"], missedMates)}
      {suddenDeaths > 0 && count("blunder", text.terms["sudden-death"], suddenDeaths)}
    </p>
  );
}

function Strategy({ nodes }: { nodes: ImmutableNode[] }) {
  const strategy = useMemo(() => strategyOf(nodes.map(({ sfen }) => sfen)), [nodes.at(-1)]);
  const names = strategyText(strategy, text.review);
  return names ? <p class="strategy faint">{names}</p> : null;
}

export function GraphPanel(place: PanelPlace) {
  const store = useStore();
  const { record } = store;
  const nodes = reviewable(record.moves);
  const browsing = store.during("browsing");
  const review = browsing?.review;
  const reviewed = reviewedPart(nodes).length;
  const isUnfinished = reviewed > 0 && reviewed < nodes.length;
  const reviews = nodes.flatMap((node) => evaluationOf(node)?.review ?? []);
  const tools = (
    <>
      {review && <span class="faint">{`${review.done} / ${review.nodes.length}`}</span>}
      {!review && isUnfinished && <span class="unfinished">{text.unfinished(reviewed - 1, nodes.length - 1)}</span>}
      <Select
        label={text.timePerMove}
        title={text.timePerMove}
        choices={choicesOf(SETTING_VALUES.reviewSeconds, text.seconds)}
        value={store.settings.value.reviewSeconds}
        onChange={(reviewSeconds) => store.configure({ reviewSeconds })}
      />
      <Button
        class="plain"
        disabled={!browsing || !record.first.next}
        onClick={() => store.changeBrowsing({ review: review ? undefined : startReview(record) })}
      >
        {review ? text.cancel : isUnfinished ? text.continueReview : text.analyseGame}
      </Button>
    </>
  );
  return (
    <Panel name="graph" title={text.graph} tools={tools} {...place}>
      <Plot unreviewedFrom={isUnfinished ? reviewed - 1 : undefined} />
      <div class="summary">
        {reviews.length > 0 && SIDES.map((side) => <Summary side={side} reviews={reviews} />)}
        {reviews.length > 0 && <Strategy nodes={nodes} />}
      </div>
    </Panel>
  );
}
