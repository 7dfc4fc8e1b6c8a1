import { messageOf, quote } from "../base/errors.ts";
import { formatMove } from "../shogi/move.ts";
import type { Engine } from "../engine/engine.ts";
import { type MateResult, solveMate } from "../engine/mate.ts";
import { pose } from "../engine/mate/pose.ts";
import type { MateRules } from "../engine/mate/prover.ts";
import { OPTIONS } from "../engine/options.ts";
import type { CommandHandler } from "./command.ts";

/** Used when the time cannot be read, since the command must still be answered. */
const FALLBACK_TIME = 1000;

function parseTime(words: string[], report: (fault: string) => void): number {
  const text = words.join(" ");
  if (text === "" || text === "infinite") return Infinity;
  if (/^\+?\d+(\.\d+)?$/.test(text)) return Number(text);
  report(`error: go mate takes milliseconds or infinite, not ${quote(text)}; using ${FALLBACK_TIME}`);
  return FALLBACK_TIME;
}

function rulesOf({ options, board }: Engine): MateRules {
  const choice = options.get(OPTIONS.mateRules);
  if (choice === "Auto") return pose(board, { defends: false }).rules;
  return choice === "Tsume" ? "tsume" : "game";
}

function formatInfo(result: MateResult): string {
  const { nodes, time, hashfull } = result;
  const { moves } = result.tsume ?? result;
  const totals = `nodes ${nodes} nps ${Math.round((nodes * 1000) / Math.max(time, 1))} hashfull ${hashfull} time ${Math.max(1, Math.round(time))}`;
  if (moves.length === 0) return `info ${totals}`;
  return `info depth ${moves.length} score mate ${moves.length} ${totals} pv ${moves.map(formatMove).join(" ")}`;
}

export const goMate: CommandHandler = async ({ args, receivedAt }, { engine, send, notify }) => {
  const timeLimit = parseTime(args.slice(1), notify);
  try {
    const result = await solveMate(
      engine,
      { timeLimit, rules: rulesOf(engine) },
      (progress) => send(formatInfo(progress)),
      receivedAt,
    );
    const { status } = result;
    const { moves, isShortest } = result.tsume ?? result;
    send(formatInfo(result));
    if (status === "mate") notify(`mate in ${moves.length}, ${isShortest ? "proven" : "not proven"} shortest`);
    send(`checkmate ${status === "mate" ? moves.map(formatMove).join(" ") : status}`);
  } catch (error) {
    notify(`error: ${messageOf(error)}`);
    // `nomate` would claim a proof.
    send("checkmate timeout");
  }
};
