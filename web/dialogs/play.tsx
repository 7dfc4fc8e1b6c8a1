import { useState } from "preact/hooks";
import { Color } from "tsshogi";
import { Button, choicesOf, Field } from "../controls/controls.tsx";
import { SettingField } from "../controls/setting-field.tsx";
import { useStore } from "../controls/use-store.ts";
import { startGame } from "../model/game.ts";
import { followsFoul } from "../model/nodes.ts";
import { GAME_STARTS, type GameStart } from "../model/presets.ts";
import { text } from "../text/language.ts";
import { closeDialog, Dialog } from "./dialog.tsx";

export function PlayDialog() {
  const store = useStore();
  /** Undefined for the position on the board. */
  const [start, setStart] = useState<GameStart | undefined>("even");
  const [human, setHuman] = useState(Color.BLACK);
  const mayGoOn = !store.during("editing") && !store.during("practising") && !followsFoul(store.record.current);
  const starts = [...(mayGoOn ? [undefined] : []), ...(Object.keys(GAME_STARTS) as GameStart[])];

  function begin(): void {
    closeDialog();
    const names = { human: text.you, engine: text.engineName(store.settings.value.level) };
    startGame(store, human, names, start && GAME_STARTS[start]);
  }

  return (
    <Dialog title={text.playTitle}>
      <Field
        label={text.startFrom}
        choices={choicesOf(starts, (name) => (name ? text.presets[name] : text.thisPosition))}
        value={start}
        onChange={setStart}
      />
      <Field
        label={text.yourSide}
        choices={choicesOf([Color.BLACK, Color.WHITE], (color) => text.sideChoices[color])}
        value={human}
        onChange={setHuman}
      />
      <SettingField name="level" label={text.level} nameOf={text.levelName} />
      <SettingField name="replySeconds" label={text.replyTime} nameOf={text.seconds} />
      <p class="faint">{text.handicapHint}</p>
      <div class="row">
        <Button class="primary" onClick={begin}>
          {text.startGame}
        </Button>
      </div>
    </Dialog>
  );
}
