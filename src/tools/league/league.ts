import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../base/errors.ts";
import { makeFolder } from "../../node/files.ts";
import { readNetworkFile, saveNetworkFile } from "../../node/network-files.ts";
import { replaceFile } from "../../node/safe-write.ts";
import type { Board } from "../../wasm/board.ts";
import { saveBook } from "../book/store.ts";
import { type OpenJournal, openJournal } from "../kit/journal.ts";
import { formatElo } from "../match/report.ts";
import { estimateElo } from "../match/statistics.ts";
import type { Config } from "./config.ts";
import { generationFiles, leagueFiles } from "./folder.ts";
import { runGauntlet } from "./gauntlet.ts";
import { bestOf, generationName, HISTORY_FILE, promotedOf, type Verdict } from "./history.ts";
import { learn } from "./learn.ts";
import type { Host } from "./matches.ts";
import { play, replayGames } from "./play.ts";
import { networkOf } from "./players.ts";
import { checkNetwork, firstNetwork } from "./prepare.ts";
import { formatResults, reportPage } from "./report.ts";
import { sweep, type SweepRow } from "./sweep.ts";
import { ThompsonBook } from "./thompson-book.ts";

function openLeague(config: Config, board: Board): OpenJournal<Verdict> {
  const { folder, start, seed } = config;
  const { history: path, ...results } = leagueFiles(folder);
  const foreign = existsSync(path) ? undefined : Object.values(results).find((file) => existsSync(file));
  if (foreign) throw new InputError(`${foreign} exists and belongs to no league: move it, or choose another folder`);
  const first = generationFiles(folder, 0);
  makeFolder(first.folder);
  const journal = openJournal(path, HISTORY_FILE, { start: basename(start), shape: config.train.shape, seed });
  const gap = journal.entries.findIndex(({ generation }, index) => generation !== index + 1);
  if (gap >= 0) throw new InputError(`${path} has no line for ${generationName(gap + 1)}`);
  const network = existsSync(first.network) ? undefined : firstNetwork(config);
  if (network) saveNetworkFile(first.network, network);
  for (const generation of promotedOf(journal.entries)) {
    const file = networkOf(config, generation);
    if (file !== undefined) checkNetwork(board, readNetworkFile(file));
  }
  return journal;
}

/** Writes what follows from the history, and deletes the checkpoints that nothing will start from. */
function publish(config: Config, history: Verdict[], thresholds?: SweepRow[]): void {
  const files = leagueFiles(config.folder);
  const best = bestOf(history);
  if (best > 0) replaceFile(files.best, readFileSync(generationFiles(config.folder, best).network));
  replaceFile(files.report, reportPage(basename(config.folder), history, thresholds));
  for (const { generation } of history)
    if (generation !== best) rmSync(generationFiles(config.folder, generation).checkpoint, { force: true });
}

function describe({ generation, promoted, gauntlet }: Verdict): string[] {
  return gauntlet.map((results, index) => {
    const estimate = estimateElo(results.pentanomial);
    const verdict = index > 0 ? "" : `  LOS ${(100 * estimate.los).toFixed(1)}%: ${promoted ? "promoted" : "rejected"}`;
    return `${generationName(generation)} vs ${results.name}: ${formatResults(results)}  Elo ${formatElo(estimate)}${verdict}`;
  });
}

/** Runs a league, or what is left of it, and returns its whole history. `config` must have passed `checkConfig`. */
export async function runLeague(config: Config, board: Board, host: Host): Promise<Verdict[]> {
  const journal = openLeague(config, board);
  const history = [...journal.entries];
  const book = new ThompsonBook(board, config.play.bookPlies);
  for (const { generation } of history) replayGames(config, generation, book);
  if (history.length > 0) host.say(`Resuming after ${generationName(history.length)}`);

  while (history.length < config.generations) {
    publish(config, history);
    const generation = history.length + 1;
    const parent = bestOf(history);
    makeFolder(generationFiles(config.folder, generation).folder);
    const played = await play(config, history, book, host);
    const results = played.map((row) => `${formatResults(row)} vs ${row.name}`).join(", ");
    host.say(`${generationName(generation)}, play by ${generationName(parent)}: ${results}`);
    saveBook(leagueFiles(config.folder).book, book.toBook(), { isSorted: true, showsCounts: true });
    await learn(config, generation, parent, host);
    const verdict = { generation, parent, played, ...(await runGauntlet(config, history, book, host)) };
    journal.append(verdict);
    history.push(verdict);
    for (const line of describe(verdict)) host.say(line);
  }
  publish(config, history);
  if (config.sweep.thresholds.length > 0) publish(config, history, await sweep(config, bestOf(history), board, host));
  return history;
}
