import { IconButton } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { goToPly } from "../model/record-actions.ts";
import { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { nodeName } from "../text/move-names.ts";

export function flipBoard(store: Store): void {
  store.configure({ flipped: !store.settings.value.flipped });
}

/** The buttons under the board, and the name of the move that they have led to. */
export function Steps() {
  const store = useStore();
  const { current } = store.record;
  const isEditing = store.during("editing") !== undefined;
  // A button that was really disabled would drop the focus, or swallow the arrow keys.
  const step = (name: "first" | "back" | "forward" | "last", by: number) => (
    <IconButton
      icon={name}
      label={text[name]}
      aria-disabled={isEditing || !(by < 0 ? current.prev : current.next)}
      onClick={() => isEditing || goToPly(store, store.record.current.ply + by)}
    />
  );
  return (
    <div class="steps">
      {step("first", -Infinity)}
      {step("back", -1)}
      <output>{!isEditing && `${current.ply || ""} ${nodeName(current, store.settings.value)}`.trim()}</output>
      {step("forward", 1)}
      {step("last", Infinity)}
      <IconButton icon="flip" label={text.flip} onClick={() => flipBoard(store)} />
    </div>
  );
}
