// Commands beyond the protocol, as YaneuraOu has them.
import type { Board } from "../wasm/board.ts";
import { InputError, quote } from "../base/errors.ts";
import { formatGameLine } from "../shogi/game-line.ts";
import { formatMove } from "../shogi/move.ts";
import { createPerftBoard, dividedPerft } from "../wasm/perft.ts";
import { MAX_DEPTH } from "../shogi/score.ts";
import { BENCH_DEPTH, runBench } from "../engine/bench.ts";
import type { Option, OptionSet } from "../engine/option-set.ts";
import { OPTIONS } from "../engine/options.ts";
import type { CommandContext, CommandHandler } from "./command.ts";
import { formatBenchRow, formatBenchTotals, formatDiagram } from "./format.ts";

const PERFT_SLICE_MS = 15;
const BENCH_LIMITS = { depth: "depth", nodes: "nodes", movetime: "moveTime" } as const;

function formatSetting(options: OptionSet, option: Option): string {
  return `Options[${option.name}] = ${options.get(option)}`;
}

async function countLeaves(board: Board, depth: number, { engine, send, isCancelled }: CommandContext): Promise<void> {
  const start = performance.now();
  let sliceEnd = start + PERFT_SLICE_MS;
  let total = depth === 0 ? 1 : 0;
  for (const step of dividedPerft(board, depth)) {
    if (step) {
      send(`${formatMove(step.move)}: ${step.nodes}`);
      total += step.nodes;
    } else if (performance.now() >= sliceEnd) {
      await engine.platform.pause();
      if (isCancelled()) throw new InputError("perft was stopped");
      sliceEnd = performance.now() + PERFT_SLICE_MS;
    }
  }
  const time = performance.now() - start;
  send(`Time (ms): ${Math.round(time)}`);
  send(`Nodes/second: ${Math.round((total * 1000) / Math.max(time, 1))}`);
  send(`Nodes searched: ${total}`);
}

const perft: CommandHandler = async ({ args }, context) => {
  const board = createPerftBoard(context.engine.platform.core);
  try {
    await countLeaves(board.setGame(context.engine.givenPosition), Number(args[1]), context);
  } finally {
    board.dispose();
  }
};

/** `bench [hash] [threads] [limit] [default|current] [depth|nodes|movetime]`. It restores the options and the position. */
const bench: CommandHandler = async ({ args }, { engine, send, isCancelled }) => {
  const [hash = "16", threads = "1", limit = String(BENCH_DEPTH), source = "default"] = args;
  // As in YaneuraOu, a bare limit is a time.
  const type = args[4] ?? (args.length > 2 ? "movetime" : "depth");
  if (!/^[1-9]\d{0,14}$/.test(limit))
    throw new InputError(`bench: the limit ${quote(limit)} is not a positive whole number`);
  if (source !== "default" && source !== "current")
    throw new InputError(`bench: the positions are default or current, not ${quote(source)}`);
  if (!Object.hasOwn(BENCH_LIMITS, type))
    throw new InputError(`bench: the limit is depth, nodes or movetime, not ${quote(type)}`);

  if (type === "depth" && Number(limit) > MAX_DEPTH)
    throw new InputError(`bench: the depth may be at most ${MAX_DEPTH}`);

  const { options } = engine;
  const game = engine.requirePosition().toGameLine();
  const saved = [OPTIONS.hash, OPTIONS.threads].map((option) => [option.name, options.get(option)] as const);
  try {
    options.set(OPTIONS.hash.name, hash);
    options.set(OPTIONS.threads.name, threads);
    const report = await runBench(engine, {
      limits: { [BENCH_LIMITS[type as keyof typeof BENCH_LIMITS]]: Number(limit) },
      ...(source === "current" && { positions: [formatGameLine(game)] }),
      onRow: (row) => send(formatBenchRow(row)),
      isCancelled,
    });
    formatBenchTotals(report).forEach(send);
  } finally {
    for (const [name, value] of saved) options.set(name, value);
    engine.setPosition(game);
  }
};

const evaluate: CommandHandler = async (_command, { engine, send }) => send(`eval = ${await engine.evaluate()}`);

export const EXTRA_COMMANDS: Record<string, CommandHandler> = {
  "go perft": perft,
  bench,
  eval: evaluate,
  e: evaluate,
  d: (_command, { engine, send }) => formatDiagram(engine.requirePosition()).forEach(send),
  getoption: ({ rest }, { engine: { options }, send }) => {
    for (const option of rest === "" ? options.all : [options.require(rest)]) send(formatSetting(options, option));
  },
};

/** `N V`, `N = V` or `N=V`, where N names an option. Anything else is an unknown command. */
export const shortSetOption: CommandHandler = ({ name, rest }, { engine: { options }, send }) => {
  const [optionName = ""] = name.split("=", 1);
  const option = options.find(optionName);
  if (!option) throw new InputError(`unknown command ${quote(name)}`);
  const value = `${name.slice(optionName.length)} ${rest}`.trim();
  if (value !== "") options.set(option.name, value.replace(/^=/, ""));
  send(formatSetting(options, option));
};
