import { useMemo, useRef, useState } from "preact/hooks";
import { Record as GameRecord } from "tsshogi";
import { accuracyIn, outcomeOf } from "../../src/review/player/report.ts";
import { percent, SIDES } from "../../src/review/report/wording.ts";
import { castleName, openingName } from "../../src/review/words/words.ts";
import { Button, IconButton } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { confirmFirst } from "../controls/confirm.tsx";
import { awaitsAnalysis, type Entry, ownSide } from "../model/entries.ts";
import type { Store } from "../model/store.ts";
import { saveBackup } from "../panels/notices.tsx";
import { openStored, saveNow } from "../storage/autosave.ts";
import { entries, player } from "../storage/catalogue.ts";
import { deleteGames, queueGame } from "../storage/games.ts";
import { intake, takeIn } from "../storage/intake.ts";
import { text } from "../text/language.ts";
import { reasonText } from "../text/messages.ts";

const PAGE_ROWS = 50;
const SKIPPED_SHOWN = 200;

const fold = (words: string): string => words.normalize("NFKC").toLowerCase();

/** The game's own, or else the day on which it was saved. Swedish dates are written year first. */
const DAY = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" });
const dateOf = ({ facts, savedAt }: Entry): string => facts.date ?? DAY.format(savedAt);

function strategyNames({ digest }: Entry): string[] {
  if (!digest) return [];
  const { opening, castles } = digest.strategy;
  const known = SIDES.filter((side) => castles[side] !== "other");
  return [
    ...(opening === "other" ? [] : [openingName(opening, text.review)]),
    ...known.map((side) => (side === "black" ? "▲" : "△") + castleName(castles[side], text.review)),
  ];
}

function outcomeName(entry: Entry) {
  const side = ownSide(entry, player.value);
  return side && outcomeOf({ ...entry, side });
}

function searchedText(entry: Entry): string {
  const outcome = outcomeName(entry);
  return fold(
    [dateOf(entry), entry.headers, ...strategyNames(entry), outcome && text.coach.outcomes[outcome]].join(" "),
  );
}

function askToDelete(store: Store, doomed: Entry[]): void {
  confirmFirst(text.coach.delete, text.coach.deleteQuestion(doomed.length), async () => {
    const ids = doomed.map(({ id }) => id);
    if (ids.includes(store.filing.id)) store.open({ record: new GameRecord(), remarks: [], game: undefined });
    await saveNow(store);
    await deleteGames(ids).catch(() => undefined);
  });
}

function Row({ entry }: { entry: Entry }) {
  const store = useStore();
  const { id, facts, digest, moveCount } = entry;
  const { coach, review } = text;
  const side = ownSide(entry, player.value);
  const outcome = outcomeName(entry);
  const accuracy = side && digest ? accuracyIn([digest.sides[side]]).accuracy : null;
  const { black, white } = facts.players;
  const details = [dateOf(entry), review.moveCount(moveCount), ...strategyNames(entry)];
  return (
    <li>
      <Button class="stored-game" onClick={() => openStored(store, id)}>
        <b class={`outcome ${outcome ?? ""}`}>{outcome && coach.outcomes[outcome]}</b>
        <span class="players">
          {(black ?? white) ? [<bdi>{`▲${black ?? ""}`}</bdi>, " ", <bdi>{`△${white ?? ""}`}</bdi>] : coach.unnamed}
        </span>
        <span class="faint">{details.join(" · ")}</span>
      </Button>
      {accuracy !== null && <span class="faint">{`${review.accuracy} ${percent(accuracy)}`}</span>}
      {awaitsAnalysis(entry) && <span class="faint">{coach.waiting}</span>}
      {!digest && !entry.isQueued && moveCount > 0 && (
        <Button class="plain" onClick={() => queueGame(id).catch(() => undefined)}>
          {coach.analyse}
        </Button>
      )}
      <IconButton icon="delete" label={coach.delete} onClick={() => askToDelete(store, [entry])} />
    </li>
  );
}

function Picker({ label, kind, isFolder }: { label: string; kind: string; isFolder?: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  function pick(): void {
    void takeIn([...(picker.current!.files ?? [])].filter((file) => !/\/\./.test(file.webkitRelativePath)));
    // So that the same files can be chosen again.
    picker.current!.value = "";
  }
  return (
    <>
      <input ref={picker} type="file" multiple hidden onChange={pick} {...(isFolder && { webkitdirectory: true })} />
      <Button class={kind} onClick={() => picker.current!.click()}>
        {label}
      </Button>
    </>
  );
}

function IntakeStatus() {
  if (!intake.value) return null;
  const { files, filesDone, added, repeated, skipped } = intake.value;
  return (
    <div class="intake" role="status">
      <p>{filesDone < files ? text.coach.reading(filesDone, files) : text.coach.added(added, repeated)}</p>
      {skipped.length > 0 && (
        <details class="error" open={skipped.length <= 3}>
          <summary>{text.coach.skipped(skipped.length)}</summary>
          {skipped.slice(0, SKIPPED_SHOWN).map((notice) => (
            <p>{reasonText(notice)}</p>
          ))}
        </details>
      )}
    </div>
  );
}

export function GamesPage() {
  const store = useStore();
  const [query, setQuery] = useState("");
  const [rows, setRows] = useState(PAGE_ROWS);
  const { coach } = text;
  const all = useMemo(
    () =>
      entries.value
        .map((entry) => ({ entry, date: dateOf(entry), words: searchedText(entry) }))
        .sort((a, b) => (a.date === b.date ? b.entry.savedAt - a.entry.savedAt : a.date < b.date ? 1 : -1)),
    [entries.value, player.value],
  );
  const terms = fold(query).split(/\s+/);
  const found = all.filter(({ words }) => terms.every((term) => words.includes(term))).map(({ entry }) => entry);
  return (
    <>
      <div class="row">
        <Picker label={coach.addFiles} kind="primary" />
        <Picker label={coach.addFolder} kind="plain" isFolder />
        <Button class="plain" disabled={all.length === 0} onClick={() => saveBackup(store)}>
          {coach.backUp}
        </Button>
        <Picker label={coach.restore} kind="plain" />
      </div>
      <IntakeStatus />
      {all.length === 0 ? (
        <p class="drop-hint">{coach.empty}</p>
      ) : (
        <div class="row">
          <input
            type="search"
            aria-label={coach.search}
            placeholder={coach.search}
            value={query}
            onInput={({ currentTarget }) => (setQuery(currentTarget.value), setRows(PAGE_ROWS))}
          />
          <output class="faint">{coach.count(found.length)}</output>
          <Button class="plain" disabled={found.length === 0} onClick={() => askToDelete(store, found)}>
            {coach.deleteListed}
          </Button>
        </div>
      )}
      <ul class="stored-games">
        {found.slice(0, rows).map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </ul>
      {found.length > rows && (
        <Button class="plain" onClick={() => setRows(rows + 2 * PAGE_ROWS)}>
          {coach.more}
        </Button>
      )}
    </>
  );
}
