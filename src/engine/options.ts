// The engine's own options, under YaneuraOu's names. docs/options.md says what they do.
import { MAX_FV_SCALE } from "../wasm/network/eval-options.ts";
import { DEFAULT_FV_SCALE } from "../wasm/network/yaneuraou.ts";
import { ENTERING_KING_RULES } from "../shogi/rules.ts";
import { FULL_STRENGTH, STRATEGIES } from "../shogi/strategies.ts";
import { BOOK_OPTIONS } from "./book/play/options.ts";
import { check, combo, spin, text } from "./option-set.ts";

export const MAX_THREADS = 128;
export const FULL_SKILL = 20;

export const POST_SEARCH_LEVELS = ["None", "UpperBound", "MinLength"] as const;
export type PostSearchLevel = (typeof POST_SEARCH_LEVELS)[number];

export const OPTIONS = {
  threads: spin("Threads", 1, 1, MAX_THREADS),
  // Wasm memory ends at 4 GiB, and the network and the threads need their share.
  hash: spin("USI_Hash", 64, 1, 3072),
  ponder: check("USI_Ponder", false),
  stochasticPonder: check("Stochastic_Ponder", false),
  analyseMode: check("USI_AnalyseMode", false),
  multiPv: spin("MultiPV", 1, 1, 600),
  skillLevel: spin("SkillLevel", FULL_SKILL, 0, FULL_SKILL),
  strength: spin("Strength", FULL_STRENGTH, 0, FULL_STRENGTH),
  strategy: combo("Strategy", "None", STRATEGIES),
  evalDir: text("EvalDir", ""),
  fvScale: spin("FV_SCALE", DEFAULT_FV_SCALE, 1, MAX_FV_SCALE),
  evalShape: text("EvalShape", ""),
  networkDelay: spin("NetworkDelay", 120, 0, 10000),
  networkDelay2: spin("NetworkDelay2", 120, 0, 10000),
  minimumThinkingTime: spin("MinimumThinkingTime", 1, 1, 100000),
  roundUpToFullSecond: check("RoundUpToFullSecond", false),
  slowMover: spin("SlowMover", 100, 1, 1000),
  maxMovesToDraw: spin("MaxMovesToDraw", 0, 0, 100000),
  depthLimit: spin("DepthLimit", 0, 0, 2 ** 31 - 1),
  nodesLimit: spin("NodesLimit", 0, 0, Number.MAX_SAFE_INTEGER),
  enteringKingRule: combo("EnteringKingRule", "CSARule27", ENTERING_KING_RULES),
  enteringKingStyle: check("EnteringKingStyle", false),
  enteringKingThreshold: spin("EnteringKingThreshold", 1000, -30000, 30000),
  drawValueBlack: spin("DrawValueBlack", -2, -30000, 30000),
  drawValueWhite: spin("DrawValueWhite", -2, -30000, 30000),
  resignValue: spin("ResignValue", 99999, 0, 99999),
  generateAllLegalMoves: check("GenerateAllLegalMoves", false),
  pvInterval: spin("PvInterval", 0, 0, 100_000_000),
  considerationMode: check("ConsiderationMode", false),
  outputFailLhPv: check("OutputFailLHPV", true),
  postSearchLevel: combo("PostSearchLevel", "UpperBound", POST_SEARCH_LEVELS),
  mateRules: combo("MateRules", "Game", ["Game", "Tsume", "Auto"] as const),
  writeDebugLog: text("WriteDebugLog", ""),
};

/** Other engines' names for them, and for those of extensions. */
export const OPTION_ALIASES = {
  USI_MultiPV: OPTIONS.multiPv,
  DebugLogFile: OPTIONS.writeDebugLog,
  USI_SkillLevel: OPTIONS.skillLevel,
  OwnBook: BOOK_OPTIONS.ownBook,
};
