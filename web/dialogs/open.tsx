// Records come in by the dialog, by pasting, or by dropping a file on the page.
import { useRef, useState } from "preact/hooks";
import { getBlackPlayerName, getWhitePlayerName } from "tsshogi";
import type { Game } from "../../src/records/game.ts";
import { Button, Field } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import type { Message } from "../model/messages.ts";
import { openGame, type Reading, readSource } from "../model/reading.ts";
import { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { messageText } from "../text/messages.ts";
import { closeDialog, Dialog, shownDialog } from "../controls/dialog.tsx";

function labelOf({ record }: Game, index: number): string {
  const players = [getBlackPlayerName, getWhitePlayerName].flatMap((nameOf) => nameOf(record.metadata) ?? []);
  return `${index + 1}. ${players.join(" – ") || record.getUSI({ allMoves: true }).slice(9, 70)}`;
}

function open(store: Store, game: Game): void {
  closeDialog();
  openGame(store, game);
}

function GameChoice({ games, problems }: Reading) {
  const store = useStore();
  const [chosen, choose] = useState(0);
  const choices = games.map((game, index) => [index, labelOf(game, index)] as const);
  return (
    <Dialog title={text.openTitle}>
      <Field label={text.whichGame} choices={choices} value={chosen} onChange={choose} />
      {problems.map(
        (problem, index) => (index < 2 || index === problems.length - 1) && <p class="error">{messageText(problem)}</p>,
      )}
      <div class="row">
        <Button class="primary" onClick={() => open(store, games[chosen]!)}>
          {text.open}
        </Button>
      </div>
    </Dialog>
  );
}

/** If the source cannot be read, the record on the board stays, and `onError` gets the reason. */
export async function openSource(
  store: Store,
  source: File | string,
  onError = (message: Message): void => store.announce(message, "error"),
): Promise<void> {
  const reading = await readSource(source);
  const { games, problems } = reading;
  if (!games[0]) onError(problems[0]!);
  else if (games.length + problems.length > 1) shownDialog.value = <GameChoice key={reading} {...reading} />;
  else open(store, games[0]);
}

export function OpenDialog() {
  const store = useStore();
  const [problem, setProblem] = useState<Message>();
  const pasted = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);

  function openFile(): void {
    const [file] = picker.current!.files ?? [];
    if (file) void openSource(store, file, setProblem);
    // So that the same file can be chosen again once it is mended.
    picker.current!.value = "";
  }

  return (
    <Dialog title={text.openTitle}>
      <textarea
        ref={pasted}
        rows={9}
        aria-label={text.pasteHere}
        placeholder={text.pasteHere}
        spellcheck={false}
        autofocus
      />
      <p class="error" role="alert">
        {problem && messageText(problem)}
      </p>
      <input ref={picker} type="file" hidden onChange={openFile} />
      <div class="row">
        <Button class="plain" onClick={() => picker.current!.click()}>
          {text.chooseFile}
        </Button>
        <Button class="primary" onClick={() => openSource(store, pasted.current!.value, setProblem)}>
          {text.open}
        </Button>
      </div>
    </Dialog>
  );
}
