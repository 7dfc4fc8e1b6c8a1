// All that comes before the first game: checking what the config names, and generation 0.
import { existsSync } from "node:fs";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { seededRandom } from "../../base/random.ts";
import { loadCore, readBuiltInNetworkFile, readNetworkFile } from "../../node/platform.ts";
import type { Board } from "../../wasm/board.ts";
import { HANDCRAFTED, loadNetwork, type NetworkFile } from "../../wasm/network/load.ts";
import { encodeNetwork, isOwnNetwork } from "../../wasm/network/own-file.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { inspectEngine } from "../arena/usi-engine.ts";
import type { TrainExports } from "../train/trainer/kernels.ts";
import { layerShape, Layout } from "../train/trainer/layout.ts";
import { indexData } from "../train/trainer/runs.ts";
import { initialise, quantise } from "../train/trainer/weights.ts";
import type { Config } from "./config.ts";
import { generationFiles } from "./folder.ts";
import { readDistinctOpenings } from "./gauntlet.ts";
import type { Host } from "./matches.ts";
import { generationSpec, opponentSpecs } from "./players.ts";

function randomNetwork(seed: number): NetworkFile {
  const layout = new Layout(layerShape(64, 1));
  const state = new Float32Array(layout.stateFloats);
  initialise(layout, state, seededRandom(seed));
  const unit = (loadCore("train").exports as TrainExports).valueUnit();
  return { name: "random", bytes: encodeNetwork(quantise(layout, state, unit)) };
}

/** Undefined for the hand-written evaluation. A league keeps its own copy, whatever becomes of the original. */
export function firstNetwork({ folder, start, seed }: Config): NetworkFile | undefined {
  if (start === HANDCRAFTED) return undefined;
  const copy = generationFiles(folder, 0).network;
  if (existsSync(copy)) return readNetworkFile(copy);
  if (start === "random") return randomNetwork(seed);
  return start === "default" ? readBuiltInNetworkFile() : readNetworkFile(start);
}

/** An engine that cannot load its network plays on with another, which would spoil every result. */
export function checkNetwork(board: Board, file: NetworkFile): void {
  loadNetwork(board.core, file).network.dispose();
}

function checkStart(config: Config, board: Board): void {
  const network = firstNetwork(config);
  if (!network || config.start === "random") return;
  checkNetwork(board, network);
  if (isOwnNetwork(network.bytes) && Object.values(config.train.shape).some((value) => value !== undefined))
    throw new InputError("training goes on from this network, so give no train.model, width or kingBuckets");
}

function checkOpenings({ gauntlet, rules }: Config): void {
  if (gauntlet.openings === undefined) return;
  const pairs = Math.max(gauntlet.games, gauntlet.poolGames) / 2;
  const size = readDistinctOpenings(gauntlet.openings, rules).length;
  if (size < pairs) throw new InputError(`${2 * pairs} games need ${pairs} different openings, and there are ${size}`);
}

/** Names any file or engine of the config that would fail later. It writes nothing. */
export async function checkConfig(config: Config, board: Board, host: Pick<Host, "say">): Promise<void> {
  withPlace("start", () => checkStart(config, board));
  withPlace("gauntlet.openings", () => checkOpenings(config));
  withPlace("train.data", () => indexData(board, config.train.data, 0, false));
  const own = generationSpec({ ...config, start: HANDCRAFTED }, 0, {});
  const engines: [string, EngineSpec][] = opponentSpecs(config, {}).map((spec) => [
    `opponent ${quote(spec.name)}`,
    spec,
  ]);
  if (Object.keys(config.options).length > 0) engines.unshift(["options", own]);
  for (const [place, spec] of engines) {
    const { notices } = await inspectEngine(spec, config.rules).catch((error: unknown) =>
      withPlace(place, () => {
        throw error;
      }),
    );
    for (const notice of notices) {
      if (notice.code === "engineError") throw new InputError(at(place, notice));
      if (spec !== own) host.say(`${spec.name}: ${notice.message}`);
    }
  }
}
