// Plays games on the sampler build, and gathers the samples of assembly/dev/quiet-samples.ts.
import { readFileSync } from "node:fs";
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { packagePath } from "../../src/node/paths.ts";
import { DEFAULT_RULES } from "../../src/shogi/rules.ts";
import { readOpenings, shuffleOpenings } from "../../src/tools/arena/openings.ts";
import { Board } from "../../src/wasm/board.ts";
import { Core, createMemory } from "../../src/wasm/core.ts";
import { findEnding } from "../../src/wasm/ending.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";

export const WEIGHTS_PER_MOVE = 7;
const SAMPLE = { opensNode: 0, cuts: 1, learned: 2, places: 4, length: 4 + WEIGHTS_PER_MOVE };

const PLAYING_NODES = 15_000;
const SAMPLING_NODES = 200_000;
/** Odd, so that both sides have their turn. */
const SAMPLING_INTERVAL = 5;
const RESIGN_SCORE = 1500;
/** Where more of the moves cut off than this, their order hardly matters. */
const LARGEST_CUT_SHARE = 0.3;

/** The quiet moves of one node. */
export interface NodeSamples {
  cuts: Uint8Array;
  learned: Int32Array;
  /** WEIGHTS_PER_MOVE for each move. */
  places: Uint16Array;
}

interface Sampler {
  startSamples(address: number): void;
  stopSamples(): number;
  priorWeightCount(): number;
}

function readNodes(words: Int32Array): NodeSamples[] {
  const nodes: Int32Array[][] = [];
  for (let start = 0; start < words.length; start += SAMPLE.length) {
    const sample = words.subarray(start, start + SAMPLE.length);
    if (sample[SAMPLE.opensNode]) nodes.push([]);
    nodes.at(-1)!.push(sample);
  }
  return nodes.map((moves) => ({
    cuts: Uint8Array.from(moves, (sample) => sample[SAMPLE.cuts]!),
    learned: Int32Array.from(moves, (sample) => sample[SAMPLE.learned]!),
    places: Uint16Array.from(moves.flatMap((sample) => [...sample.subarray(SAMPLE.places)])),
  }));
}

function isTelling({ cuts }: NodeSamples): boolean {
  const count = cuts.filter(Boolean).length;
  return count > 0 && count < LARGEST_CUT_SHARE * cuts.length;
}

export function sampleGames(gameCount: number): { nodes: NodeSamples[]; weightCount: number } {
  const module = new WebAssembly.Module(readFileSync(packagePath("dist", "dev", "sampler.wasm")));
  const core = new Core(module, createMemory(true));
  const search = new LocalSearch(core, 16, loadEvaluation(core, { evalDir: "", fvScale: 24 }));
  const sampler = search.searcher.exports as unknown as Sampler;
  const buffer = core.heap.allocate(2 * SAMPLING_NODES * SAMPLE.length * 4);
  const board = new Board(core);
  const nodes: NodeSamples[] = [];

  for (const opening of shuffleOpenings(readOpenings("builtin", DEFAULT_RULES), 1).slice(0, gameCount)) {
    search.clear();
    for (board.setGame(opening); !findEnding(board, DEFAULT_RULES);) {
      if (board.length % SAMPLING_INTERVAL === 0) {
        sampler.startSamples(buffer);
        search.search(board, { nodes: SAMPLING_NODES });
        const words = new Int32Array(core.memory.buffer, buffer, (sampler.stopSamples() - buffer) / 4);
        nodes.push(...readNodes(words).filter(isTelling));
      }
      const { moves, score } = search.search(board, { nodes: PLAYING_NODES }).lines[0]!;
      if (Math.abs(score) > RESIGN_SCORE) break;
      board.push(moves[0]!);
    }
  }
  return { nodes, weightCount: sampler.priorWeightCount() };
}
