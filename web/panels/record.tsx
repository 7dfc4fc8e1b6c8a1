import type { ImmutableNode, ImmutableRecordMetadata } from "tsshogi";
import { termsOf } from "../../src/review/judge.ts";
import type { Evaluation } from "../../src/review/types.ts";
import { Button, IconButton, Panel, type PanelPlace } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import {
  deleteFromCursor,
  isInVariation,
  makeMainLine,
  returnToMainLine,
  setComment,
} from "../model/record-actions.ts";
import { evaluationOf } from "../model/stored-analysis.ts";
import { text } from "../text/language.ts";
import { LineView } from "./line-view.tsx";
import { MoveList } from "./move-list.tsx";

function Headers({ metadata }: { metadata: ImmutableRecordMetadata }) {
  return [
    ...[...metadata.standardMetadataKeys].map((key) => [text.headerName(key), metadata.getStandardMetadata(key)]),
    ...[...metadata.customMetadataKeys].map((key) => [key, metadata.getCustomMetadata(key)]),
  ].map(([name, value]) => (
    <>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </>
  ));
}

/** What the game analysis says of the move, and the line that it preferred. */
function Verdict({ node, evaluation: { review, position } }: { node: ImmutableNode; evaluation: Evaluation }) {
  const mark = review?.mark;
  const terms = termsOf(review, position).map((term) => text.terms[term]);
  if (!mark) return terms.length > 0 ? <p class="verdict">{terms}</p> : null;
  return (
    <div class="verdict">
      <p>
        <b class={mark}>{[text.marks[mark], ...terms].join(" · ")}</b>
        {` · ${text.betterWas}`}
      </p>
      <LineView node={node.prev!} moves={review.bestLine} score={review.bestScore} isWhole />
    </div>
  );
}

export function RecordPanel(place: PanelPlace) {
  const store = useStore();
  const { current, first, metadata } = store.record;
  const { redoSteps } = store.history.value;
  const isBrowsing = store.during("browsing") !== undefined;
  const evaluation = isBrowsing && evaluationOf(current);
  const tools = (
    <>
      {isInVariation(current) && (
        <>
          <Button class="plain" onClick={() => returnToMainLine(store)}>
            {text.returnToMainLine}
          </Button>
          <Button class="plain" onClick={() => makeMainLine(store)}>
            {text.makeMainLine}
          </Button>
        </>
      )}
      {redoSteps.length > 0 && <IconButton icon="redo" label={text.redo} onClick={() => store.redo()} />}
      <IconButton icon="undo" label={text.undoHint} disabled={!store.canUndo} onClick={() => store.undo()} />
      <IconButton
        icon="delete"
        label={text.deleteMoves}
        disabled={!isBrowsing || !first.next}
        onClick={() => deleteFromCursor(store)}
      />
    </>
  );
  return (
    <Panel name="record" title={text.record} tools={tools} {...place}>
      <div class="columns">
        <MoveList />
        <div class="notes">
          {evaluation && <Verdict node={current} evaluation={evaluation} />}
          <textarea
            aria-label={text.comment}
            placeholder={text.comment}
            value={current.comment}
            onInput={({ currentTarget }) => setComment(store, currentTarget.value)}
          />
          <dl>{current === first && <Headers metadata={metadata} />}</dl>
        </div>
      </div>
    </Panel>
  );
}
