import { Position } from "tsshogi";
import { HANDICAPS } from "../../shogi/handicaps.ts";
import { START_SFEN } from "../../shogi/sfen.ts";

/** KIF's name without 落ち, JKF's preset, and the position. tsshogi knows only some, and starts the others even. */
const STARTS: [string, string | undefined, string][] = [
  ["平手", "HIRATE", START_SFEN],
  ["香", "KY", HANDICAPS.lance],
  ["左香", undefined, HANDICAPS.lance],
  ["右香", "KY_R", HANDICAPS["right-lance"]],
  ["角", "KA", HANDICAPS.bishop],
  ["飛", "HI", HANDICAPS.rook],
  ["飛香", "HIKY", HANDICAPS["rook-lance"]],
  ["二枚", "2", HANDICAPS["2-pieces"]],
  ["三枚", "3", HANDICAPS["3-pieces"]],
  ["四枚", "4", HANDICAPS["4-pieces"]],
  ["五枚", "5", HANDICAPS["5-pieces"]],
  ["左五枚", "5_L", HANDICAPS["5-pieces-left"]],
  ["六枚", "6", HANDICAPS["6-pieces"]],
  ["左七枚", "7_L", HANDICAPS["6-pieces"].replace("2sgkgs2", "2sgkg3")],
  ["右七枚", "7_R", HANDICAPS["6-pieces"].replace("2sgkgs2", "3gkgs2")],
  ["八枚", "8", HANDICAPS["8-pieces"]],
  ["十枚", "10", HANDICAPS["10-pieces"]],
  ["歩三兵", undefined, HANDICAPS["3-pawns"]],
];

function positionOf(start: (typeof STARTS)[number] | undefined): Position | undefined {
  return start && Position.newBySFEN(start[2])!;
}

/** `name` is in NFKC. */
export function kakinokiHandicap(name: string): Position | undefined {
  const stem = name
    .replace(/落ち?$/, "")
    .replace(/(?<=飛)車|(?<=角)行|(?<=香)車/g, "")
    .replace(/10|[2-8]/, (count) => "二三四五六七八九十".charAt(Number(count) - 2));
  return positionOf(STARTS.find(([known]) => known === stem));
}

export function jkfHandicap(preset: string): Position | undefined {
  return positionOf(STARTS.find(([, known]) => known === preset));
}
