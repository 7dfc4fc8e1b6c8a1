// ShogiHome's engine.json. The build writes it from the engine's own declarations, which ShogiHome holds it to.
import type { Option } from "../../engine/option-set.ts";
import { FULL_SKILL, OPTIONS } from "../../engine/options.ts";
import { ENGINE_AUTHOR, ENGINE_NAME } from "../../usi/standard-commands.ts";

export const HASH_MEGABYTES = 32;
export const MAX_MEMORY_MEGABYTES = 256;
/** Leaves room for the mate solver's table, the network and the thread. */
const MAX_HASH_MEGABYTES = 128;
const PRESET_LEVELS = [0, 5, 10, 15];

function describeOption(option: Option): object {
  const { name, type } = option;
  if (option.type === "spin") return { name, type, default: option.default, min: option.min, max: option.max };
  return { name, type, default: String(option.default), ...(option.type === "combo" && { vars: option.choices }) };
}

export function describeEngine(): object {
  const { skillLevel, multiPv, enteringKingRule, maxMovesToDraw, resignValue, depthLimit, nodesLimit } = OPTIONS;
  const hash = { ...OPTIONS.hash, default: HASH_MEGABYTES, max: MAX_HASH_MEGABYTES };
  const options = [
    hash,
    skillLevel,
    multiPv,
    enteringKingRule,
    maxMovesToDraw,
    resignValue,
    depthLimit,
    nodesLimit,
    OPTIONS.strength,
    OPTIONS.strategy,
  ];
  return {
    abi: "shogihome-wasm-engine/1",
    module: "tsubame-single.js",
    name: ENGINE_NAME,
    author: ENGINE_AUTHOR,
    options: options.map(describeOption),
    // ShogiHome stores the ids in its users' settings: never change one.
    presets: [
      { id: "tsubame", displayName: "Tsubame", values: { [skillLevel.name]: FULL_SKILL } },
      ...PRESET_LEVELS.map((level) => ({
        id: `tsubame-level-${level}`,
        displayName: `Tsubame Lv. ${level}`,
        values: { [skillLevel.name]: level },
      })),
    ],
  };
}
