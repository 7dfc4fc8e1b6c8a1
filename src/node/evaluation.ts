import { crc32 } from "../base/crc32.ts";
import type { Notice } from "../base/notice.ts";
import type { Core } from "../wasm/core.ts";
import { type EvalOptions, readEvalOptions } from "../wasm/network/eval-options.ts";
import { HANDCRAFTED, type LoadedNetwork, loadNetwork, namesNetworkFile } from "../wasm/network/load.ts";
import type { Network } from "../wasm/network/network.ts";
import { DEFAULT_FV_SCALE } from "../wasm/network/yaneuraou.ts";
import { openNetworkFile, readNetworkFile } from "./network-files.ts";
import { builtInNetworkPath } from "./paths.ts";

/** An evaluation as the engine's options name it, with eval_options.txt already taken into account. */
export interface Evaluation {
  /** As `EvalDir`: a file, a folder, `handcrafted`, or empty for the built-in network. */
  evalDir: string;
  fvScale: number;
  evalShape?: string | undefined;
}

/** What is `given` wins over the network's eval_options.txt. */
export function resolveEvaluation(evalDir: string, given: EvalOptions, notify?: (notice: Notice) => void): Evaluation {
  const stated = namesNetworkFile(evalDir) ? readEvalOptions(openNetworkFile(evalDir).evalOptions, notify) : {};
  const evalShape = given.evalShape ?? stated.evalShape;
  return { evalDir, fvScale: given.fvScale ?? stated.fvScale ?? DEFAULT_FV_SCALE, ...(evalShape && { evalShape }) };
}

function networkPathOf(evalDir: string): string {
  return evalDir || builtInNetworkPath();
}

/** Undefined for the hand-written evaluation. */
export function openEvaluation(core: Core, { evalDir, fvScale, evalShape }: Evaluation): LoadedNetwork | undefined {
  if (evalDir === HANDCRAFTED) return undefined;
  const loaded = loadNetwork(core, openNetworkFile(networkPathOf(evalDir)), evalShape);
  loaded.setScale(fvScale);
  return loaded;
}

export function loadEvaluation(core: Core, evaluation: Evaluation): Network | undefined {
  return openEvaluation(core, evaluation)?.network;
}

/** Names an evaluation by its contents, wherever its files lie. */
export function fingerprintOf({ evalDir, fvScale, evalShape }: Evaluation): string {
  if (evalDir === HANDCRAFTED) return HANDCRAFTED;
  const { bytes, progress } = readNetworkFile(networkPathOf(evalDir));
  const sumOf = (contents: Uint8Array): string => crc32(contents).toString(16);
  return [sumOf(bytes), fvScale, progress && sumOf(progress.bytes), evalShape].filter(Boolean).join("/");
}
