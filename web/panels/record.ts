import type { ImmutableRecordMetadata } from "tsshogi";
import { button, iconButton, panel } from "../controls.ts";
import { type Child, fill, html, type View, whenChanged } from "../dom.ts";
import { evaluationOf, markOf } from "../model/evaluation.ts";
import {
  deleteFromCursor,
  isInVariation,
  makeMainLine,
  returnToMainLine,
  setComment,
} from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { createLineView } from "./line-view.ts";
import { createMoveList } from "./move-list.ts";

function headerRows(metadata: ImmutableRecordMetadata): Child[] {
  return [
    ...[...metadata.standardMetadataKeys].map((key) => [text.headerName(key), metadata.getStandardMetadata(key)]),
    ...[...metadata.customMetadataKeys].map((key) => [key, metadata.getCustomMetadata(key)]),
  ].flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
}

/** What the game analysis holds against the move, and the line it preferred. */
function createVerdict(store: Store): View {
  const label = html("p", {});
  const line = createLineView(store);
  const element = html("div", { class: "verdict" }, label, line.element);
  function render(): void {
    const { current } = store.record;
    const mark = markOf(current);
    element.hidden = !mark || store.game !== undefined;
    if (!mark) return;
    const { bestLine, bestScore } = evaluationOf(current)!.review!;
    fill(label, [html("b", { class: mark }, text.marks[mark]), ` · ${text.betterWas}`]);
    line.draw(current.prev!, bestLine, bestScore);
  }
  return { element, render };
}

export function createRecordPanel(store: Store): View {
  const list = createMoveList(store);
  const verdict = createVerdict(store);
  const headers = html("dl", {});
  const comment = html("textarea", { "aria-label": text.comment, placeholder: text.comment });
  comment.addEventListener("input", () => setComment(store, comment.value));
  const leave = button(text.returnToMainLine, () => returnToMainLine(store), "plain");
  const promote = button(text.makeMainLine, () => makeMainLine(store), "plain");
  const remove = iconButton("delete", text.deleteMoves, () => deleteFromCursor(store));
  const undo = iconButton("undo", text.undoHint, () => store.undo());
  const redo = iconButton("redo", text.redo, () => store.redo());
  const notes = html("div", { class: "notes" }, verdict.element, comment, headers);
  const columns = html("div", { class: "columns" }, list.element, notes);

  function draw(): void {
    const { record, game, undoSteps, redoSteps } = store;
    leave.hidden = promote.hidden = !isInVariation(record.current);
    remove.disabled = game !== undefined || !record.first.next;
    redo.hidden = redoSteps.length === 0;
    undo.disabled = undoSteps.length === 0;
    fill(headers, record.current === record.first ? headerRows(record.metadata) : []);
    // Setting the same text again would break off Japanese input that is being composed.
    if (comment.value !== record.current.comment) comment.value = record.current.comment;
    verdict.render();
  }
  const renderNotes = whenChanged(() => [store.record.current, store.revision, store.game, store.settings], draw);
  return {
    element: panel("record", text.record, [leave, promote, redo, undo, remove], columns),
    render: () => [renderNotes, list.render].forEach((render) => render()),
  };
}
