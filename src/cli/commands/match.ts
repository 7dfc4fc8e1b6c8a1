import { defineCommand } from "../command.ts";
import play from "../lab/match-play.ts";

export default defineCommand({
  command: "match",
  describe: "Play USI engines against each other, and measure the difference",
  builder: (parser) => parser.command(play),
  handler: () => undefined,
});
