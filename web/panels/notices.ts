import { button, iconButton } from "../controls.ts";
import { type Child, fill, html, type View, whenChanged } from "../dom.ts";
import type { Notice, Store } from "../model/store.ts";
import { text } from "../text/language.ts";

const SHOWN_MS = 7000;

function noticeBox(store: Store, notice: Notice): HTMLElement {
  function dismiss(): void {
    if (store.notice === notice) store.notice = undefined;
    store.redraw();
  }
  if (notice.kind === "undoable") setTimeout(dismiss, SHOWN_MS);
  const undo = notice.kind === "undoable" && button(text.undo, () => store.undo(), "plain");
  const close = iconButton("close", text.close, dismiss);
  return html("div", { class: `notice ${notice.kind}` }, html("span", {}, notice.message), undo, close);
}

function failureBox(store: Store): Child {
  function retry(): void {
    store.engineFailure = undefined;
    store.redraw();
  }
  const message = html("span", {}, `${text.engineFailed} ${store.engineFailure}`);
  return html("div", { class: "notice error" }, message, button(text.tryAgain, retry, "plain"));
}

export function createNotices(store: Store): View {
  const element = html("div", { class: "notices", role: "alert" });
  const draw = (): void =>
    fill(element, [
      store.notice && noticeBox(store, store.notice),
      store.engineFailure !== undefined && failureBox(store),
    ]);
  return { element, render: whenChanged(() => [store.notice, store.engineFailure], draw) };
}
