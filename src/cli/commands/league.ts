import { InputError } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { lockOutput } from "../../node/output.ts";
import { loadCore } from "../../node/platform.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { GAME_JOB } from "../../tools/arena/game.ts";
import { readConfig } from "../../tools/league/config.ts";
import { leagueFiles } from "../../tools/league/folder.ts";
import { bestOf, generationName } from "../../tools/league/history.ts";
import { runLeague } from "../../tools/league/league.ts";
import type { Host } from "../../tools/league/matches.ts";
import { networkOf, poolOf } from "../../tools/league/players.ts";
import { checkConfig } from "../../tools/league/prepare.ts";
import { Board } from "../../wasm/board.ts";
import { defineCommand, print } from "../command.ts";
import { defaultConcurrency } from "../flags/engine.ts";
import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { toggle, wholeNumber } from "../flags/values.ts";
import { interruptible } from "../interruptible.ts";

export default defineCommand({
  command: "league <config>",
  describe: "Improve a network by play, training and promotion; run it again to continue",
  builder: (parser) =>
    parser
      .positional("config", { describe: "A JSON file: see docs/league.md", type: "string", demandOption: true })
      .options({
        check: toggle("Only check the config, and print it with its defaults"),
        concurrency: wholeNumber("--concurrency", "Games at once, and training threads [default: all cores]", 1, 128),
        ...QUEUE_OPTION,
      }),
  async handler(args) {
    const config = readConfig(args.config);
    const progress = new ProgressLine();
    const concurrency = args.concurrency ?? defaultConcurrency(poolOf(config, [], config.play.limits));
    const host: Host = {
      threads: args.concurrency,
      progress: (line) => progress.update(line),
      say(line) {
        progress.clear();
        print(line);
      },
      async withRunner(work) {
        const runner = await openRunner(GAME_JOB, { queue: args.queue, concurrency });
        const result = await interruptible(runner, (signal) => work(runner, signal));
        if (!process.exitCode) return result;
        host.say("Stopped. The same command continues the league.");
        process.exit();
      },
    };
    const board = new Board(loadCore());
    await checkConfig(config, board, host).catch((error: unknown) => {
      throw error instanceof InputError ? new InputError(at(args.config, error)) : error;
    });
    if (args.check) return print(JSON.stringify(config, undefined, 2));

    await lockOutput(leagueFiles(config.folder).history);
    const best = bestOf(await runLeague(config, board, host).finally(() => progress.clear()));
    const network = networkOf(config, best) ?? "the hand-written evaluation";
    print(`The best is ${generationName(best)}: ${network}`, `Report: ${leagueFiles(config.folder).report}`);
  },
});
