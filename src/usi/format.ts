import { printable } from "../base/text.ts";
import type { BenchReport, BenchRow } from "../engine/bench.ts";
import type { Option, OptionValue } from "../engine/option-set.ts";
import type { Progress, SearchResult } from "../engine/result.ts";
import { formatMove } from "../shogi/move.ts";
import { COLOR_NAMES, COLORS, formatPiece, HAND_TYPES, makePiece } from "../shogi/pieces.ts";
import { isMateScore, pliesToMate, type Score, toCentipawns } from "../shogi/score.ts";
import type { Board } from "../wasm/board.ts";

const REPETITION_WORDS = { draw: "rep_draw", win: "rep_win", loss: "rep_lose" };

export function formatScore(score: Score): string {
  return isMateScore(score) ? `mate ${pliesToMate(score)}` : `cp ${toCentipawns(score)}`;
}

/** One `info` line for each of the lines. */
export function formatProgress({ lines, nodes, time, hashfull }: Progress, showsRank: boolean): string[] {
  const totals = `nodes ${nodes} nps ${Math.round((nodes * 1000) / Math.max(time, 1))} hashfull ${hashfull} time ${Math.max(1, Math.round(time))}`;
  return lines.map((line, index) => {
    const rank = showsRank ? ` multipv ${index + 1}` : "";
    const bound = line.bound === "exact" ? "" : ` ${line.bound}bound`;
    const words = [...line.moves.map(formatMove), ...(line.repetition ? [REPETITION_WORDS[line.repetition]] : [])];
    if (line.share !== undefined) words.push(`(${(line.share * 100).toFixed(2)}%)`);
    return `info depth ${line.depth} seldepth ${line.selectiveDepth}${rank} score ${formatScore(line.score)}${bound} ${totals} pv ${words.join(" ")}`;
  });
}

export function formatBestMove({ bestMove, ponderMove }: Pick<SearchResult, "bestMove" | "ponderMove">): string {
  return `bestmove ${formatMove(bestMove)}${ponderMove ? ` ponder ${formatMove(ponderMove)}` : ""}`;
}

export function formatOption(option: Option, defaultValue: OptionValue): string {
  const head = `option name ${option.name} type ${option.type} default ${defaultValue === "" ? "<empty>" : defaultValue}`;
  if (option.type === "spin") return `${head} min ${option.min} max ${option.max}`;
  return option.type === "combo" ? head + option.choices.map((choice) => ` var ${choice}`).join("") : head;
}

/** Text from outside must not end the line and start a command of its own. */
export function formatNotice(text: string): string {
  return `info string ${printable(text)}`;
}

export function formatDiagram(board: Board): string[] {
  const files = [8, 7, 6, 5, 4, 3, 2, 1, 0];
  const rows = [..."abcdefghi"].map((letter, rank) => {
    const pieces = files.map((file) => board.pieceOn(file * 9 + rank));
    return `${pieces.map((piece) => (piece ? formatPiece(piece) : ".").padStart(3)).join("")}  ${letter}`;
  });
  const hands = COLORS.map((color) => {
    const held = HAND_TYPES.filter((type) => board.heldCount(color, type) > 0);
    const items = held.map((type) => `${board.heldCount(color, type)}${formatPiece(makePiece(color, type))}`);
    return `${COLOR_NAMES[color]}'s hand: ${items.join(" ") || "none"}`;
  });
  const turn = `${COLOR_NAMES[board.side]} to move${board.inCheck ? ", in check" : ""}`;
  return [files.map((file) => `  ${file + 1}`).join(""), ...rows, ...hands, turn, `sfen ${board.sfen}`];
}

export function formatBenchRow({ position, bestMove, nodes, time }: BenchRow): string {
  return `${String(nodes).padStart(10)} nodes ${String(time).padStart(6)} ms  ${bestMove.padEnd(6)} ${position}`;
}

export function formatBenchTotals({ time, nodes, nps }: BenchReport): string[] {
  return [`Total time (ms) : ${time}`, `Nodes searched  : ${nodes}`, `Nodes/second    : ${nps}`];
}
