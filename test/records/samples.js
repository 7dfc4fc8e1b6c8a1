import { parseGameLine } from "../../src/shogi/game-line.ts";

export const MOVES = ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e", "6a5b"];

export const KIF = `# a remark
開始日時：2026/01/02 10:00:00
棋戦：練習
部屋：二階
手合割：平手
先手：燕
後手：雀
手数----指手---------消費時間--
*始めに
   1 ７六歩(77)   ( 0:03/00:00:03)
   2 ３四歩(33)   ( 1:05/00:01:05)+
*角道を開ける
&しおり
   3 ２二角成(88) ( 0:01/00:00:04)
   4 同\u3000銀(31)   ( 0:01/00:01:06)
   5 ４五角打     ( 0:02/00:00:06)
   6 ５二金(61)   ( 0:01/00:01:07)
   7 投了         ( 0:09/00:00:15)
まで6手で後手の勝ち

変化：2手
   2 ８四歩(83)   ( 0:00/00:00:00)
*居飛車
   3 ６八銀(79)   ( 0:00/00:00:03)
`;

export const KI2 = `先手：燕
後手：雀

▲７六歩    △３四歩    ▲２二角成
△同\u3000銀    ▲４五角    △５二金右
まで6手で後手の勝ち
`;

export const CSA = `V2.2
N+燕
N-雀
$EVENT:practice
$START_TIME:2026/01/02 10:00:00
$TIME_LIMIT:00:25+00
$ROOM:upstairs
P1-KY-KE-GI-KI-OU-KI-GI-KE-KY
P2 * -HI *  *  *  *  * -KA * 
P3-FU-FU-FU-FU-FU-FU-FU-FU-FU
P4 *  *  *  *  *  *  *  *  * 
P5 *  *  *  *  *  *  *  *  * 
P6 *  *  *  *  *  *  *  *  * 
P7+FU+FU+FU+FU+FU+FU+FU+FU+FU
P8 * +KA *  *  *  *  * +HI * 
P9+KY+KE+GI+KI+OU+KI+GI+KE+KY
+
+7776FU,T3
-3334FU
T65.5
'*a comment, with a comma
+8822UM,T1
-3122GI,T1
+0045KA,T2
-6152KI,T1
%TORYO
'summary:toryo
$END_TIME:2026/01/02 10:05:00
`;

const square = (text) => ({ x: Number(text[0]), y: Number(text[1]) });
const jkfMove = (from, to, piece, more) => ({
  move: { from: from && square(from), to: to && square(to), piece, ...more },
});

export const JKF = JSON.stringify(
  {
    header: { 先手: "燕", 後手: "雀" },
    moves: [
      {},
      jkfMove("77", "76", "FU"),
      { ...jkfMove("33", "34", "FU"), forks: [[jkfMove("83", "84", "FU")]] },
      jkfMove("88", "22", "KA", { promote: true }),
      jkfMove("31", undefined, "GI", { same: true }),
      jkfMove(undefined, "45", "KA"),
      jkfMove(undefined, "52", "KI", { relative: "R" }),
      { special: "TORYO" },
    ],
  },
  null,
  1,
);

export const USI = `position startpos moves ${MOVES.join(" ")}\n`;

export const DIAGRAM_SFEN = "4k3+r/9/4+P4/9/9/9/9/+S+N+L6/4K3+R b G2Pb13p 1";
export const DIAGRAM = `後手の持駒：角\u3000歩十三
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・v龍|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ と ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| 全 圭 杏 ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ 玉 ・ ・ ・ 龍|九
+---------------------------+
先手の持駒：金\u3000歩二
手数----指手---------消費時間--
   1 ９七成銀(98)
   2 １九龍(11)
`;

/**
 * A search that answers from a script. Its keys are the moves so far, and its values are Black's score (a number, or
 * such as "M3" and "-M2") with a best line. Other positions are even, with no line.
 */
export function scriptedSearch(script = {}) {
  return async ({ position }) => {
    const [score, line = ""] = script[position.moves.join(" ")] ?? [0];
    const sign = position.moves.length % 2 === 0 ? 1 : -1;
    const type = typeof score === "number" ? "cp" : "mate";
    const value = sign * Number(String(score).replace("M", ""));
    return { lines: [{ moves: line.split(" ").filter(Boolean), score: { type, value }, depth: 7 }], nodes: 100 };
  };
}

/** For MOVES: the third is a blunder, and the game ends with a mate in sight. */
export const SCRIPT = {
  "": [40, "7g7f 3c3d"],
  "7g7f": [40, "3c3d"],
  "7g7f 3c3d": [50, "2g2f 8c8d"],
  "7g7f 3c3d 2g2f": [60, "8c8d"],
  "7g7f 3c3d 8h2b+": [-600, "3a2b"],
  "7g7f 3c3d 8h2b+ 3a2b": [-600, "B*4e"],
  "7g7f 3c3d 8h2b+ 3a2b B*4e": ["-M5", "6a5b"],
  "7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b": ["-M4", "4e3d"],
};

export const line = (moves, start = "startpos") => parseGameLine(`${start} moves ${moves}`.trim());
