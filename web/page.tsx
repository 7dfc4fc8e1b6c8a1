import { Record as GameRecord } from "tsshogi";
import { BoardView } from "./board/board-view.tsx";
import { Steps } from "./board/steps.tsx";
import { Coach } from "./coach/coach.tsx";
import { Button, classes, Icon, type IconName } from "./controls/controls.tsx";
import { useStore } from "./controls/use-store.ts";
import { shownDialog } from "./controls/dialog.tsx";
import { ExportDialog } from "./dialogs/export.tsx";
import { OpenDialog } from "./dialogs/open.tsx";
import { PlayDialog } from "./dialogs/play.tsx";
import { SettingsDialog } from "./dialogs/settings.tsx";
import { replaceRecord } from "./model/record-actions.ts";
import { openEditor } from "./panels/editor.tsx";
import { Notices, StorageWarning } from "./panels/notices.tsx";
import { Panels } from "./panels/panels.tsx";
import { text } from "./text/language.ts";

function Header() {
  const store = useStore();
  const action = (icon: IconName, label: string, act: () => unknown) => (
    <Button onClick={act}>
      <Icon name={icon} />
      {label}
    </Button>
  );
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" width={30} height={30} />
        <span>Tsubame</span>
      </h1>
      {action("add", text.newRecord, () => replaceRecord(store, new GameRecord()))}
      {action("open", text.open, () => (shownDialog.value = <OpenDialog />))}
      {action("export", text.export, () => (shownDialog.value = <ExportDialog />))}
      {action("edit", text.edit, () => openEditor(store))}
      {action("play", text.play, () => (shownDialog.value = <PlayDialog />))}
      {action("games", text.coach.title, () => (store.view.value = store.view.value === "board" ? "games" : "board"))}
      {action("settings", text.settings, () => (shownDialog.value = <SettingsDialog />))}
    </header>
  );
}

export function Page() {
  const store = useStore();
  const view = store.view.value;
  return (
    <>
      <Header />
      <StorageWarning />
      {view !== "board" ? (
        <Coach view={view} />
      ) : (
        <main class={classes({ editing: store.during("editing"), practising: store.exercise })}>
          <div class="play-area">
            <BoardView />
            <Steps />
          </div>
          <Panels />
        </main>
      )}
      <Notices />
      {shownDialog.value}
    </>
  );
}
