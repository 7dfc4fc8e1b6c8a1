import { FLAWS, type FlawKind } from "../../shogi/flaws.ts";

export type Tally = Record<"mate" | "nomate" | "timeout" | "bad" | "sound" | "flawed" | "unsettled", number>;

const ENGLISH = {
  effort: (nodes: number, time: number) => `${nodes} nodes, ${time} ms`,
  comma: ", ",
  mate: (plies: number) => `mate in ${plies}`,
  mated: (plies: number) => (plies === 0 ? "the side to move is mated" : `the side to move is mated in ${plies}`),
  shortest: "shortest",
  unproven: (plies: number, length: number) =>
    `not proven shortest${plies + 1 < length ? `, best play from move ${plies + 1} on` : ""}`,
  fullLine: "with futile interpositions",
  noMate: "no mate",
  escape: (move: string) => `no mate: ${move} escapes`,
  timeout: "not solved within the limits",
  solution: "the record's solution",
  verdicts: { sound: "sound (完全)", flawed: "flawed", unsettled: "not settled" },
  verdict: "verdict",
  fatal: "fatal",
  tolerated: "tolerated",
  flaw: (kind: FlawKind) => `${FLAWS[kind].english} (${FLAWS[kind].japanese})`,
  move: (ply: number) => `move ${ply}`,
  unsettled: "not settled, for want of --time or --check-nodes",
  soFar: (nodes: number, plies?: number) => `${nodes} nodes${plies === undefined ? "" : `, mate in ${plies} so far`}`,
  progress: (done: number, all: number) => `${done} of ${all} problems`,
  summary: (all: number, { mate, nomate, timeout, bad }: Tally) =>
    `${all} problems: ${mate} mate, ${nomate} no mate, ${timeout} not solved${bad > 0 ? `, ${bad} unreadable` : ""}`,
  verdictSummary: ({ sound, flawed, unsettled }: Tally) => `${sound} sound, ${flawed} flawed, ${unsettled} not settled`,
};

export type Words = typeof ENGLISH;

const JAPANESE: Words = {
  effort: (nodes, time) => `${nodes}局面、${time}ミリ秒`,
  comma: "、",
  mate: (plies) => `${plies}手詰`,
  mated: (plies) => (plies === 0 ? "手番側は詰んでいます" : `手番側はあと${plies}手で詰み`),
  shortest: "最短",
  unproven: (plies, length) => `最短かは未確定${plies + 1 < length ? `、${plies + 1}手目以降は最善` : ""}`,
  fullLine: "無駄合を含めると",
  noMate: "不詰",
  escape: (move) => `不詰: ${move}で逃れ`,
  timeout: "制限内に解けませんでした",
  solution: "作意",
  verdicts: { sound: "完全", flawed: "不完全", unsettled: "未確定" },
  verdict: "判定",
  fatal: "欠陥",
  tolerated: "キズ",
  flaw: (kind) => FLAWS[kind].japanese,
  move: (ply) => `${ply}手目`,
  unsettled: "未確定（--time か --check-nodes の不足）",
  soFar: (nodes, plies) => `${nodes}局面${plies === undefined ? "" : `、現在${plies}手詰`}`,
  progress: (done, all) => `${all}問中${done}問`,
  summary: (all, { mate, nomate, timeout, bad }) =>
    `${all}問: 詰み${mate}、不詰${nomate}、未解決${timeout}${bad > 0 ? `、読めない問題${bad}` : ""}`,
  verdictSummary: ({ sound, flawed, unsettled }) => `完全${sound}、不完全${flawed}、未確定${unsettled}`,
};

export const WORDS = { en: ENGLISH, ja: JAPANESE };
