import { useMemo, useRef, useState } from "preact/hooks";
import { Record as GameRecord } from "tsshogi";
import { Button, choicesOf, Field } from "../controls/controls.tsx";
import { download } from "../controls/download.ts";
import { useStore } from "../controls/use-store.ts";
import { type FormatName, FORMATS } from "../model/export.ts";
import { text } from "../text/language.ts";
import { Dialog } from "../controls/dialog.tsx";

export function ExportDialog() {
  const store = useStore();
  const [name, setName] = useState<FormatName>("kif");
  const [note, setNote] = useState<string>();
  const output = useRef<HTMLTextAreaElement>(null);
  const { write, keeps, extension } = FORMATS[name];
  // Written once for each format, so that a running analysis does not change it while it is being selected.
  const content = useMemo(() => {
    const draft = store.during("editing")?.draft;
    return write({ ...(draft ? { record: new GameRecord(draft), remarks: [] } : store.study), page: location.href });
  }, [name]);

  function choose(chosen: FormatName): void {
    setName(chosen);
    setNote(undefined);
  }

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(content);
      setNote(text.copied);
    } catch {
      // Over plain HTTP, as on a home network, a page has no clipboard.
      output.current?.select();
      setNote(text.copyByHand);
    }
  }

  const formats = choicesOf(Object.keys(FORMATS) as FormatName[], (each) => text.formats[each]);
  return (
    <Dialog title={text.exportTitle}>
      <Field label={text.format} choices={formats} value={name} onChange={choose} />
      <textarea ref={output} rows={9} readOnly aria-label={text.export} value={content} />
      <p class="faint" role="status">
        {note ?? text.keeps[keeps]}
      </p>
      <div class="row">
        {extension && (
          <Button class="plain" onClick={() => download(content, `.${extension}`)}>
            {text.download}
          </Button>
        )}
        <Button class="primary" onClick={copy}>
          {text.copy}
        </Button>
      </div>
    </Dialog>
  );
}
