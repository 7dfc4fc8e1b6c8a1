import { InputError } from "../../base/errors.ts";
import { keepYoungHeapsSmall } from "../../node/v8-flags.ts";
import { NOTATIONS } from "../../records/notation.ts";
import { OUTPUT_FORMATS } from "../../records/write/encode.ts";
import { DEFAULT_MOVE_TIME } from "../../review/analyze-game.ts";
import { MAX_DEPTH } from "../../shogi/score.ts";
import { findSources } from "../../tools/kit/record-files.ts";
import { Outputs } from "../../tools/analyze/outputs.ts";
import { runBatch, warn } from "../../tools/analyze/run-batch.ts";
import { engineThrough, POSITION_JOB, searchByUsi, USI_POSITION_JOB } from "../../tools/analyze/searcher.ts";
import { localRunner } from "../../tools/kit/local-runner.ts";
import { defineCommand } from "../command.ts";
import { checkOtherEngine, defaultConcurrency, OTHER_ENGINE_FLAGS } from "../flags/engine.ts";
import { languageOption } from "../flags/language.ts";
import { pathsOf, RECORD_FILES } from "../flags/records.ts";
import { EVAL_OPTIONS, evaluationOf } from "../flags/search.ts";
import { duration, manyTexts, oneOf, oneText, toggle, wholeNumber } from "../flags/values.ts";

export default defineCommand({
  command: "analyze [files..]",
  describe: "Review game records: score each move and mark the mistakes",
  builder: (parser) =>
    parser.positional("files", RECORD_FILES).options({
      movetime: duration("--movetime", `Time a position: 500, 1s or 2m; ${DEFAULT_MOVE_TIME}ms if no limit is given`, {
        min: 1,
      }),
      nodes: wholeNumber("--nodes", "Nodes a position"),
      depth: wholeNumber("--depth", "Depth in plies", 1, MAX_DEPTH),
      multipv: { ...wholeNumber("--multipv", "Lines a position", 1, 600), default: 1 },
      threads: wholeNumber("--threads", "Positions searched at once; by default one a core", 1, 1024),
      hash: { ...wholeNumber("--hash", "Megabytes of hash table a thread", 1, 2048), default: 16 },
      ...EVAL_OPTIONS,
      ...OTHER_ENGINE_FLAGS,
      engine: { ...OTHER_ENGINE_FLAGS.engine, conflicts: Object.keys(EVAL_OPTIONS) },
      option: { ...manyTexts("An option of that engine, as NAME=VALUE"), implies: "engine" },
      notation: { ...oneOf("How the table and the page write moves", NOTATIONS), default: "japanese" as const },
      ...languageOption(),
      json: toggle("Print one line of JSON a game instead of the table"),
      out: oneText("Write the annotated record: a .kif, .kifu or .csa file, or a folder"),
      "out-format": oneOf("For an --out folder; by default csa for CSA records, otherwise kifu", OUTPUT_FORMATS),
      html: oneText("Write a page with the graph and the turning points: an .html file, or a folder"),
      overwrite: toggle("Let --out and --html replace an input, or a file that is no analysis"),
    }),
  async handler(args) {
    keepYoungHeapsSmall();
    const paths = pathsOf(args.files ?? [], args._);
    const outputs = new Outputs(args);
    const evaluation = evaluationOf(args);
    const other = args.engine === undefined ? undefined : await checkOtherEngine(args.engine, args);
    const hasLines = other?.profile.options.some(({ name }) => /^(USI_)?MultiPV$/i.test(name)) ?? true;
    if (args.multipv > 1 && !hasLines) warn(`warning: ${other!.spec.name} has no MultiPV option, so it gives one line`);
    const threads = args.threads ?? defaultConcurrency(other ? [other.spec] : []);
    const [runner, otherRunner] = [localRunner(POSITION_JOB, threads), localRunner(USI_POSITION_JOB, threads)];
    const engine = engineThrough(runner, { ...evaluation, hashMegabytes: args.hash });
    if (other) engine.search = searchByUsi(otherRunner, other.spec, args.hash);
    try {
      const sources = await findSources(paths, (path) => outputs.holds(path));
      await outputs.prepare(sources);
      const { analyzed, failed } = await runBatch({
        sources,
        engine,
        limits: { moveTime: args.movetime, nodes: args.nodes, depth: args.depth, multiPv: args.multipv },
        threads,
        onGame: (entry, analysis) => outputs.add(entry, other ? { engine: other.spec.name, ...analysis } : analysis),
      });
      if (analyzed + failed === 0) throw new InputError(`there is no game record in ${paths.join(", ")}`);
      if (failed > 0 && analyzed + failed > 1) warn(`${analyzed} analysed, ${failed} failed`);
      if (failed > 0) process.exitCode = 1;
    } finally {
      await Promise.all([runner.close(), otherRunner.close()]);
    }
  },
});
