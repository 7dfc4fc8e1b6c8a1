import { Color, type Position, rankToKanji, Record as GameRecord } from "tsshogi";
import { button, field, panel, row } from "../controls.ts";
import { html, type View, whenChanged } from "../dom.ts";
import { findFault, withBoxGivenToDefender, withSideToMove } from "../model/editing.ts";
import { type Preset, PRESETS, presetPosition } from "../model/presets.ts";
import { replaceRecord } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";

function setDraft(store: Store, draft: Position | undefined): void {
  store.draft = draft;
  store.changed();
}

export function openEditor(store: Store): void {
  setDraft(store, store.draft ?? store.record.position.clone());
}

function faultMessage({ draft, settings }: Store): string {
  const found = findFault(draft!);
  if (!found) return "";
  const { file, rank } = found.square;
  return text.faults[found.fault](`${file}${settings.notation === "japanese" ? rankToKanji(rank) : rank}`);
}

export function createEditorPanel(store: Store): View {
  const names = (Object.keys(PRESETS) as Preset[]).map((name) => [name, text.presets[name]] as const);
  const preset = field(text.preset, [[undefined, text.choosePreset], ...names], undefined, (name) => {
    if (name) setDraft(store, presetPosition(name));
  });
  const colors = [Color.BLACK, Color.WHITE];
  const sides = colors.map((color) => [color, text.sides[color]] as const);
  const side = field(text.sideToMove, sides, Color.BLACK, (color) =>
    setDraft(store, withSideToMove(store.draft!, color)),
  );
  const give = button(text.giveToDefender, () => setDraft(store, withBoxGivenToDefender(store.draft!)), "plain");
  const fault = html("p", { class: "error", role: "status" });
  const cancel = button(text.cancel, () => setDraft(store, undefined), "plain");
  const done = button(text.done, () => replaceRecord(store, new GameRecord(store.draft)), "primary");

  function draw(): void {
    const { draft } = store;
    if (!draft) return;
    preset.querySelector("select")!.selectedIndex = 1 + Object.values<string>(PRESETS).indexOf(draft.sfen);
    side.querySelector("select")!.selectedIndex = colors.indexOf(draft.color);
    fault.textContent = faultMessage(store);
    done.disabled = fault.textContent !== "";
    fault.hidden = !done.disabled;
  }
  const hint = html("p", { class: "faint" }, text.editHint);
  return {
    element: panel("editor", text.editTitle, [cancel, done], fault, preset, side, row(give), hint),
    render: whenChanged(() => [store.draft, store.settings], draw),
  };
}
