import { defineCommand } from "../command.ts";
import exportGames from "../match/export.ts";
import play from "../match/play.ts";
import report from "../match/report.ts";

export default defineCommand({
  command: "match",
  describe: "Play USI engines against each other, and measure the difference",
  builder: (parser) => parser.command(play).command(report).command(exportGames),
  handler: () => undefined,
});
