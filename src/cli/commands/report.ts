import { availableParallelism } from "node:os";
import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";
import { fingerprintOf } from "../../node/evaluation.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { print, warn } from "../../node/terminal.ts";
import { keepYoungHeapsSmall } from "../../node/v8-flags.ts";
import { NOTATIONS } from "../../records/notation.ts";
import { CONFIRMING_FACTOR } from "../../review/player/problems.ts";
import { REPORT_NODES, reportOn } from "../../review/player/report.ts";
import { formatSummary } from "../../review/player/sections.ts";
import { GamePile } from "../../review/player/selection.ts";
import { studyGames } from "../../review/player/study.ts";
import { WORDS } from "../../review/words/words.ts";
import { engineThrough, POSITION_JOB } from "../../tools/analyze/searcher.ts";
import { localRunner } from "../../tools/kit/local-runner.ts";
import { entriesOf, findSources, titleOf } from "../../tools/kit/record-files.ts";
import { prepareFiles, writePage, writeProblems } from "../../tools/report/outputs.ts";
import { defaultShelfFolder, FolderShelf } from "../../tools/report/shelf.ts";
import { defineCommand } from "../command.ts";
import { languageOption } from "../flags/language.ts";
import { pathsOf, RECORD_FILES } from "../flags/records.ts";
import { EVAL_OPTIONS, evaluationOf } from "../flags/search.ts";
import { oneOf, oneText, toggle, wholeNumber } from "../flags/values.ts";

/** Each search clears the table, so it is no larger than a problem's search needs. */
function hashFor(nodes: number): number {
  return Math.min(256, Math.ceil((nodes * CONFIRMING_FACTOR * 8) / 2 ** 20));
}

async function readPile(paths: string[]): Promise<{ pile: GamePile; unreadable: string[] }> {
  const pile = new GamePile();
  const unreadable: string[] = [];
  for (const source of await findSources(paths, () => false)) {
    for (const entry of entriesOf(source)) {
      if (entry instanceof InputError) {
        unreadable.push(entry.message);
        warn(`tsubame: skipped ${printable(entry.message)}`);
      } else pile.add(titleOf(entry), entry.game);
    }
  }
  if (pile.size === 0) throw new InputError(`there is no game record in ${paths.join(", ")}`);
  return { pile, unreadable };
}

export default defineCommand({
  command: "report [files..]",
  describe: "Report on a player's games: results, accuracy, weaknesses and problems to practise",
  builder: (parser) =>
    parser.positional("files", RECORD_FILES).options({
      player: oneText("Whom to report on; by default the commonest name"),
      html: oneText("Write a page with plots and diagrams"),
      json: toggle("Print JSON instead of the summary"),
      problems: oneText("Write the player's mistakes and missed mates to this folder, as KIF"),
      ...languageOption(),
      notation: { ...oneOf("How moves are written", NOTATIONS), default: "japanese" as const },
      nodes: { ...wholeNumber("--nodes", "Nodes a position", 1, 1e9), default: REPORT_NODES },
      threads: wholeNumber("--threads", "Positions searched at once; by default one a core", 1, 1024),
      ...EVAL_OPTIONS,
      cache: oneText("The folder that keeps the analyses; by default in the user's cache folder"),
      overwrite: toggle("Let --html and --problems replace files that Tsubame did not write"),
    }),
  async handler(args) {
    keepYoungHeapsSmall();
    const { nodes, html, problems: folder } = args;
    const words = WORDS[args.lang];
    const style = { words, notation: args.notation };
    const evaluation = evaluationOf(args);
    const { pile, unreadable } = await readPile(pathsOf(args.files ?? [], args._));
    const { player, games } = pile.select(args.player);
    if (args.player === undefined) warn(printable(words.commonestName(player, games.length)));
    await prepareFiles(args);

    const shelf = new FolderShelf(args.cache || defaultShelfFolder(), [VERSION, nodes, fingerprintOf(evaluation)]);
    const runner = localRunner(POSITION_JOB, args.threads ?? availableParallelism());
    const settings = { ...evaluation, hashMegabytes: hashFor(nodes) };
    const progress = new ProgressLine();
    const studied = await studyGames(games, {
      shelf,
      engine: engineThrough(runner, settings),
      problemEngine: folder ? engineThrough(runner, settings, "MinLength") : undefined,
      nodes,
      threads: runner.concurrency,
      onProgress: (done) => progress.update(words.analysing(done, games.length)),
    }).finally(() => (progress.clear(), runner.close()));

    const report = reportOn(player, studied);
    const leftOut = { others: pile.size - games.length, repeats: pile.repeats, unreadable };
    if (html) writePage(html, report, style);
    const problems = folder && {
      kept: writeProblems(folder, studied, style, args.overwrite),
      dropped: studied.reduce((sum, { dropped }) => sum + dropped, 0),
    };
    if (args.json) return print(JSON.stringify({ ...report, leftOut, problems }));
    const notes = [
      leftOut.others + leftOut.repeats > 0 && words.leftOut(leftOut.others, leftOut.repeats),
      html && words.wrote(printable(html)),
      problems && words.wroteProblems(problems.kept, problems.dropped, printable(folder)),
    ];
    print(formatSummary(report, style).trimEnd(), ...notes.filter((note) => typeof note === "string"));
  },
});
