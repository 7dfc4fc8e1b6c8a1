import { crc32 } from "../base/crc32.ts";
import type { Core } from "../wasm/core.ts";
import { HANDCRAFTED, loadNetwork, namesNetworkFile, type NetworkFile } from "../wasm/network/load.ts";
import type { Network } from "../wasm/network/network.ts";
import { readBuiltInNetworkFile, readNetworkFile } from "./platform.ts";

/** An evaluation as the engine's options name it. */
export interface Evaluation {
  /** As `EvalDir`: a file, a folder, `handcrafted`, or empty for the built-in network. */
  evalDir: string;
  fvScale: number;
}

function fileOf({ evalDir }: Evaluation): NetworkFile | undefined {
  if (namesNetworkFile(evalDir)) return readNetworkFile(evalDir);
  return evalDir === HANDCRAFTED ? undefined : readBuiltInNetworkFile();
}

/** Undefined for the hand-written evaluation. */
export function loadEvaluation(core: Core, evaluation: Evaluation, warn?: (text: string) => void): Network | undefined {
  const file = fileOf(evaluation);
  if (!file) return undefined;
  const loaded = loadNetwork(core, file);
  loaded.setScale(evaluation.fvScale);
  if (loaded.warning) warn?.(loaded.warning);
  return loaded.network;
}

/** Names an evaluation by its contents, wherever its file lies. */
export function fingerprintOf(evaluation: Evaluation): string {
  const file = fileOf(evaluation);
  return file ? `${crc32(file.bytes).toString(16)}/${evaluation.fvScale}` : HANDCRAFTED;
}
