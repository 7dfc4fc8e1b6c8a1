// engine.reviewGame. It is a download of its own, since it holds the readers of every format.
import { InputError } from "../../base/errors.ts";
import { eachRecord, type Game } from "../../records/read-record.ts";
import { analyzeGame } from "../../review/analyze-game.ts";
import { reviewData } from "../../review/report/json.ts";
import type { ReviewEngine } from "../../review/types.ts";
import { formatGameLine } from "../../shogi/game-line.ts";
import { checkCount, checkTime, refuse, toSource } from "./checks.ts";
import { toGameLine } from "./requests.ts";
import type { GameRecord, GameReview, ReviewOptions } from "./types.ts";

async function contentsOf(record: GameRecord): Promise<{ contents: string | Uint8Array; name?: string | undefined }> {
  if (typeof record === "string") return { contents: record };
  if (typeof record !== "object" || record === null || Array.isArray(record) || record instanceof URL)
    refuse("a record", "text, bytes, a file or a position", record);
  if ("arrayBuffer" in record) return { contents: new Uint8Array(await record.arrayBuffer()), name: record.name };
  if ("byteLength" in record) return { contents: toSource("a record", record) };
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
