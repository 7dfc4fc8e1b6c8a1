import type { Option } from "../../engine/option-set.ts";

/** A label holds no space, which ends it in the `_ja.txt` format, and only what Shift_JIS can encode. */
export const JAPANESE_LABELS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Threads: "スレッド数",
    USI_Hash: "置換表の大きさ（MB）",
    USI_Ponder: "相手の手番でも考える",
    Stochastic_Ponder: "相手の手を決め打ちせずに先読みする",
    USI_AnalyseMode: "解析モード（手加減しない）",
    MultiPV: "表示する候補手の数",
    SkillLevel: "強さ（0が最弱、20が全力）",
    Strength: "細かい強さ（0が最弱、1300が全力）",
    Strategy: "戦法",
    EvalDir: "評価関数のフォルダ",
    FV_SCALE: "評価関数の出力を割る値",
    EvalShape: "SFNN評価関数の構造（空欄なら自動判別）",
    NetworkDelay: "ふだん見込む通信の遅れ（ミリ秒）",
    NetworkDelay2: "時間切れまでに残す余裕（ミリ秒）",
    MinimumThinkingTime: "一手に最低限使う時間（ミリ秒）",
    RoundUpToFullSecond: "秒の変わり目の直前まで考える",
    SlowMover: "時間の使い方（％、大きいほど長考）",
    MaxMovesToDraw: "引き分けになる手数（0は無制限）",
    DepthLimit: "読む深さの上限（0は無制限）",
    NodesLimit: "読む局面数の上限（0は無制限）",
    EnteringKingRule: "入玉のルール",
    EnteringKingStyle: "詰まさずに入玉宣言だけで勝つ",
    EnteringKingThreshold: "入玉を目指し始める評価値",
    DrawValueBlack: "先手のときの千日手の評価値",
    DrawValueWhite: "後手のときの千日手の評価値",
    ResignValue: "この点数だけ不利になったら投了する",
    GenerateAllLegalMoves: "歩・角・飛などの不成も読む",
    PvInterval: "読み筋を表示する間隔（ミリ秒）",
    ConsiderationMode: "検討用に読み筋を長く表示する",
    OutputFailLHPV: "評価値が確定する前の読み筋も表示する",
    WriteDebugLog: "通信を記録するファイル",

    PostSearchLevel: "詰みを見つけた後に手順をどこまで縮めるか",
    MateRules: "詰み手順から無駄合を除く（Autoは攻方の玉がないときだけ）",

    USI_OwnBook: "定跡を使う",
    BookFile: "定跡のファイル",
    BookDir: "定跡のフォルダ",
    BookMoves: "定跡を使う最後の手数",
    BookIgnoreRate: "定跡を使わずに考える確率（％）",
    BookEvalDiff: "定跡の最善手から許す評価値の差",
    BookEvalBlackLimit: "先手で選ぶ定跡手の評価値の下限",
    BookEvalWhiteLimit: "後手で選ぶ定跡手の評価値の下限",
    BookDepthLimit: "定跡手に求める深さ（0は問わない）",
    BookEvalBlackDiff: "先手で許す評価値の差（-1は先後共通の値）",
    BookEvalWhiteDiff: "後手で許す評価値の差（-1は先後共通の値）",
    BookDepthBlackLimit: "先手で定跡手に求める深さ（-1は先後共通の値）",
    BookDepthWhiteLimit: "後手で定跡手に求める深さ（-1は先後共通の値）",
    BookOnTheFly: "定跡をメモリに載せずファイルから引く",
    ConsiderBookMoveCount: "指された回数に比例して定跡手を選ぶ",
    NarrowBook: "採用率が一割未満の定跡手を除く",
    BookPvMoves: "表示する定跡手順の長さ",
    IgnoreBookPly: "手数が違っても同じ局面なら定跡を使う",
    FlippedBook: "先後を入れ替えた局面も定跡から探す",
  }),
);

/** The `Name label` lines of `_ja.txt`. An option without a label is left out, and so keeps its name. */
export function labelLines(options: readonly Option[]): string[] {
  return options.flatMap(({ name }) => (JAPANESE_LABELS.has(name) ? [`${name} ${JAPANESE_LABELS.get(name)}`] : []));
}
