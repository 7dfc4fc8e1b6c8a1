import { InputError } from "../../base/errors.ts";
import { lockOutput } from "../../node/output.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { GAME_JOB, isFault } from "../../tools/arena/game.ts";
import { openMatchFile } from "../../tools/match/match-file.ts";
import { type MatchGame, type MatchPlan, pairingsOf, runMatch, TOURNAMENTS } from "../../tools/match/match.ts";
import { formatProgress, formatSummary } from "../../tools/match/report.ts";
import type { Tally } from "../../tools/match/tally.ts";
import { defineCommand, print, warn } from "../command.ts";
import { checkEngines, defaultConcurrency, ENGINE_FLAGS } from "../flags/engine.ts";
import { conditionsOf, GAME_FLAGS, openingsOf, RUN_FLAGS, warnOfRepeats } from "../flags/game.ts";
import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { SPRT_FLAGS, sprtOf } from "../flags/sprt.ts";
import { manyTexts, oneOf, oneText, wholeNumber } from "../flags/values.ts";
import { interruptible } from "../interruptible.ts";

const DEFAULT_GAMES = 100;

function reporter(plan: MatchPlan, json: boolean, progress: ProgressLine): (game: MatchGame, tally: Tally) => void {
  return ({ game, black, white, winner, reason, detail }, tally) => {
    if (json) return print(JSON.stringify({ game, black, white, winner, reason, detail, ...tally.headline }));
    if (isFault(reason)) {
      progress.clear();
      const loser = winner === null ? "both engines" : winner === "black" ? white : black;
      print(`Game ${game}: ${reason} by ${loser}: ${detail}`);
    }
    progress.update(formatProgress(tally, plan.games * pairingsOf(plan).length));
  };
}

export default defineCommand({
  command: "$0",
  describe: "Play USI engines against each other",
  builder: (parser) =>
    parser
      .options({
        ...ENGINE_FLAGS,
        name: manyTexts("An engine's name in the results"),
        games: wholeNumber("--games", `Games for each two engines [default: ${DEFAULT_GAMES}; no limit with --sprt]`),
        tournament: { ...oneOf("Who meets whom among three or more", TOURNAMENTS), default: TOURNAMENTS[0] },
        out: oneText("Append each game to this file, and resume from it"),
        ...SPRT_FLAGS,
        ...GAME_FLAGS,
        ...RUN_FLAGS,
        ...QUEUE_OPTION,
      })
      .epilogue("An option or limit applies to all engines, or to the Nth with N: before it: --option 2:Threads=2"),
  async handler(args) {
    const { engine: commands = [], tournament, out, json } = args;
    if (commands.length < 2) throw new InputError("a match needs two engines or more: --engine CMD --engine CMD");
    const sprt = sprtOf(args);
    if (sprt && commands.length > 2) throw new InputError("--sprt compares two engines, not more");
    if (out !== undefined) await lockOutput(out);
    const conditions = conditionsOf(args);
    const openings = openingsOf(args, conditions);
    const engines = (await checkEngines(args, commands, conditions.rules)).map(({ spec }) => spec);
    const games = args.games ?? (sprt ? Infinity : DEFAULT_GAMES);
    const plan: MatchPlan = { engines, tournament, games, openings, conditions, sprt };
    warnOfRepeats(engines, games, openings);

    const file = out === undefined ? undefined : openMatchFile(out, plan);
    if (file?.entries.length) warn(`Resuming after the ${file.entries.length} games in ${out}`);
    const progress = new ProgressLine();
    const report = reporter(plan, json, progress);
    const concurrency = args.concurrency ?? defaultConcurrency(engines);
    const runner = await openRunner(GAME_JOB, { queue: args.queue, concurrency });
    const onGame = (game: MatchGame, tally: Tally): void => {
      file?.append(game);
      report(game, tally);
    };
    const summary = await interruptible(runner, (signal) =>
      runMatch(plan, runner, { played: file?.entries ?? [], onGame, signal }),
    ).finally(() => progress.clear());
    print(...(json ? [JSON.stringify(summary)] : formatSummary(summary)));
  },
});
