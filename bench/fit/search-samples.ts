// The samples that assembly/dev/move-sampler.ts writes.
import { readFileSync } from "node:fs";

export const PRIOR_PLACES = 9;
export const PROMISE_INPUTS = 40;

const FIELDS = { opensNode: 2, depth: 3, level: 4, cost: 5, isQuiet: 6, learned: 7, places: 8 };
const INPUTS_AT = FIELDS.places + PRIOR_PLACES;
export const SAMPLE_WORDS = INPUTS_AT + PROMISE_INPUTS;

export class Sample {
  constructor(
    private readonly words: Int16Array,
    private readonly start: number,
  ) {}

  field(name: keyof typeof FIELDS): number {
    return this.words[this.start + FIELDS[name]]!;
  }

  get places(): Int16Array {
    return this.words.subarray(this.start + FIELDS.places, this.start + INPUTS_AT);
  }

  get inputs(): Int16Array {
    return this.words.subarray(this.start + INPUTS_AT, this.start + SAMPLE_WORDS);
  }
}

/** Each node's moves, in the picker's order. */
export function readSearchSamples(paths: string[]): Sample[][] {
  const nodes: Sample[][] = [];
  for (const path of paths) {
    const bytes = readFileSync(path);
    const words = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    for (let start = 0; start < words.length; start += SAMPLE_WORDS) {
      const sample = new Sample(words, start);
      if (sample.field("opensNode")) nodes.push([]);
      nodes.at(-1)!.push(sample);
    }
  }
  return nodes;
}
