// A generation's second step: training.
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../../node/files.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { isOwnNetwork } from "../../wasm/network/own-file.ts";
import { decodeCheckpoint } from "../train/trainer/checkpoint.ts";
import { checkpointPath } from "../train/trainer/resume.ts";
import { isBestSoFar } from "../train/trainer/schedule.ts";
import { plotPath, train } from "../train/trainer/train.ts";
import type { Config } from "./config.ts";
import { generationFiles } from "./folder.ts";
import { generationName } from "./history.ts";
import type { Host } from "./matches.ts";
import { networkOf } from "./players.ts";

const HELD_OUT = 0.1;
const PLATEAU_FACTOR = 0.2;

/** The parent's checkpoint, or else its network. Undefined if it has no weights that training could go on from. */
function weightsOf(config: Config, parent: number): string | undefined {
  const { checkpoint } = generationFiles(config.folder, parent);
  if (existsSync(checkpoint)) return checkpoint;
  const network = parent === 0 && config.start === "random" ? undefined : networkOf(config, parent);
  return network !== undefined && isOwnNetwork(readFileSync(network)) ? network : undefined;
}

/** The trainer's checkpoint is of its last epoch, but the next generation should go on from the one that was kept. */
function keepIfBest(checkpoint: string, copy: string): void {
  if (!existsSync(checkpoint)) return;
  const bytes = readFileSync(checkpoint);
  if (isBestSoFar(decodeCheckpoint(checkpoint, bytes).history)) replaceFile(copy, bytes);
}

/** Leaves the generation's network in its folder. */
export async function learn(config: Config, generation: number, parent: number, host: Host): Promise<void> {
  const files = generationFiles(config.folder, generation);
  if (!existsSync(files.network)) {
    const { shape, window, data, ...settings } = config.train;
    // Newest first, because of two equal positions the first is used.
    const recent = Array.from({ length: Math.min(window, generation) }, (_, age) => generation - age)
      .map((number) => generationFiles(config.folder, number).positions)
      .filter((path) => existsSync(path));
    const init = weightsOf(config, parent);
    const out = join(files.training, "network.nnue");
    const title = `${generationName(generation)}, training`;
    makeFolder(files.training);
    keepIfBest(checkpointPath(out), files.checkpoint);
    const epochs = await train({
      ...settings,
      ...(init === undefined ? shape : { init }),
      out,
      data: [...recent, ...data],
      dropsDuplicates: true,
      holdOut: HELD_OUT,
      schedule: "plateau",
      plateauFactor: PLATEAU_FACTOR,
      seed: config.seed + generation,
      threads: host.threads,
      onProgress: (epoch, share) => host.progress(`${title}: epoch ${epoch}, ${Math.floor(100 * share)}%`),
      onEpoch: () => keepIfBest(checkpointPath(out), files.checkpoint),
    });
    replaceFile(files.lossPlot, readFileSync(plotPath(out)));
    renameSync(out, files.network);
    const kept = epochs.reduce((best, epoch) => (epoch.validationLoss < best.validationLoss ? epoch : best));
    const loss = `validation loss ${kept.validationLoss.toFixed(5)}`;
    host.say(
      `${title}: kept epoch ${epochs.indexOf(kept) + 1} of ${epochs.length}, ${kept.samples} positions, ${loss}`,
    );
  }
  rmSync(files.training, { recursive: true, force: true });
}
