import { Color, Position, rankToKanji, Record as GameRecord } from "tsshogi";
import { Button, choicesOf, Field, IconButton, Panel } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { findFault, travelled, withBoxGivenToDefender, withSideToMove } from "../model/editing.ts";
import type { Editing, Placing } from "../model/mode.ts";
import { stopPractice } from "../model/practice.ts";
import { type Preset, presetPosition, PRESETS } from "../model/presets.ts";
import { replaceRecord } from "../model/record-actions.ts";
import type { Settings } from "../model/settings.ts";
import { Store } from "../model/store.ts";
import { text } from "../text/language.ts";

export function openEditor(store: Store): void {
  const draft = store.during("editing")?.draft ?? store.record.position.clone();
  stopPractice(store);
  store.view.value = "board";
  store.edit(draft);
}

export function travelInEditor(store: Store, direction: "earlier" | "later"): void {
  store.mode.value = travelled(store.during("editing")!, direction);
}

function finish(store: Store, { draft, suspended }: Editing): void {
  const { hasEdited } = store;
  store.mode.value = suspended;
  if (hasEdited) replaceRecord(store, new GameRecord(draft));
}

const PLACINGS: (Placing | undefined)[] = [
  undefined,
  ...[Color.BLACK, Color.WHITE].flatMap((color) => [false, true].map((isPromoted) => ({ color, isPromoted }))),
];

function placingName(placing: Placing | undefined): string {
  return placing ? text.tsume.placing(text.sides[placing.color], placing.isPromoted) : text.tsume.asInTray;
}

function faultMessage(draft: Position, { notation }: Settings): string | undefined {
  if (draft.board.listNonEmptySquares().length === 0) return text.tsume.emptyBoard;
  const found = findFault(draft);
  if (!found) return undefined;
  const { file, rank } = found.square;
  return text.faults[found.fault](`${file}${notation === "japanese" ? rankToKanji(rank) : rank}`);
}

export function EditorPanel(editing: Editing) {
  const { draft, earlier, later } = editing;
  const store = useStore();
  const fault = faultMessage(draft, store.settings.value);
  const presets = Object.keys(PRESETS) as Preset[];
  const tools = (
    <>
      <Button class="plain" onClick={() => store.cancelEdit()}>
        {text.cancel}
      </Button>
      <Button class="primary" disabled={fault !== undefined} onClick={() => finish(store, editing)}>
        {text.done}
      </Button>
    </>
  );
  return (
    <Panel name="editor" title={text.editTitle} tools={tools}>
      <p class="error" role="status" hidden={!fault}>
        {fault}
      </p>
      <Field
        label={text.tsume.placeAs}
        choices={choicesOf(PLACINGS, placingName)}
        value={editing.placing}
        onChange={(placing) => (store.mode.value = { ...editing, placing })}
      />
      <Field
        label={text.preset}
        choices={choicesOf([undefined, ...presets], (name) => (name ? text.presets[name] : text.choosePreset))}
        value={presets.find((name) => PRESETS[name] === draft.sfen)}
        onChange={(name) => name && store.edit(presetPosition(name))}
      />
      <Field
        label={text.sideToMove}
        choices={choicesOf([Color.BLACK, Color.WHITE], (color) => text.sides[color])}
        value={draft.color}
        onChange={(color) => store.edit(withSideToMove(draft, color))}
      />
      <div class="row">
        <IconButton
          icon="undo"
          label={text.undo}
          aria-disabled={earlier.length === 0}
          onClick={() => travelInEditor(store, "earlier")}
        />
        <IconButton
          icon="redo"
          label={text.redo}
          aria-disabled={later.length === 0}
          onClick={() => travelInEditor(store, "later")}
        />
        <Button class="plain" onClick={() => store.edit(withBoxGivenToDefender(draft))}>
          {text.giveToDefender}
        </Button>
      </div>
      <p class="faint">{text.editHint}</p>
    </Panel>
  );
}
