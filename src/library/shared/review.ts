// engine.reviewGame and reportOnPlayer. They are a download of their own, since they need the readers of every format.
import { InputError } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import { eachRecord, type Game } from "../../records/read-record.ts";
import { analyzeGame } from "../../review/analyze-game.ts";
import { REPORT_NODES, reportOn } from "../../review/player/report.ts";
import { GamePile } from "../../review/player/selection.ts";
import { type Findings, FINDINGS_VERSION, type Shelf, studyGames } from "../../review/player/study.ts";
import { reviewData } from "../../review/report/json.ts";
import type { ReviewEngine } from "../../review/types.ts";
import { formatGameLine } from "../../shogi/game-line.ts";
import { checkCount, checkTime, refuse, toSource } from "./checks.ts";
import { toGameLine } from "./requests.ts";
import type { GameRecord, GameReview, Report, ReportCache, ReportOptions, ReviewOptions } from "./types.ts";

async function contentsOf(record: GameRecord): Promise<{ contents: string | Uint8Array; name?: string | undefined }> {
  if (typeof record === "string") return { contents: record };
  if (typeof record !== "object" || record === null || Array.isArray(record) || record instanceof URL)
    refuse("a record", "text, bytes, a file or a position", record);
  if ("arrayBuffer" in record) return { contents: new Uint8Array(await record.arrayBuffer()), name: record.name };
  if ("byteLength" in record) return { contents: toSource("a record", record) };
  if ("header" in record) return { contents: JSON.stringify(record) };
  return { contents: formatGameLine(toGameLine(record)) };
}

function gameAt(contents: string | Uint8Array, name: string | undefined, number: number): Game {
  let count = 0;
  for (const game of eachRecord(contents, name)) {
    if (++count < number) continue;
    if (game instanceof InputError) throw game;
    return game;
  }
  throw new InputError(`there is no game ${number}: the record has ${count}`);
}

export async function reviewGame(
  engine: ReviewEngine,
  record: GameRecord,
  options: ReviewOptions,
): Promise<GameReview> {
  const { signal, onProgress } = options;
  const limits = {
    moveTime: checkTime("moveTime", options.moveTime),
    nodes: checkCount("nodes", options.nodes),
    depth: checkCount("depth", options.depth),
    multiPv: checkCount("multiPv", options.multiPv),
  };
  const number = checkCount("game", options.game) ?? 1;
  const { contents, name } = await contentsOf(record);
  const game = gameAt(contents, name, number);
  const total = game.line.moves.length + 1;
  const analysis = await analyzeGame(game.line, engine.search, {
    ...limits,
    signal,
    solveMate: engine.solveMate,
    onPosition: (position, move) => onProgress?.({ done: (move?.number ?? 0) + 1, total, position, move }),
  });
  // Through JSON, so that it is just what the command prints.
  return JSON.parse(JSON.stringify(reviewData(name ?? "-", number, game, analysis) satisfies GameReview)) as GameReview;
}

/** A record without a file's name is called by its place in the list. */
async function readPile(records: Iterable<GameRecord>): Promise<{ pile: GamePile; unreadable: string[] }> {
  if (typeof records !== "object" || typeof records?.[Symbol.iterator] !== "function" || ArrayBuffer.isView(records))
    refuse("records", "a list of records", records);
  const pile = new GamePile();
  const unreadable: string[] = [];
  for (const [index, record] of [...records].entries()) {
    const { contents, name = `record ${index + 1}` } = await contentsOf(record);
    let number = 0;
    for (const game of eachRecord(contents, name)) {
      number++;
      if (game instanceof InputError) unreadable.push(game.message);
      else pile.add(number > 1 ? `${name}, game ${number}` : name, game);
    }
  }
  if (pile.size === 0) throw new InputError(unreadable[0] ?? "there is no game in the records");
  return { pile, unreadable };
}

function shelfOn(cache: ReportCache | undefined, nodes: number): Shelf {
  if (cache !== undefined && (typeof cache?.get !== "function" || typeof cache.set !== "function"))
    refuse("cache", "an object with get and set, such as a Map", cache);
  const keyOf = (line: string): string => [FINDINGS_VERSION, VERSION, nodes, line].join(" ");
  return {
    async read(line) {
      const json = await cache?.get(keyOf(line));
      return json ? (JSON.parse(json) as Findings) : undefined;
    },
    write: (line, findings) => cache?.set(keyOf(line), JSON.stringify(findings)),
  };
}

export async function reportOnPlayer(
  engine: ReviewEngine,
  records: Iterable<GameRecord>,
  { player: name, problems = false, cache, signal, onProgress, ...options }: ReportOptions,
): Promise<Report> {
  if (name !== undefined && typeof name !== "string") refuse("player", "a string", name);
  if (typeof problems !== "boolean") refuse("problems", "true or false", problems);
  const nodes = checkCount("nodes", options.nodes) ?? REPORT_NODES;
  const shelf = shelfOn(cache, nodes);
  const { pile, unreadable } = await readPile(records);
  const { player, games } = pile.select(name);
  const studied = await studyGames(games, {
    shelf,
    engine,
    problemEngine: problems ? engine : undefined,
    nodes,
    threads: 1,
    signal,
    onProgress: (done) => onProgress?.({ done, total: games.length }),
  });
  const report = {
    ...reportOn(player, studied),
    leftOut: { others: pile.size - games.length, repeats: pile.repeats, unreadable },
    ...(problems && {
      problems: studied.flatMap(({ source, problems }) => problems.map((each) => ({ ...each, source }))),
    }),
  };
  return JSON.parse(JSON.stringify(report satisfies Report)) as Report;
}
