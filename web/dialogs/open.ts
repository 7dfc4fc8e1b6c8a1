// Records come in by the dialog, by pasting, or by dropping a file on the page.
import { getBlackPlayerName, getWhitePlayerName } from "tsshogi";
import { InputError, messageOf } from "../../src/base/errors.ts";
import { eachRecord, type Game } from "../../src/records/read-record.ts";
import { button, field, row } from "../controls.ts";
import { html } from "../dom.ts";
import { replaceRecord } from "../model/record-actions.ts";
import { readLink } from "../model/share-link.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { closeDialog, showDialog } from "./dialog.ts";

// Reading blocks the page, so its limits are lower than those of the command line.
const MAX_MEGABYTES = 4;
const MAX_GAMES = 200;

function openGame(store: Store, { record, remarks, warnings }: Game): void {
  closeDialog();
  replaceRecord(store, record, remarks);
  if (warnings.length > 0)
    store.notify(
      `${text.readInPart} ${warnings
        .slice(0, 3)
        .map(({ message }) => message)
        .join("; ")}`,
    );
}

interface Reading {
  games: Game[];
  /** About the games that were left out. */
  problems: string[];
}

function chooseGame(store: Store, { games, problems }: Reading): void {
  let chosen = games[0]!;
  const choices = games.map((game, index) => {
    const players = [getBlackPlayerName, getWhitePlayerName].flatMap((nameOf) => nameOf(game.record.metadata) ?? []);
    return [
      game,
      `${index + 1}. ${players.join(" – ") || game.record.getUSI({ allMoves: true }).slice(9, 70)}`,
    ] as const;
  });
  showDialog(
    text.openTitle,
    field(text.whichGame, choices, chosen, (game) => (chosen = game)),
    ...problems
      .filter((_, index) => index < 2 || index === problems.length - 1)
      .map((problem) => html("p", { class: "error" }, problem)),
    row(button(text.open, () => openGame(store, chosen), "primary")),
  );
}

function readGames(input: Uint8Array | string, fileName?: string): Reading {
  const reading: Reading = { games: [], problems: [] };
  for (const game of eachRecord(input, fileName)) {
    if (reading.games.length + reading.problems.length === MAX_GAMES) {
      reading.problems.push(text.firstGamesOnly(MAX_GAMES));
      break;
    }
    if (game instanceof InputError) reading.problems.push(`${text.cannotRead} ${game.message}`);
    else reading.games.push(game);
  }
  return reading;
}

async function readSource(source: File | string): Promise<Reading> {
  const isText = typeof source === "string";
  if ((isText ? source.length : source.size) > MAX_MEGABYTES * 2 ** 20)
    throw new InputError(text.fileTooLarge(MAX_MEGABYTES));
  if (!isText) return readGames(new Uint8Array(await source.arrayBuffer()), source.name);
  const linked = /^https?:\S+$/.test(source.trim()) ? readLink(source.trim()) : undefined;
  return linked ? { games: [linked], problems: [] } : readGames(source);
}

/** If the source cannot be read, the record on the board stays, and `onError` gets the reason. */
export async function openSource(
  store: Store,
  source: File | string,
  onError = (message: string): void => store.notify(message, "error"),
): Promise<void> {
  try {
    const { games, problems } = await readSource(source);
    if (!games[0]) onError(problems[0]!);
    else if (games.length + problems.length > 1) chooseGame(store, { games, problems });
    else openGame(store, games[0]);
  } catch (error) {
    onError(`${text.cannotRead} ${messageOf(error)}`);
  }
}

export function showOpenDialog(store: Store): void {
  const pasted = html("textarea", {
    rows: 9,
    "aria-label": text.pasteHere,
    placeholder: text.pasteHere,
    spellcheck: "false",
    autofocus: true,
  });
  const picker = html("input", { type: "file", hidden: true });
  const problem = html("p", { class: "error", role: "alert" });
  const open = (source: File | string): void =>
    void openSource(store, source, (message) => (problem.textContent = message));
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) open(file);
    // So that the same file can be chosen again once it is mended.
    picker.value = "";
  });
  const actions = row(
    button(text.chooseFile, () => picker.click(), "plain"),
    button(text.open, () => open(pasted.value), "primary"),
  );
  showDialog(text.openTitle, pasted, problem, picker, actions);
}
