// What play, the gauntlet and the sweep share: games that go to a runner and into a match file.
import { basename, dirname } from "node:path";
import { engineContents } from "../arena/engine-files.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { type Conditions, type GameJob, type GameRecord, isFault } from "../arena/game.ts";
import { ownCommand } from "../arena/own-engine.ts";
import type { JobRunner } from "../kit/job.ts";
import type { OpenJournal } from "../kit/journal.ts";
import { openMatchFile } from "../match/match-file.ts";
import { type MatchGame, type MatchPlan, runMatch } from "../match/match.ts";
import { formatProgress } from "../match/report.ts";
import type { MatchSummary } from "../match/tally.ts";
import type { Config } from "./config.ts";

const MOVES_TO_AGREE = 3;

/** What a league needs from the program around it. */
export interface Host {
  /** Lends a runner. It must not resolve if it has aborted the signal. */
  withRunner<Result>(
    work: (runner: JobRunner<GameJob, GameRecord>, signal?: AbortSignal) => Promise<Result>,
  ): Promise<Result>;
  /** For training; all cores by default. */
  threads?: number | undefined;
  say(line: string): void;
  progress(line: string): void;
}

export function conditionsOf({ rules, winScore }: Config): Conditions {
  return { rules, adjudication: winScore > 0 ? { win: { score: winScore, moves: MOVES_TO_AGREE } } : {} };
}

/** Without the paths of this machine, so that the folder can be moved in the middle of a generation. */
function portable(spec: EngineSpec, folder: string): EngineSpec {
  if (spec.command !== ownCommand()) return spec;
  const { EvalDir: network } = spec.options;
  const inFolder = network?.startsWith(folder) && { EvalDir: basename(dirname(network)) };
  return { ...spec, command: "tsubame", options: { ...spec.options, ...inFolder } };
}

/** A match file that also tells of each fault that is added to it. */
export function openGames(path: string, plan: MatchPlan, config: Config, host: Host): OpenJournal<MatchGame> {
  const engines = plan.engines.map((spec) => portable(spec, config.folder));
  const file = openMatchFile(
    path,
    { ...plan, engines },
    {
      advice: "Restore the config, or delete that file to play its games anew",
      // Its own engine may be upgraded, and its own networks never change.
      contents: engineContents(plan.engines.filter(({ command }) => command !== ownCommand())),
    },
  );
  return {
    entries: file.entries,
    append(game) {
      file.append(game);
      if (!isFault(game.reason)) return;
      const loser = game.winner === null ? "both engines" : game[game.winner === "black" ? "white" : "black"];
      host.say(`${game.reason} by ${loser} in game ${game.game} of ${path}: ${game.detail}`);
    },
  };
}

/** Plays the games of a gauntlet that its file lacks. */
export async function playMatch(
  path: string,
  title: string,
  gauntlet: MatchPlan,
  config: Config,
  host: Host,
): Promise<{ summary: MatchSummary; games: MatchGame[] }> {
  const plan: MatchPlan = { ...gauntlet, tournament: "gauntlet" };
  const file = openGames(path, plan, config, host);
  const games = [...file.entries];
  const total = plan.games * (plan.engines.length - 1);
  const summary = await host.withRunner((runner, signal) =>
    runMatch(plan, runner, {
      played: file.entries,
      signal,
      onGame(game, tally) {
        file.append(game);
        games.push(game);
        host.progress(`${title}: ${formatProgress(tally, total)}`);
      },
    }),
  );
  return { summary, games };
}
