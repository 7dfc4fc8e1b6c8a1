import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { text } from "../text/language.ts";
import { messageText, reasonText } from "../text/messages.ts";

const SHOWN_MS = 7000;

export function Notices() {
  const store = useStore();
  const announcement = store.announcement.value;
  const failure = store.engineFailure.value;
  const dismiss = () => (store.announcement.value = undefined);

  useEffect(() => {
    const timer = announcement?.kind === "undoable" ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [announcement]);

  return (
    <div class="notices" role="alert">
      {announcement && (
        <div class={`notice ${announcement.kind}`}>
          <span>{messageText(announcement.message)}</span>
          {announcement.kind === "undoable" && (
            <Button class="plain" onClick={() => store.undo()}>
              {text.undo}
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
    </div>
  );
}
