import { availableParallelism } from "node:os";
import { InputError } from "../../base/errors.ts";
import { MATE_RULES } from "../../engine/mate/prover.ts";
import { OPTIONS, POST_SEARCH_LEVELS } from "../../engine/options.ts";
import { loadCore } from "../../node/platform.ts";
import { NOTATIONS } from "../../records/notation.ts";
import { Destination } from "../../tools/kit/destination.ts";
import { findSources, identitiesOf } from "../../tools/kit/record-files.ts";
import { solveAll } from "../../tools/mate/collection.ts";
import { isTypedPosition, readProblems, typedProblem } from "../../tools/mate/problems.ts";
import { isSolvedRecord } from "../../tools/mate/record.ts";
import { WORDS } from "../../tools/mate/words.ts";
import { Board } from "../../wasm/board.ts";
import { defineCommand } from "../command.ts";
import { languageOption } from "../flags/language.ts";
import { pathsOf } from "../flags/records.ts";
import { duration, oneOf, oneText, toggle, wholeNumber } from "../flags/values.ts";

function destinationOf(out: string, overwrite: boolean): Destination {
  const replaces = overwrite ? undefined : { name: "a solution by Tsubame", matches: isSolvedRecord };
  return new Destination("--out", out, { extensions: ["kif", "kifu"], infix: ".solved", replaces });
}

export default defineCommand({
  command: "mate [problems..]",
  describe: "Solve or check mate problems",
  builder: (parser) =>
    parser
      .positional("problems", {
        describe: "An SFEN in quotes, or files and folders of SFEN lines, tables or game records",
        type: "string",
        array: true,
      })
      .options({
        time: {
          ...duration("--time", "Time for each problem: 5000 (milliseconds), 5s, 10m or 1h", { min: 1 }),
          default: "60s",
        },
        nodes: wholeNumber("--nodes", "Nodes for each problem"),
        threads: wholeNumber("--threads", "Problems solved at once; by default one a core", 1, 1024),
        hash: {
          ...wholeNumber("--hash", "Megabytes of memory a thread", OPTIONS.hash.min, OPTIONS.hash.max),
          default: 256,
        },
        level: oneOf("How far to shorten the line; by default until it is proven", POST_SEARCH_LEVELS),
        rules: oneOf("tsume leaves out futile interpositions; by default if the attacker has no king", MATE_RULES),
        defend: toggle("The side to move is in check: find its longest defence"),
        "fill-hand": toggle("Give the defender all remaining pieces"),
        check: toggle("Judge the record's solution, or else the solver's: sound, or each flaw"),
        "check-nodes": wholeNumber("--check-nodes", "With --check, nodes for each other move"),
        notation: { ...oneOf("How to write moves", NOTATIONS), default: "usi" as const },
        ...languageOption(),
        json: toggle("Print one JSON object a line"),
        out: oneText("Write the solution and its variations: a .kif or .kifu file, or a folder"),
        overwrite: toggle("Let --out replace an input, or a file that it did not write"),
      }),
  async handler(args) {
    const { check: checks, out, overwrite } = args;
    const given = pathsOf(args.problems ?? [], args._);
    const destination = out === undefined ? undefined : destinationOf(out, overwrite);
    const board = new Board(loadCore());
    const reading = { fillsHand: args.fillHand, checks, rules: args.rules, defends: args.defend || undefined };
    const paths = given.filter((text) => !isTypedPosition(text));
    const sources = await findSources(paths, (path) => !!destination?.holds(path));
    const typed = given.filter(isTypedPosition).map((text) => typedProblem(text, board, reading));
    const listings = [...typed, ...readProblems(sources, board, reading)];
    const [first] = listings;
    if (!first) throw new InputError(`there is no mate problem in ${paths.join(", ")}`);
    if (listings.length === 1 && first.problem instanceof InputError) throw first.problem;
    if (listings.length > 1 && destination?.extension)
      throw new InputError(`--out ${out} holds one problem: name a folder for these ${listings.length}`);
    await destination?.prepare(identitiesOf(overwrite ? [] : sources));

    const settings = {
      hashMegabytes: args.hash,
      timeLimit: args.time,
      nodeLimit: args.nodes,
      level: args.level,
      checks,
      checkNodes: args.checkNodes,
      withVariations: destination !== undefined,
      notation: args.notation,
    };
    const presentation = { json: args.json, words: WORDS[args.lang], destination };
    const { bad } = await solveAll(listings, settings, args.threads ?? availableParallelism(), presentation);
    if (bad > 0) process.exitCode = 1;
  },
});
