import { iconButton, panel } from "../controls.ts";
import { type Child, html } from "../dom.ts";
import { text } from "../text/language.ts";

export function closeDialog(): void {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
}

/** Escape, the cross or a press outside closes it. */
export function showDialog(title: string, ...body: Child[]): void {
  closeDialog();
  const content = panel("", title, [iconButton("close", text.close, closeDialog)], ...body);
  const dialog = html("dialog", { "aria-label": title }, content);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
}
