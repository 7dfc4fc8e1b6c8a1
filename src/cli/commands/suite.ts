import { ProgressLine } from "../../node/progress-line.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import { localRunner } from "../../tools/kit/local-runner.ts";
import { runJobsUntil } from "../../tools/kit/run-jobs-until.ts";
import { type Problem, PROBLEM_JOB, type ProblemJob, readProblems } from "../../tools/suite/suite.ts";
import { defineCommand, print } from "../command.ts";
import { checkOneEngine, defaultConcurrency, ENGINE_FLAGS } from "../flags/engine.ts";
import { RUN_FLAGS } from "../flags/game.ts";
import { manyTexts, toggle, wholeNumber } from "../flags/values.ts";
import { interruptible } from "../interruptible.ts";

const DEFAULT_MOVETIME = "1s";

export default defineCommand({
  command: "suite <file>",
  describe: "Measure an engine's solve rate on best-move problems",
  builder: (parser) =>
    parser
      .positional("file", { describe: "Lines of `POSITION moves ANSWER`", type: "string", demandOption: true })
      .options({
        engine: manyTexts("An engine's command line [default: Tsubame]"),
        option: ENGINE_FLAGS.option,
        nodes: ENGINE_FLAGS.nodes,
        depth: ENGINE_FLAGS.depth,
        movetime: manyTexts(`Time for each problem: 100, 100ms or 0.1s [default: ${DEFAULT_MOVETIME}]`),
        byoyomi: manyTexts("The same, for an engine that has no `go movetime`"),
        count: wholeNumber("--count", "Try only the first so many problems"),
        verbose: toggle("List the problems that were missed"),
        ...RUN_FLAGS,
      }),
  async handler(args) {
    const problems = readProblems(args.file).slice(0, args.count);
    const movetime = args.movetime ?? ((args.nodes ?? args.depth ?? args.byoyomi) ? [] : [DEFAULT_MOVETIME]);
    const { spec: engine } = await checkOneEngine({ ...args, movetime }, [], DEFAULT_RULES);
    const jobs = new Map<ProblemJob, Problem>(
      problems.map((each) => [{ engine, position: each.position, timeout: args.timeout }, each]),
    );
    const runner = localRunner(PROBLEM_JOB, args.concurrency ?? defaultConcurrency([engine]));
    const progress = new ProgressLine();
    const totals = { problems: 0, solved: 0, faults: 0 };
    const describe = (): string =>
      `Solved ${totals.solved} of ${totals.problems} (${((100 * totals.solved) / (totals.problems || 1)).toFixed(1)}%)`;

    await interruptible(runner, (signal) =>
      runJobsUntil(signal, runner, jobs.keys(), (attempt, job) => {
        const { line, answers } = jobs.get(job)!;
        const solved = attempt.move !== null && answers.includes(attempt.move);
        totals.problems++;
        totals.solved += Number(solved);
        totals.faults += Number(attempt.move === null);
        if (args.json) return print(JSON.stringify({ line, solved, answers, ...attempt }));
        if (attempt.move === null || (args.verbose && !solved)) {
          progress.clear();
          print(
            `Line ${line}: ${attempt.move === null ? attempt.fault : `${attempt.move}, not ${answers.join(" or ")}`}`,
          );
        }
        progress.update(`${totals.problems}/${problems.length}  ${describe()}`);
      }),
    ).finally(() => progress.clear());
    print(args.json ? JSON.stringify({ ...totals, rate: totals.solved / (totals.problems || 1) }) : describe());
  },
});
