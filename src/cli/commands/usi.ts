import { defineCommand } from "../command.ts";
import { oneText } from "../flags/values.ts";
import { runUsiProcess } from "../usi-process.ts";

export default defineCommand({
  command: "usi",
  describe: "Speak USI, as with no arguments, with a choice of build and defaults",
  builder: (parser) =>
    parser.options({
      build: {
        describe: "single: without threads or shared memory; tuning: search parameters are options",
        choices: ["threaded", "single", "tuning"] as const,
        default: "threaded" as const,
      },
      presets: oneText("A file of `name = value` lines that become the defaults of options"),
    }),
  handler: ({ build, presets }) => runUsiProcess(build, presets),
});
