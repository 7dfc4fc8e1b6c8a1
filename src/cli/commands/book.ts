import { convert, fromGames, merge, solve } from "../book/build.ts";
import { dig, next } from "../book/grow.ts";
import { probe, stats } from "../book/inspect.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  command: "book",
  describe: "Convert, inspect, solve and grow opening books",
  builder: (parser) =>
    parser
      .command(convert)
      .command(merge)
      .command(stats)
      .command(probe)
      .command(fromGames)
      .command(solve)
      .command(next)
      .command(dig)
      .demandCommand(1, "name a book command"),
  handler: () => undefined,
});
