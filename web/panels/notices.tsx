import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../controls/controls.tsx";
import { download } from "../controls/download.ts";
import { useStore } from "../controls/use-store.ts";
import { restarts, startUp } from "../engine/start-up.ts";
import { FORMATS } from "../model/export.ts";
import type { Store } from "../model/store.ts";
import { saveNow } from "../storage/autosave.ts";
import { makeBackup } from "../storage/backup.ts";
import { storageTrouble } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";
import { messageText, reasonText } from "../text/messages.ts";

const SHOWN_MS = 7000;

export async function saveBackup(store: Store): Promise<void> {
  await saveNow(store);
  await makeBackup().then(
    (backup) => download(backup, "-backup.jsonl.gz"),
    () => store.announce({ code: "backupFailed" }, "error"),
  );
}

/** It cannot be closed, and goes when saving works again. */
export function StorageWarning() {
  const store = useStore();
  if (!storageTrouble.value) return null;
  return (
    <div class="storage-warning row" role="alert">
      <span>{text[storageTrouble.value]}</span>
      <Button class="plain" onClick={() => download(FORMATS.kif.write({ ...store.study, page: "" }), ".kifu")}>
        {text.exportRecord}
      </Button>
      <Button class="plain" onClick={() => saveBackup(store)}>
        {text.coach.backUp}
      </Button>
    </div>
  );
}

function EngineStart() {
  if (!startUp.value) return null;
  const { bytes, totalBytes } = startUp.value;
  const megabytes = (count: number): string => (count / 1e6).toFixed(1);
  const amount = `${megabytes(bytes)}${totalBytes ? ` / ${megabytes(totalBytes)}` : ""} MB`;
  return (
    <div class="engine-start" aria-live="off">
      <span>{bytes === totalBytes ? text.startingEngine : `${text.downloadingEngine} ${amount}`}</span>
      <Button class="plain" onClick={() => restarts.value++}>
        {text.restartEngine}
      </Button>
    </div>
  );
}

export function Notices() {
  const store = useStore();
  const announcement = store.announcement.value;
  const failure = store.engineFailure.value;
  const dismiss = () => (store.announcement.value = undefined);

  useEffect(() => {
    const passes = announcement?.kind === "undoable" || announcement?.kind === "passing";
    const timer = passes ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [announcement]);

  const isReplacement = announcement?.message.code === "recordReplaced";
  const undo = () => (announcement?.message.code === "editDropped" ? store.resumeEdit() : store.undo());
  return (
    <div class="notices" role="alert">
      {announcement && (
        <div class={`notice ${announcement.kind}`}>
          <span>{messageText(announcement.message)}</span>
          {announcement.kind === "undoable" && (
            <Button class="plain" onClick={() => (isReplacement ? store.goBack() : undo())}>
              {isReplacement ? text.goBack : text.undo}
            </Button>
          )}
          <IconButton icon="close" label={text.close} onClick={dismiss} />
        </div>
      )}
      {failure && (
        <div class="notice error">
          <span>{`${text.engineFailed} ${reasonText(failure)}`}</span>
          <Button class="plain" onClick={() => (store.engineFailure.value = undefined)}>
            {text.tryAgain}
          </Button>
        </div>
      )}
      <EngineStart />
    </div>
  );
}
