import { defineCommand } from "../command.ts";
import { runUsiProcess } from "../usi-process.ts";

export default defineCommand({
  command: "usi",
  describe: "Speak USI, as with no arguments, with a choice of build",
  builder: (parser) =>
    parser.option("build", {
      describe: "single: without threads or shared memory; tuning: search parameters are options",
      choices: ["threaded", "single", "tuning"] as const,
      default: "threaded" as const,
    }),
  handler: ({ build }) => runUsiProcess(build),
});
