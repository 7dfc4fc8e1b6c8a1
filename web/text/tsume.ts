// The words of mate problems and of setting them up, in both languages.
import { FLAWS, type FlawKind } from "../../src/shogi/flaws.ts";

export const TSUME_ENGLISH = {
  placeAs: "Place pieces as",
  asInTray: "They come",
  placing: (side: string, isPromoted: boolean) => (isPromoted ? `${side}, promoted` : side),
  emptyBoard: "The board is empty. Put at least one piece on it.",

  noKing: (side: string) => `${side} has no king to mate.`,
  mated: (side: string, plies: number) => (plies === 0 ? `${side} is mated` : `${side} is mated in ${plies}`),
  escapes: "The king escapes.",
  unproven: "Not proven shortest.",
  provenFrom: (ply: number) => `From move ${ply} on it is best play.`,
  improving: "Still improving…",
  stopSolver: "Stop solving",
  fullLine: (plies: number, isShortest: boolean) =>
    `With futile interpositions: ${isShortest ? "" : "at most "}${plies} moves`,

  check: "Check the problem",
  checking: "Checking the problem…",
  recordsSolution: "The record's solution",
  verdicts: { sound: "Sound (完全)", flawed: "Flawed", unsettled: "Not settled" },
  move: (ply: number) => `move ${ply}`,
  flaw: (kind: FlawKind, move: string) =>
    `${FLAWS[kind].isFatal ? "Fatal" : "Tolerated"}: ${FLAWS[kind].english} (${FLAWS[kind].japanese}), ${move}`,
  unsettled: (moves: string[]) => `Not settled: ${moves.join(", ")}`,
  more: (count: number) => `and ${count} more`,

  solveYourself: "Solve it yourself",
  title: "Mate problem",
  finish: "Finish",
  restart: "Start over",
  question: (side: string, plies: number) => `${side} to mate in ${plies}. Every move must check.`,
  goOn: "That still mates. Go on.",
  slower: (plies: number) => `That still mates, but more slowly: ${plies} to go.`,
  solved: (plies: number, best: number) =>
    plies > best ? `Mate in ${plies}. It can be done in ${best}.` : `Solved: mate in ${plies}.`,
  stages: {
    preparing: "Preparing the problem…",
    noMate: "This position has no mate by checks.",
    tooHard: "The solver found no mate in time, so it cannot defend here.",
    judging: "Looking for the best defence…",
    escaped: "The king escapes.",
    noCheck: "That is not a check.",
    unknown: "No mate was found after that move.",
    revealed: "The solution:",
  },
};

export const TSUME_JAPANESE: typeof TSUME_ENGLISH = {
  placeAs: "置く駒",
  asInTray: "そのまま",
  placing: (side, isPromoted) => (isPromoted ? `${side}の成駒` : side),
  emptyBoard: "盤上に駒がありません。1枚以上置いてください。",

  noKing: (side) => `${side}の玉がありません。`,
  mated: (side, plies) => (plies === 0 ? `${side}玉は詰んでいます` : `${side}玉はあと${plies}手で詰み`),
  escapes: "逃れています。",
  unproven: "最短かは未確定です。",
  provenFrom: (ply) => `${ply}手目以降は最善です。`,
  improving: "短い手順を探しています…",
  stopSolver: "探索を止める",
  fullLine: (plies, isShortest) => `無駄合を含めると${plies}手${isShortest ? "" : "以内"}`,

  check: "余詰検討",
  checking: "余詰を調べています…",
  recordsSolution: "作意",
  verdicts: { sound: "完全", flawed: "不完全", unsettled: "未確定" },
  move: (ply) => `${ply}手目`,
  flaw: (kind, move) => `${FLAWS[kind].isFatal ? "欠陥" : "キズ"}: ${FLAWS[kind].japanese}（${move}）`,
  unsettled: (moves) => `未確定: ${moves.join("、")}`,
  more: (count) => `ほか${count}件`,

  solveYourself: "自分で解く",
  title: "詰将棋",
  finish: "終了",
  restart: "最初から",
  question: (side, plies) => `${side}番、${plies}手詰です。王手の連続で詰ませてください。`,
  goOn: "その手で詰みます。続けてください。",
  slower: (plies) => `詰みますが遠回りです。あと${plies}手。`,
  solved: (plies, best) =>
    plies > best ? `${plies}手で詰みました。${best}手で詰む順があります。` : `正解です。${plies}手詰。`,
  stages: {
    preparing: "問題を準備しています…",
    noMate: "この局面に詰みはありません。",
    tooHard: "時間内に詰みが見つからず、出題できません。",
    judging: "最善の応手を探しています…",
    escaped: "逃れました。",
    noCheck: "王手ではありません。",
    unknown: "その手では詰みが見つかりませんでした。",
    revealed: "正解手順:",
  },
};
