import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusBoard } from "./board-focus.ts";
import { useStore } from "./use-store.ts";
import { IconButton, Panel } from "./controls.tsx";
import { text } from "../text/language.ts";

/** The one dialog that is open. */
export const shownDialog = signal<VNode | undefined>();

export function closeDialog(): void {
  shownDialog.value = undefined;
}

/** Escape, the cross or a press outside closes it. */
export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const store = useStore();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    const listening = new AbortController();
    dialog.addEventListener("close", closeDialog, listening);
    dialog.showModal();
    // Closing, unlike removing, gives the focus back. It must not close the dialog that takes this one's place.
    return () => {
      listening.abort();
      dialog.close();
      focusBoard(store.isPlaying);
    };
  }, []);
  return (
    <dialog ref={element} aria-label={title} onMouseDown={({ target }) => target === element.current && closeDialog()}>
      <Panel name="" title={title} tools={<IconButton icon="close" label={text.close} onClick={closeDialog} />}>
        {children}
      </Panel>
    </dialog>
  );
}
