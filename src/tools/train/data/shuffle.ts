// A shuffle in two passes: every item goes to a random pile on disk, then each pile is shuffled in memory.
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../base/errors.ts";
import { type Random, seededRandom } from "../../../base/random.ts";
import { breather } from "../../../node/ending-signals.ts";
import { withScratchFolder } from "../../../node/safe-write.ts";
import { BlockWriter, countScored, encodeAs, formatOfName, writeDataFile } from "./output-file.ts";
import { forEachInput, type Rewrite } from "./rewrite.ts";
import { estimateBytes } from "./sources.ts";

/** Each has a block in memory. */
const MAX_PILES = 900;
const MAX_PILE_BYTES = 2 ** 30;
const LENGTH_BYTES = 4;

async function dealToPiles(job: Rewrite, paths: string[], random: Random): Promise<number> {
  const format = formatOfName(job.out);
  const piles = paths.map((path) => new BlockWriter((block) => appendFileSync(path, block)));
  let positions = 0;
  await forEachInput(job, ({ game }) => {
    const item = Buffer.concat([Buffer.alloc(LENGTH_BYTES), encodeAs(format, game)]);
    item.writeUInt32LE(item.length);
    piles[Math.floor(random() * piles.length)]!.write(item);
    positions += countScored(game);
    job.onProgress?.(positions);
  });
  for (const pile of piles) pile.flush();
  return positions;
}

async function writeShuffled(pile: Buffer, writer: BlockWriter, random: Random): Promise<void> {
  const breath = breather();
  const starts: number[] = [];
  for (let at = 0; at < pile.length; at += pile.readUInt32LE(at)) starts.push(at);
  for (let rest = starts.length; rest > 0; rest--) {
    const drawn = Math.floor(random() * rest);
    const start = starts[drawn]!;
    starts[drawn] = starts[rest - 1]!;
    writer.write(pile.subarray(start + LENGTH_BYTES, start + pile.readUInt32LE(start)));
    if (breath.isDue) await breath.take();
  }
}

/** Shuffles whole games into a game file, and positions into a record file. Returns the number of positions. */
export async function shuffle(job: Rewrite, seed: number, memoryBytes: number): Promise<number> {
  const pileBytes = Math.min(memoryBytes / 2, MAX_PILE_BYTES);
  const pileCount = Math.max(1, Math.ceil(estimateBytes(formatOfName(job.out), job.inputs) / pileBytes));
  if (pileCount > MAX_PILES)
    throw new InputError(`the data is more than ${MAX_PILES / 2} times the memory allowed for shuffling it`);
  const random = seededRandom(seed);
  let positions = 0;
  await writeDataFile(job.out, "shuffle", (writer) =>
    withScratchFolder(job.out, async (folder) => {
      const paths = Array.from({ length: pileCount }, (_, pile) => join(folder, String(pile)));
      positions = await dealToPiles(job, paths, random);
      for (const path of paths) {
        await writeShuffled(readFileSync(path), writer, random);
        rmSync(path);
      }
    }),
  );
  return positions;
}
