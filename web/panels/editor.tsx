import { Color, Position, rankToKanji, Record as GameRecord } from "tsshogi";
import { Button, choicesOf, Field, Panel } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { findFault, withBoxGivenToDefender, withSideToMove } from "../model/editing.ts";
import type { Editing } from "../model/mode.ts";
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

function faultMessage(draft: Position, { notation }: Settings): string | undefined {
  const found = findFault(draft);
  if (!found) return undefined;
  const { file, rank } = found.square;
  return text.faults[found.fault](`${file}${notation === "japanese" ? rankToKanji(rank) : rank}`);
}

export function EditorPanel({ draft, suspended }: Editing) {
  const store = useStore();
  const fault = faultMessage(draft, store.settings.value);
  const presets = Object.keys(PRESETS) as Preset[];
  const tools = (
    <>
      <Button class="plain" onClick={() => (store.mode.value = suspended)}>
        {text.cancel}
      </Button>
      <Button
        class="primary"
        disabled={fault !== undefined}
        onClick={() => replaceRecord(store, new GameRecord(draft))}
      >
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
        <Button class="plain" onClick={() => store.edit(withBoxGivenToDefender(draft))}>
          {text.giveToDefender}
        </Button>
      </div>
      <p class="faint">{text.editHint}</p>
    </Panel>
  );
}
