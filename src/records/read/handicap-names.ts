import { Color, Position } from "tsshogi";
import { InputError } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { HANDICAPS } from "../../shogi/handicaps.ts";
import { START_SFEN } from "../../shogi/sfen.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import type { Place } from "./lines.ts";

/** What a handicap's name may stand for, likeliest first. */
export interface NamedStart {
  name: string;
  sfens: string[];
  /** Whether programs really differ, rather than the later ones being a last resort. */
  isDisputed?: boolean | undefined;
}

const farRanks = (ranks: string): string => START_SFEN.replace(/^.*?ppppppppp/, ranks).replace(" b ", " w ");
const backRanks = (ranks: string): string => farRanks(`${ranks}/ppppppppp`);
const pawnRank = (rank: string): string => farRanks(`lnsgkgsnl/1r5b1/${rank}`);
const SEVEN = { left: backRanks("2sgkg3/9"), right: backRanks("3gkgs2/9") };

/** By KIF's name without 落ち, as Kifu for Windows, lishogi and 81Dojo write them. tsshogi starts most of them even. */
const STARTS = new Map(
  Object.entries({
    平手: [START_SFEN],
    定先: [START_SFEN],
    香: [HANDICAPS.lance],
    左香: [HANDICAPS.lance],
    右香: [HANDICAPS["right-lance"]],
    両香: [backRanks("1nsgkgsn1/1r5b1")],
    角: [HANDICAPS.bishop],
    飛: [HANDICAPS.rook],
    飛香: [HANDICAPS["rook-lance"]],
    一丁半: [HANDICAPS["rook-lance"]],
    飛銀: [backRanks("lnsgkg1nl/7b1"), backRanks("ln1gkgsnl/7b1")],
    二枚: [HANDICAPS["2-pieces"]],
    三枚: [HANDICAPS["3-pieces"], backRanks("1nsgkgsnl/9")],
    四枚: [HANDICAPS["4-pieces"]],
    五枚: [HANDICAPS["5-pieces"], HANDICAPS["5-pieces-left"]],
    左五枚: [HANDICAPS["5-pieces-left"]],
    右五枚: [HANDICAPS["5-pieces"]],
    六枚: [HANDICAPS["6-pieces"]],
    七枚: [SEVEN.right, SEVEN.left],
    左七枚: [SEVEN.left],
    右七枚: [SEVEN.right],
    八枚: [HANDICAPS["8-pieces"]],
    九枚: [backRanks("4kg3/9"), backRanks("3gk4/9")],
    十枚: [HANDICAPS["10-pieces"]],
    歩三兵: [HANDICAPS["3-pawns"]],
    裸玉: [farRanks("4k4/9/9")],
    トンボ: [backRanks("4k4/1r5b1")],
    "トンボ+香": [backRanks("l3k3l/1r5b1")],
    "トンボ+桂香": [backRanks("ln2k2nl/1r5b1")],
    太閤将棋: [pawnRank("p1ppppppp")],
    青空将棋: [START_SFEN.replace(/p{9}/gi, "9")],
    右端歩: [pawnRank("1pppppppp"), pawnRank("pppppppp1")],
    左端歩: [pawnRank("pppppppp1"), pawnRank("1pppppppp")],
    両端歩: [pawnRank("1ppppppp1")],
  }),
);
const DISPUTED = ["三枚", "飛銀"];

const JKF_PRESETS = new Map(
  "HIRATE=平手 KY=香 KY_R=右香 KA=角 HI=飛 HIKY=飛香 2=二枚 3=三枚 4=四枚 5=五枚 5_L=左五枚 6=六枚 7_L=左七枚 7_R=右七枚 8=八枚 10=十枚"
    .split(" ")
    .map((pair) => pair.split("=") as [string, string]),
);

/** 得 in place of 落ち: the pieces that White gives up start in Black's hand. */
function gained(sfen: string): string {
  const position = Position.newBySFEN(sfen)!;
  const even = new Position().board;
  for (const square of even.listNonEmptySquares())
    if (!position.board.at(square)) position.hand(Color.BLACK).add(even.at(square)!.type, 1);
  return position.sfen;
}

/** `name` is in NFKC. */
export function kakinokiHandicap(name: string): NamedStart | undefined {
  const plain = name.replace(/\(.*\)|\s/g, "");
  const stem = plain
    .replace(/(落ち?|得)$/, "")
    .replace(/(?<=飛)車|(?<=角)行|(?<=香)車/g, "")
    .replace(/10|[2-9]/, (count) => "二三四五六七八九十".charAt(Number(count) - 2));
  const sfens = STARTS.get(stem);
  if (!sfens) return undefined;
  if (!plain.endsWith("得")) return { name, sfens, isDisputed: DISPUTED.includes(stem) };
  // Only lishogi writes 三枚得.
  return { name, sfens: (stem === "三枚" ? [...sfens].reverse() : sfens).map(gained) };
}

export function jkfHandicap(preset: string): NamedStart | undefined {
  const stem = JKF_PRESETS.get(preset);
  return stem === undefined ? undefined : { ...kakinokiHandicap(stem)!, name: preset };
}

/** The game from the start that its moves fit. If they fit none, from the one that takes most of them. */
export function readFromFittingStart(start: NamedStart, place: Place, read: (position: Position) => Game): Game {
  const games: Game[] = [];
  let failure: unknown;
  for (const sfen of start.sfens) {
    try {
      games.push(read(Position.newBySFEN(sfen)!));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure ??= error;
    }
  }
  const misfit = (a: Game, b: Game): number =>
    b.line.moves.length - a.line.moves.length || a.warnings.length - b.warnings.length;
  const [best, second] = games.sort(misfit);
  if (!best) throw failure;
  if (start.isDisputed && second && misfit(best, second) === 0)
    best.warnings.push(at(place, RECORD_FAULTS.twoStarts(start.name, best.line.sfen)));
  return best;
}
