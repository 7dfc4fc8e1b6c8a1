import { Color } from "tsshogi";
import { button, type Choices, field, row } from "../controls.ts";
import { html } from "../dom.ts";
import { startGame } from "../model/game.ts";
import { followsFoul } from "../model/nodes.ts";
import { GAME_STARTS, type GameStart } from "../model/presets.ts";
import { SETTING_VALUES } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { closeDialog, showDialog } from "./dialog.ts";

export function showPlayDialog(store: Store): void {
  const { level, replySeconds } = store.settings;
  let sfen: string | undefined = GAME_STARTS.even;
  let human = Color.BLACK;
  const starts: Choices<string | undefined> = [
    ...(store.draft || followsFoul(store.record.current) ? [] : [[undefined, text.thisPosition] as const]),
    ...Object.entries(GAME_STARTS).map(([name, start]) => [start, text.presets[name as GameStart]] as const),
  ];
  const sides = [Color.BLACK, Color.WHITE].map((color) => [color, text.sideChoices[color]] as const);
  const levels = SETTING_VALUES.level.map((value) => [value, text.levelName(value)] as const);
  const times = SETTING_VALUES.replySeconds.map((value) => [value, text.seconds(value)] as const);
  function start(): void {
    closeDialog();
    startGame(store, human, sfen);
  }
  showDialog(
    text.playTitle,
    field(text.startFrom, starts, sfen, (value) => (sfen = value)),
    field(text.yourSide, sides, human, (value) => (human = value)),
    field(text.level, levels, level, (value) => store.configure({ level: value })),
    field(text.replyTime, times, replySeconds, (value) => store.configure({ replySeconds: value })),
    html("p", { class: "faint" }, text.handicapHint),
    row(button(text.startGame, start, "primary")),
  );
}
