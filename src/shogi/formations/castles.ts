import type { Color } from "../pieces.ts";
import type { Setup } from "../setup.ts";
import { matches, parsePattern } from "./pattern.ts";

/** `stage` tells how far a castle is built: players pass through a lower one on their way to a higher. */
function castle(japanese: string, english: string, stage: number, ...patterns: string[]) {
  return { japanese, english, stage, patterns: patterns.map(parsePattern) };
}

/** The first that matches counts, so a castle comes before any that it contains. */
export const CASTLES = {
  "static-anaguma": castle("居飛車穴熊", "Static-rook anaguma", 4, "K99 L98 S88"),
  "ranging-anaguma": castle("振り飛車穴熊", "Ranging-rook anaguma", 4, "K19 L18 S28"),
  "silver-crown": castle("銀冠", "Silver crown", 4, "K28 S27 G38", "K88 S87 G78"),
  "diamond-mino": castle("ダイヤモンド美濃", "Diamond Mino", 3, "K28/39 S38 G49 G58 S47"),
  "high-mino": castle("高美濃", "High Mino", 3, "K28/39 S38 G49 G47"),
  "kimura-mino": castle("木村美濃", "Kimura Mino", 3, "K28 G38 S47"),
  mino: castle("美濃囲い", "Mino", 2, "K28/39 S38 G49 G58"),
  "half-mino": castle("片美濃", "Half Mino", 1, "K28/39 S38 G49"),
  "peerless-golds": castle("金無双", "Peerless golds", 2, "K38 G48 G58 S28/39/37"),
  "tower-mino": castle("天守閣美濃", "Tower Mino", 3, "K87 S78 G69"),
  "left-mino": castle("左美濃", "Left Mino", 2, "K88/79 S78 G69"),
  "kikusui-yagura": castle("菊水矢倉", "Kikusui Yagura", 3, "K89 S88 G78 G67 N77"),
  millennium: castle("ミレニアム", "Millennium", 3, "K89 S88 G78/79 N77", "K29 S28 G38/39 N37"),
  "gold-yagura": castle("金矢倉", "Gold Yagura", 3, "K88/79/69 G78 S77 G67"),
  "silver-yagura": castle("銀矢倉", "Silver Yagura", 3, "K88/79/69 G78 S77 S67"),
  "half-yagura": castle("片矢倉", "Half Yagura", 3, "K78 G68 S77 G67"),
  "doi-yagura": castle("土居矢倉", "Doi Yagura", 3, "K78 G58 S77 G67"),
  yagura: castle("矢倉", "Yagura", 2, "K88/79/69 G78 S77"),
  bonanza: castle("ボナンザ囲い", "Bonanza", 2, "K78 G68 G58 S77"),
  gangi: castle("雁木囲い", "Gangi", 2, "K88/79/69/68 G78 S67"),
  elmo: castle("エルモ囲い", "Elmo", 2, "K78 S68 G79"),
  "right-king": castle("右玉", "Right king", 3, "K48/38 S47 N37 R29"),
  nakahara: castle("中原囲い", "Nakahara", 2, "K69 G78 G59 S48"),
  crab: castle("カニ囲い", "Crab", 1, "K69 G78 S68 G58"),
  "daughter-in-a-box": castle("箱入り娘", "Daughter in a box", 2, "K78 G69 G68 S79"),
  boat: castle("舟囲い", "Boat", 1, "K78 G69/68 G58 S79/68/57"),
  "central-house": castle("中住まい", "Central house", 1, "K58 G78 G38/48", "K58 G78 S38/48 G49"),
};

export type Castle = keyof typeof CASTLES;

const NAMES = Object.keys(CASTLES) as Castle[];
/** Later, a king that is on the run may stand in any shape by chance. */
const BUILDING_PLIES = 80;

/** The castle that the king stands in now. */
export function castleIn(setup: Setup, color: Color): Castle | undefined {
  return NAMES.find((name) => CASTLES[name].patterns.some((pattern) => matches(setup, color, pattern)));
}

/** Over a game's positions: the castle that was built furthest, and of two such the one that stood longer. */
export function castleOfGame(positions: readonly Setup[], color: Color): Castle | "other" {
  const plies = new Map<Castle, number>();
  for (const setup of positions.slice(0, BUILDING_PLIES + 1)) {
    const name = castleIn(setup, color);
    if (name) plies.set(name, (plies.get(name) ?? 0) + 1);
  }
  const ranked = [...plies].sort(([a, aPlies], [b, bPlies]) => CASTLES[b].stage - CASTLES[a].stage || bPlies - aPlies);
  return ranked[0]?.[0] ?? "other";
}
