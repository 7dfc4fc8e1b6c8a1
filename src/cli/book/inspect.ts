import { bookStats, type BookStats, probeFile, type ProbeReport } from "../../tools/book/inspect.ts";
import { defineCommand } from "../command.ts";
import { oneText, toggle } from "../flags/values.ts";
import { INPUT, runTool, SKIP_OPTION } from "./context.ts";

const JSON_OPTION = { json: toggle("Print one JSON object") } as const;

function formatStats(stats: BookStats): string[] {
  const range = (ends: [number, number] | null): string => ends?.join(" to ") ?? "none";
  const rows = {
    Format: `.${stats.format}`,
    "On the fly": stats.onTheFly ? "yes, by a sample" : "no: run `tsubame book convert`",
    Positions: stats.positions,
    "  that can reach a cycle": stats.positionsReachingCycles,
    Moves: stats.moves,
    "  that leave the book": stats.leaves,
    "Unlisted transpositions": stats.unlistedTranspositions,
    "Total count": stats.totalCount,
    Plies: range(stats.plies),
    Values: range(stats.values),
    Depths: range(stats.depths),
    Warnings: stats.warnings,
  };
  return Object.entries(rows).map(([name, value]) => name.padEnd(26) + value);
}

function formatProbe({ sfen, flipped, moves }: ProbeReport): string[] {
  if (moves.length === 0) return [`sfen ${sfen}`, "not in the book"];
  const rows = moves.map(({ move, reply, value, depth, count, share }) => [
    move,
    reply ?? "none",
    value,
    depth,
    count,
    `${(share * 100).toFixed(2)}%`,
  ]);
  const table = [["move", "reply", "value", "depth", "count", "share"], ...rows].map((cells) =>
    cells.map((cell, column) => (column < 2 ? String(cell).padEnd(6) : String(cell).padStart(8))).join(" "),
  );
  return [`sfen ${sfen}${flipped ? " (found flipped)" : ""}`, ...table];
}

export const stats = defineCommand({
  command: "stats <book>",
  describe: "Check a book, and count what it holds",
  builder: (parser) => parser.positional("book", INPUT).options({ ...JSON_OPTION, ...SKIP_OPTION }),
  handler: ({ book, json, skipBadLines }) =>
    runTool((context) => (json ? JSON.stringify : formatStats)(bookStats(book, context)), { skipBadLines }),
});

export const probe = defineCommand({
  command: "probe <book> [position..]",
  describe: "Show a book's moves for a position",
  builder: (parser) =>
    parser
      .positional("book", INPUT)
      .positional("position", { describe: "An SFEN or startpos, with optional moves", type: "string", array: true })
      .options({ sfen: { ...oneText("The position, in quotes"), default: "startpos" }, ...JSON_OPTION }),
  handler({ book, position = [], sfen, json }) {
    // The parser takes the lone hyphen of an SFEN without quotes for a missing value, and drops it.
    const text = position.join(" ").replace(/( [bw])(?=( \d+)?( moves.*)?$)/, "$1 -") || sfen;
    return runTool(async (context) => (json ? JSON.stringify : formatProbe)(await probeFile(book, text, context)));
  },
});
