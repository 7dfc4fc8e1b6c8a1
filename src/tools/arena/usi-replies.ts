// Reads what an engine says.
import { type Notice, toNotice } from "../../base/notice.ts";
import { printable } from "../../base/text.ts";
import { fromCentipawns, MATE, MAX_DEPTH, type Score } from "../../shogi/score.ts";

export interface DeclaredOption {
  name: string;
  type: string;
  default: string;
  min: number;
  max: number;
  choices: string[];
}

export function parseOption(line: string): DeclaredOption | undefined {
  const [, name, type, rest = ""] = /^option name (.+?) type (\S+)(.*)/.exec(line.replace(/\s+/g, " ")) ?? [];
  if (name === undefined || type === undefined) return undefined;
  const valuesOf = (key: string): string[] =>
    [...rest.matchAll(new RegExp(` ${key} (.*?)(?= (?:default|min|max|var) |$)`, "g"))].map((match) => match[1]!);
  return {
    name,
    type,
    default: valuesOf("default")[0] ?? "",
    min: Number(valuesOf("min")[0] ?? -Infinity),
    max: Number(valuesOf("max")[0] ?? Infinity),
    choices: valuesOf("var"),
  };
}

/** The lab's scores are centipawns for the side that moved, and a mate in n plies is ±(MATE_SCORE − n). */
export const MATE_SCORE = 100_000;
const MAX_CENTIPAWNS = 90_000;
/** Clear of the core's scores for mates. */
const MAX_CORE_CENTIPAWNS = 35_000;

/** Undefined unless the score is a mate; 0 if the engine gave no distance. */
export function matePlies(score: number): number | undefined {
  return Math.abs(score) > MAX_CENTIPAWNS ? MATE_SCORE - Math.abs(score) : undefined;
}

/** In the core's units. */
export function toCoreScore(score: number): Score {
  const plies = matePlies(score);
  if (plies === undefined) return fromCentipawns(Math.max(-MAX_CORE_CENTIPAWNS, Math.min(score, MAX_CORE_CENTIPAWNS)));
  return Math.sign(score) * (MATE - Math.min(plies || MAX_DEPTH, MAX_DEPTH));
}

export interface SearchInfo {
  score?: number;
  depth?: number;
  nodes?: number;
}

function parseScore(kind: string | undefined, text = ""): number | undefined {
  if (kind === "cp" && /^[+-]?\d+$/.test(text))
    return Math.max(-MAX_CENTIPAWNS, Math.min(MAX_CENTIPAWNS, Number(text))) || 0;
  if (kind !== "mate" || !/^([+-]\d*|\d+)$/.test(text)) return undefined;
  // `mate 0` says that the side to move is mated already.
  const sign = text.startsWith("-") || text === "0" ? -1 : 1;
  return sign * (MATE_SCORE - Math.min(Math.abs(Number(text)) || 0, MATE_SCORE - MAX_CENTIPAWNS - 1));
}

/** A scored `info` line. */
export interface InfoLine {
  /** From 1. */
  rank: number;
  score: number;
  isBound: boolean;
  depth: number | undefined;
  /** Unchecked. */
  moves: string[];
}

function fieldsOf(line: string) {
  const words = line.split(/\s+/);
  const end = words.findIndex((word) => word === "pv" || word === "string");
  const rest = end < 0 ? [] : words.splice(end);
  const after = (key: string, offset = 1): string | undefined =>
    words.includes(key) ? words[words.indexOf(key) + offset] : undefined;
  const count = (key: string): number | undefined =>
    /^\d{1,15}$/.test(after(key) ?? "") ? Number(after(key)) : undefined;
  return {
    rank: count("multipv") || 1,
    score: parseScore(after("score"), after("score", 2)),
    isBound: /^(lower|upper)bound$/.test(after("score", 3) ?? ""),
    depth: count("depth"),
    nodes: count("nodes"),
    moves: rest[0] === "pv" ? rest.slice(1) : [],
  };
}

export function parseInfoLine(line: string): InfoLine | undefined {
  const { score, ...fields } = fieldsOf(line);
  return score === undefined ? undefined : { ...fields, score };
}

/** What an `info` line says of the best line. */
export function parseInfo(line: string): SearchInfo {
  const { rank, score, depth, nodes } = fieldsOf(line);
  const isBest = score !== undefined && rank === 1;
  return { ...(nodes !== undefined && { nodes }), ...(isBest && { score, ...(depth !== undefined && { depth }) }) };
}

/** A line that is no reply. USI has no codes, but by convention engines begin a complaint with the word "error". */
export function parseNotice(line: string): Notice {
  const text = printable(line.replace(/^info string /, ""));
  return { ...toNotice(text), ...(/^error/i.test(text) && { code: "engineError" }) };
}
