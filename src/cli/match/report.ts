import { poolResults } from "../../tools/match/pool-results.ts";
import { formatSummary } from "../../tools/match/report.ts";
import { defineCommand, print, warn } from "../command.ts";
import { RUN_FLAGS } from "../flags/game.ts";
import { SPRT_FLAGS, sprtOf } from "../flags/sprt.ts";

export default defineCommand({
  command: "report <files..>",
  describe: "Show the pooled results of match files",
  builder: (parser) =>
    parser
      .positional("files", { describe: "Files written by --out", type: "string", array: true, demandOption: true })
      .options({ ...SPRT_FLAGS, json: RUN_FLAGS.json }),
  handler(args) {
    const results = poolResults(args.files, sprtOf(args));
    if (args.json) return print(JSON.stringify(results));
    for (const warning of results.warnings) warn(`Warning: ${warning}`);
    print(...formatSummary(results));
    if (results.duplicates > 0) print(`Left out: ${results.duplicates} games that repeat those of an earlier file`);
  },
});
