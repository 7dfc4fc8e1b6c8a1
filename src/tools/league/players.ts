// The engines of a league, as the lab's games want them.
import { HANDCRAFTED } from "../../wasm/network/load.ts";
import type { EngineSpec, PlayLimits } from "../arena/engine-spec.ts";
import { ownCommand } from "../arena/own-engine.ts";
import type { Config } from "./config.ts";
import { generationFiles } from "./folder.ts";
import { generationName, promotedOf, type Verdict } from "./history.ts";

/** The best generation's name while it plays, since it is also in the pool. */
export const LEARNER = "learner";

/** The table is cleared for every game, and short searches never fill a larger one. */
const OWN_OPTIONS = { USI_Hash: "16" };

export function networkOf({ folder, start }: Config, generation: number): string | undefined {
  return generation === 0 && start === HANDCRAFTED ? undefined : generationFiles(folder, generation).network;
}

export function generationSpec(config: Config, generation: number, limits: PlayLimits): EngineSpec {
  const options = { ...OWN_OPTIONS, ...config.options, EvalDir: networkOf(config, generation) ?? HANDCRAFTED };
  return { name: generationName(generation), command: ownCommand(), options, limits };
}

/** `limits` apply to the opponents that have none of their own. */
export function opponentSpecs({ opponents }: Config, limits: PlayLimits): EngineSpec[] {
  return opponents.map(({ name, command, options, ...opponent }) => ({
    name,
    command: command ?? ownCommand(),
    options: command === undefined ? { ...OWN_OPTIONS, ...options } : options,
    limits: opponent.limits ?? limits,
  }));
}

export function poolOf(config: Config, history: readonly Verdict[], limits: PlayLimits): EngineSpec[] {
  const generations = promotedOf(history).map((generation) => generationSpec(config, generation, limits));
  return [...generations, ...opponentSpecs(config, limits)];
}
