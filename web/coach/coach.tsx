// The pages beside the board: the stored games, the report on them, and practice.
import { nameKey } from "../../src/review/player/facts.ts";
import { Button, choicesOf, Field } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { backgroundProgress, backlog } from "../engine/background.ts";
import { awaitsAnalysis } from "../model/entries.ts";
import type { View } from "../model/store.ts";
import { choosePlayer, entries, entriesById, isLoaded, player, playerNames } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";
import { GamesPage } from "./games-page.tsx";
import { PracticePage } from "./practice-page.tsx";
import { ReportPage } from "./report-page.tsx";

const PAGES = { games: GamesPage, report: ReportPage, practice: PracticePage };
const NAMES_OFFERED = 50;

function PlayerChoice() {
  const key = nameKey(player.value ?? "");
  const names = playerNames.value.filter(({ name }, index) => index < NAMES_OFFERED || nameKey(name) === key);
  if (names.length === 0) return null;
  return (
    <Field
      label={text.coach.yourName}
      choices={choicesOf(names, ({ name, games }) => `${name} (${games})`)}
      value={names.find(({ name }) => nameKey(name) === key)}
      onChange={(chosen) => chosen && choosePlayer(chosen.name)}
    />
  );
}

function Progress() {
  const store = useStore();
  if (backlog.value.length === 0) return null;
  const isOn = store.settings.value.analysesGames;
  const waiting = backlog.value.filter(awaitsAnalysis).length;
  const done = entries.value.filter(({ digest }) => digest).length;
  const { id = "", done: positions = 0 } = backgroundProgress.value ?? {};
  const current = entriesById.value.get(id);
  const part = current && !current.digest ? positions / (current.moveCount + 1) : 0;
  const label = waiting > 0 ? text.coach.analysing(done, done + waiting) : text.coach.makingProblems;
  return (
    <div class="row background">
      <span>{label}</span>
      <progress aria-label={label} max={done + waiting} value={done + part} />
      <Button class="plain" onClick={() => store.configure({ analysesGames: !isOn })}>
        {isOn ? text.coach.pause : text.coach.resume}
      </Button>
    </div>
  );
}

export function Coach({ view }: { view: Exclude<View, "board"> }) {
  const store = useStore();
  const Shown = PAGES[view];
  return (
    <main class="coach">
      <nav class="tabs">
        {(Object.keys(PAGES) as (typeof view)[]).map((each) => (
          <Button aria-pressed={each === view} onClick={() => (store.view.value = each)}>
            {text.coach.views[each]}
          </Button>
        ))}
        <Button onClick={() => (store.view.value = "board")}>{text.coach.toBoard}</Button>
      </nav>
      <div class="coach-status">
        <PlayerChoice />
        <Progress />
      </div>
      {isLoaded.value && <Shown />}
    </main>
  );
}
