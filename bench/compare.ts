// Tsubame beside a peer, in one run: see docs/lab.md.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import yargs from "yargs";
import { InputError, quote } from "../src/base/errors.ts";
import { print } from "../src/cli/command.ts";
import { defaultConcurrency } from "../src/cli/flags/engine.ts";
import { manyTexts, oneText, wholeNumber } from "../src/cli/flags/values.ts";
import { interruptible } from "../src/cli/interruptible.ts";
import { packagePath } from "../src/node/paths.ts";
import { readNetworkFile } from "../src/node/platform.ts";
import { ProgressLine } from "../src/node/progress-line.ts";
import type { GameLine } from "../src/shogi/game-line.ts";
import { EngineFailure } from "../src/tools/arena/engine-process.ts";
import { GAME_JOB, MATCH_RULES } from "../src/tools/arena/game.ts";
import { readOpenings, shuffleOpenings } from "../src/tools/arena/openings.ts";
import { ownCommand } from "../src/tools/arena/own-engine.ts";
import { inspectEngine } from "../src/tools/arena/usi-engine.ts";
import { localRunner } from "../src/tools/kit/local-runner.ts";
import { openMatchFile } from "../src/tools/match/match-file.ts";
import { type MatchGame, runMatch } from "../src/tools/match/match.ts";
import { formatCounts, formatProgress, formatStanding } from "../src/tools/match/report.ts";
import type { Tally } from "../src/tools/match/tally.ts";
import { MATCH_ROWS } from "./compare/match-rows.ts";
import { SPEED_ROWS, type SpeedRow } from "./compare/speed-rows.ts";
import type { Side } from "./compare/subject.ts";

const GROUPS: Record<string, string[]> = { speed: Object.keys(SPEED_ROWS), matches: Object.keys(MATCH_ROWS) };
const ALL_ROWS = Object.values(GROUPS).flat();

const args = yargs(process.argv.slice(2))
  .scriptName("node dist/dev/compare.js")
  .options({
    peer: { ...oneText("The peer's command line"), demandOption: true },
    eval: oneText("The peer's network, for Tsubame to load; without it Tsubame uses its default"),
    "fv-scale": { ...wholeNumber("--fv-scale", "For the peer's network"), default: 24 },
    hash: { ...wholeNumber("--hash", "Megabytes on each side"), default: 64 },
    rows: { ...manyTexts(`Any of: speed, matches, ${ALL_ROWS.join(", ")}`), default: "speed,matches" },
    movetime: { ...wholeNumber("--movetime", "Milliseconds for each bench position"), default: 1000 },
    openings: oneText("For the matches"),
    games: manyTexts("N for every match, or ROW=N for one"),
    "win-score": wholeNumber("--win-score", "Adjudicate when both engines see this score for three moves each"),
    concurrency: wholeNumber("--concurrency", "Games at once [default: as many as the cores allow]"),
    out: { ...oneText("The folder for the matches' games, from which they resume"), default: "compare-results" },
    json: { describe: "Print each row as JSON", type: "boolean", default: false },
  })
  .strict()
  .version(false)
  .wrap(110)
  .parseSync();

function chosenRows(): string[] {
  const rows = args.rows.flatMap((list) => list.split(",")).flatMap((name) => GROUPS[name] ?? [name]);
  const unknown = rows.find((row) => !ALL_ROWS.includes(row));
  if (unknown !== undefined) throw new InputError(`there is no row ${quote(unknown)}: see --help`);
  return [...new Set(rows)];
}

/** By row, with the count for all rows under the empty name. */
function gameCounts(): Map<string, number> {
  const entries = (args.games ?? []).map((text) => {
    const [, row = "", count] = /^(?:(.*)=)?(.*)$/s.exec(text)!;
    if (row !== "" && !(row in MATCH_ROWS)) throw new InputError(`--games: there is no match ${quote(row)}`);
    return [row, wholeNumber("--games", "").coerce(count)] as const;
  });
  return new Map(entries);
}

