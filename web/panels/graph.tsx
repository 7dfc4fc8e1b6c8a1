import { Color, type ImmutableNode } from "tsshogi";
import type { Mark } from "../../src/review/types.ts";
import { Button, choicesOf, Panel, type PanelPlace, Select } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { startReview } from "../engine/review.ts";
import { evaluationOf, markOf } from "../model/evaluation.ts";
import { SETTING_VALUES } from "../model/settings.ts";
import { text } from "../text/language.ts";
import { Plot } from "./plot.tsx";

function Summary({ color, nodes }: { color: Color; nodes: ImmutableNode[] }) {
  const marks = nodes.filter((node) => node.prev?.nextColor === color).map(markOf);
  const counts = (Object.keys(text.marks) as Mark[]).map((mark) => {
    const count = marks.filter((each) => each === mark).length;
    const isShown = count > 0 || mark !== "missed-mate";
    return isShown && <span class={count > 0 ? mark : "faint"}>{`${text.marks[mark]} ${count}`}</span>;
  });
  return (
    <p class="row">
      <b>{text.sides[color]}</b>
      {counts}
    </p>
  );
}

export function GraphPanel(place: PanelPlace) {
  const store = useStore();
  const { record } = store;
  const nodes = record.moves;
  const browsing = store.during("browsing");
  const review = browsing?.review;
  const tools = (
    <>
      <span class="faint">{review && `${review.done} / ${review.nodes.length}`}</span>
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
        {review ? text.cancel : text.analyseGame}
      </Button>
    </>
  );
  return (
    <Panel name="graph" title={text.graph} tools={tools} {...place}>
      <Plot />
      <div class="summary">
        {nodes.some(evaluationOf) && [Color.BLACK, Color.WHITE].map((color) => <Summary color={color} nodes={nodes} />)}
      </div>
    </Panel>
  );
}
