// The engine as its caller sees it. All work happens in a worker.
import type { SearchFunction } from "../../review/types.ts";
import { Channel, type Connection } from "./channel.ts";
import { checkFields, checkFunction, refuse, toNetworkSource, toSource } from "./checks.ts";
import type { Start } from "./messages.ts";
import type { Engine, MessageListener } from "./types.ts";

const SEARCH_FIELDS = [
  "position",
  "depth",
  "nodes",
  "moveTime",
  "clock",
  "multiPv",
  "searchMoves",
  "options",
  "notation",
];
const SOLVER_FIELDS = ["position", "moveTime", "nodes", "rules", "level", "notation"];
const REVIEW_FIELDS = ["moveTime", "nodes", "depth", "multiPv", "game", "onProgress"];
const REPORT_FIELDS = ["player", "nodes", "problems", "cache", "onProgress"];

function checkRequest(method: string, request: { signal?: AbortSignal | undefined }, fields: string[]): void {
  checkFields(`the argument of ${method}`, request, [...fields, "signal"]);
  const { signal } = request;
  if (signal !== undefined && typeof signal?.aborted !== "boolean") refuse("signal", "an AbortSignal", signal);
}

/** Resolves once the worker is ready to search. If it cannot be, the worker is ended. */
export async function startEngine(
  connection: Connection,
  start: Start,
  onNotice?: MessageListener,
  onDeath?: () => void,
): Promise<Engine> {
  const channel = new Channel(connection, onNotice);
  try {
    await channel.call("start", start);
  } catch (error) {
    channel.terminate();
    throw error;
  }

  channel.onDeath = onDeath;

  const examine: SearchFunction = ({ signal, ...request }) => channel.call("examine", request, { signal });
  const engine: Engine = {
    build: start.build,
    postMessage(line) {
      if (typeof line !== "string") refuse("a USI command", "a string", line);
      for (const part of line.split(/[\r\n]+/)) channel.sendLine(part);
    },
    addMessageListener(listener) {
      checkFunction("a listener", listener ?? null);
      channel.listeners.add(listener);
    },
    removeMessageListener: (listener) => void channel.listeners.delete(listener),
    terminate: () => channel.terminate(),

    async search(request = {}) {
      checkRequest("search", request, [...SEARCH_FIELDS, "onProgress"]);
      const { signal, onProgress, ...argument } = request;
      checkFunction("onProgress", onProgress);
      return channel.call("search", argument, { signal, onProgress });
    },
    async solveMate(request) {
      checkRequest("solveMate", request, [...SOLVER_FIELDS, "defends", "check", "onProgress"]);
      const { signal, onProgress, ...argument } = request;
      checkFunction("onProgress", onProgress);
      return channel.call("solveMate", argument, { signal, onProgress });
    },
    async checkMateMove(request) {
      checkRequest("checkMateMove", request, [...SOLVER_FIELDS, "move"]);
      const { signal, ...argument } = request;
      return channel.call("checkMateMove", argument, { signal });
    },
    async perft(request) {
      checkRequest("perft", request, ["position", "depth"]);
      const { signal, ...argument } = request;
      return channel.call("perft", argument, { signal });
    },
    evaluate: (position) => channel.call("evaluate", position),
    legalMoves: (position) => channel.call("legalMoves", position),
    status: (position) => channel.call("status", position),
    async nameMoves(request) {
      checkFields("the argument of nameMoves", request, ["position", "moves", "notation"]);
      return channel.call("nameMoves", request);
    },
    async reviewGame(record, options = {}) {
      checkRequest("reviewGame", options, REVIEW_FIELDS);
      checkFunction("onProgress", options.onProgress);
      const { reviewGame } = await import("./review.ts");
      return reviewGame({ search: examine, solveMate: engine.solveMate }, record, options);
    },
    async reportOnPlayer(records, options = {}) {
      checkRequest("reportOnPlayer", options, REPORT_FIELDS);
      checkFunction("onProgress", options.onProgress);
      const { reportOnPlayer } = await import("./review.ts");
      return reportOnPlayer({ search: examine, solveMate: engine.solveMate }, records, options);
    },
    bookMoves: (position) => channel.call("bookMoves", position),

    setOptions: (options) => channel.call("configure", { options: options ?? null }),
    loadNetwork: async (source) => channel.call("configure", { network: toNetworkSource("a network", source) }),
    networkInfo: () => channel.call("networkInfo", undefined),
    loadBook: async (source) => channel.call("configure", { book: toSource("a book", source) }),
    newGame: () => channel.call("newGame", undefined),
  };
  return engine;
}