async function describeSides(): Promise<[Side, Side]> {
  const hash = { USI_Hash: String(args.hash) };
  const scale = { FV_SCALE: String(args.fvScale) };
  // The name changes with the build, so that no match is resumed with another one.
  const wasm = readFileSync(packagePath("dist", "tsubame.wasm"));
  const name = `Tsubame ${createHash("sha256").update(wasm).digest("hex").slice(0, 8)}`;
  const options = { ...hash, ...(args.eval !== undefined && { EvalDir: args.eval, ...scale }) };
  const tsubame = { name, command: ownCommand(), options };
  const { notices } = await inspectEngine(tsubame, MATCH_RULES);
  const { id, options: declared } = await inspectEngine({ command: args.peer, options: hash }, MATCH_RULES);
  const hasScale = declared.some((option) => option.name === "FV_SCALE");
  process.stderr.write(`${[`${name} against ${id}`, ...notices.map(({ message }) => message)].join("\n")}\n`);
  return [tsubame, { name: id, command: args.peer, options: { ...hash, ...(hasScale && scale) } }];
}

function printSpeed(row: string, { measure, tsubame, peer }: SpeedRow): void {
  if (args.json) return print(JSON.stringify({ row, measure, tsubame, peer, ratio: tsubame / peer }));
  const figure = (value: number): string => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0).padStart(6);
  print(`${measure.padEnd(40)} Tsubame ${figure(tsubame)}   peer ${figure(peer)}   ratio ${figure(tsubame / peer)}`);
}

async function playRow(row: string, sides: [Side, Side], openings: GameLine[], count?: number): Promise<void> {
  const { title, timeMargin, games: defaultCount } = MATCH_ROWS[row]!;
  const engines = MATCH_ROWS[row]!.engines(...sides);
  const adjudication = args.winScore === undefined ? {} : { win: { score: args.winScore, moves: 3 } };
  const conditions = { rules: MATCH_RULES, adjudication, timeMargin };
  const plan = { engines, games: count ?? defaultCount, openings, conditions };
  mkdirSync(args.out, { recursive: true });
  const file = openMatchFile(join(args.out, `${row}.jsonl`), plan);
  const runner = localRunner(GAME_JOB, args.concurrency ?? defaultConcurrency(engines));
  const progress = new ProgressLine();
  const onGame = (game: MatchGame, tally: Tally): void => {
    file.append(game);
    progress.update(`${title}: ${formatProgress(tally, plan.games)}`);
  };
  const summary = await interruptible(runner, (signal) =>
    runMatch(plan, runner, { played: file.entries, onGame, signal }),
  );
  progress.clear();
  if (args.json) return print(JSON.stringify({ row, measure: title, ...summary }));
  const faults = summary.engines.map((engine) => formatCounts(engine.faults)).join("; the opponent's: ");
  print(`${title.padEnd(40)} ${formatStanding(summary)}  faults: ${faults}`);
}

async function compare(): Promise<void> {
  const rows = chosenRows();
  const counts = gameCounts();
  if (args.openings === undefined && rows.some((row) => row in MATCH_ROWS))
    throw new InputError("the matches need --openings FILE; --rows speed leaves them out");
  const openings = args.openings === undefined ? [] : shuffleOpenings(readOpenings(args.openings, MATCH_RULES), 1);
  const networkMegabytes = args.eval === undefined ? 0 : readNetworkFile(args.eval).bytes.length / 2 ** 20;
  const sides = await describeSides();
  for (const row of rows) {
    if (process.exitCode) return;
    const measure = SPEED_ROWS[row];
    if (!measure) await playRow(row, sides, openings, counts.get(row) ?? counts.get(""));
    else
      for (const result of await measure({ sides, movetime: args.movetime, networkMegabytes })) printSpeed(row, result);
  }
}

await compare().catch((error: unknown) => {
  if (!(error instanceof InputError || error instanceof EngineFailure)) throw error;
  process.stderr.write(`compare: ${error.message}\n`);
  process.exitCode = 1;
});
