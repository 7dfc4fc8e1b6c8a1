import { useState } from "preact/hooks";
import { Button, choicesOf, Field } from "../controls/controls.tsx";
import { closeDialog, Dialog } from "../controls/dialog.tsx";
import { SettingField } from "../controls/setting-field.tsx";
import { useStore } from "../controls/use-store.ts";
import { resultOf } from "../model/evaluation.ts";
import { startGame } from "../model/game.ts";
import { suggestedStep } from "../model/ladder.ts";
import { gameLineTo } from "../model/nodes.ts";
import { GAME_STARTS, type GameStart } from "../model/presets.ts";
import { FULL_STEP } from "../model/settings.ts";
import { entries } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";

function ClockFields() {
  const { clock, step } = useStore().settings.value;
  const { sparring } = text;
  return (
    <>
      <SettingField name="clock" label={sparring.clock} nameOf={(kind) => sparring.clocks[kind]} />
      {clock !== "none" && (
        <SettingField
          name="mainMinutes"
          label={sparring.mainTime}
          nameOf={sparring.minutes}
          offers={(minutes) => minutes > 0 || clock === "byoyomi"}
        />
      )}
      {(clock === "byoyomi" || clock === "fischer") && (
        <SettingField name="extraSeconds" label={sparring.extraTimes[clock]} nameOf={text.seconds} />
      )}
      {clock === "none" && step === FULL_STEP && (
        <SettingField name="replySeconds" label={text.replyTime} nameOf={text.seconds} />
      )}
    </>
  );
}

export function PlayDialog() {
  const store = useStore();
  const { sparring } = text;
  /** Undefined for the position on the board. */
  const [start, setStart] = useState<GameStart | undefined>("even");
  const { step } = store.settings.value;
  const mayGoOn = !store.during("editing") && !resultOf(store.record);
  const starts = [...(mayGoOn ? [undefined] : []), ...(Object.keys(GAME_STARTS) as GameStart[])];
  const suggested = suggestedStep(entries.value);

  function chooseStart(chosen: GameStart | undefined): void {
    setStart(chosen);
    const { game } = store.study;
    if (!chosen && game) store.configure({ side: game.human });
  }

  function begin(): void {
    closeDialog();
    const line = start ? { sfen: GAME_STARTS[start], moves: [] } : gameLineTo(store.record.current);
    startGame(store, { human: text.you, engine: sparring.engineName(step) }, line);
  }

  return (
    <Dialog title={text.playTitle}>
      <Field
        label={text.startFrom}
        choices={choicesOf(starts, (name) => (name ? text.presets[name] : text.thisPosition))}
        value={start}
        onChange={chooseStart}
      />
      <SettingField name="side" label={text.yourSide} nameOf={(side) => text.sideChoices[side]} />
      <SettingField name="step" label={text.level} nameOf={sparring.stepName} />
      {suggested !== undefined && suggested !== step && (
        <div class="row">
          <Button class="plain" onClick={() => store.configure({ step: suggested })}>
            {sparring.suggestion(sparring.stepName(suggested))}
          </Button>
        </div>
      )}
      <SettingField name="strategy" label={sparring.strategy} nameOf={(name) => sparring.strategies[name]} />
      <ClockFields />
      {start && start !== "even" && <p class="faint">{text.handicapHint}</p>}
      <div class="row">
        <Button class="primary" onClick={begin}>
          {text.startGame}
        </Button>
      </div>
    </Dialog>
  );
}
