import { Record as GameRecord } from "tsshogi";
import { button, field, row } from "../controls.ts";
import { html } from "../dom.ts";
import { type FormatName, FORMATS } from "../model/export.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { showDialog } from "./dialog.ts";

function download(content: string, extension: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  // Swedish dates are written year first.
  html("a", { href, download: `tsubame-${new Date().toLocaleDateString("sv")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showExportDialog(store: Store): void {
  const { record, remarks } = store.draft ? { record: new GameRecord(store.draft), remarks: [] } : store;
  const output = html("textarea", { rows: 9, readonly: true, "aria-label": text.export });
  const note = html("p", { class: "faint", role: "status" });
  let format = FORMATS.kif;
  const save = button(text.download, () => download(output.value, format.extension!), "plain");

  function choose(name: FormatName): void {
    format = FORMATS[name];
    output.value = format.write({ record, remarks, page: location.href });
    note.textContent = text.keeps[format.keeps];
    save.hidden = !format.extension;
  }

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(output.value);
      note.textContent = text.copied;
    } catch {
      // Over plain HTTP, as on a home network, a page has no clipboard.
      output.select();
      note.textContent = text.copyByHand;
    }
  }

  choose("kif");
  const names = (Object.keys(FORMATS) as FormatName[]).map((name) => [name, text.formats[name]] as const);
  showDialog(
    text.exportTitle,
    field(text.format, names, "kif", choose),
    output,
    note,
    row(save, button(text.copy, copy, "primary")),
  );
}
