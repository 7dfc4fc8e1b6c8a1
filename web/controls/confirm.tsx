import { Button } from "./controls.tsx";
import { text } from "../text/language.ts";
import { closeDialog, Dialog, shownDialog } from "./dialog.tsx";

/** Does `act` only if the user agrees. `label` names it. */
export function confirmFirst(label: string, question: string, act: () => unknown): void {
  shownDialog.value = (
    <Dialog title={label}>
      <p>{question}</p>
      <div class="row">
        <Button class="plain" autofocus onClick={closeDialog}>
          {text.cancel}
        </Button>
        <Button class="primary" onClick={() => (closeDialog(), act())}>
          {label}
        </Button>
      </div>
    </Dialog>
  );
}
