import type { Evaluation } from "../../../node/evaluation.ts";
import type { Model, OwnShape } from "../../../wasm/network/own-shape.ts";

/** All that decides what a run learns. */
export interface Settings {
  shape: OwnShape;
  /** The tactical term of its only teacher, or else of the network that the run starts from. It is passed on as it is. */
  tactics?: Int8Array | undefined;
  /** Game files and record files. With a teacher, their positions are where its lines start. */
  data: string[];
  teacher: Evaluation | undefined;
  /** Further teachers. A label is the mean of all their values. */
  coTeachers: Evaluation[];
  /** The share of games kept for validation. */
  holdOut: number;
  dropsDuplicates: boolean;
  /** The result's share of the target; the rest is the score's. */
  resultWeight: number;
  /** The share of a stored game's target that comes from the next position's: see `lookAhead`. */
  lookAhead: number;
  /** Stored scores are those of searches, so the network learns what the tactical term leaves of them. */
  withTactics: boolean;
  /** With a teacher, the share of each batch that is stored positions with their own scores. */
  storedShare: number;
  /** Stored scores, mates among them, are cut to this many centipawns. */
  scoreCap: number;
  /** See `findGradients` in assembly/train/loss.ts. It applies to a teacher's lines. */
  contrast: number;
  /** The longest line from a stored position. Long ones make few games go further, but look less like real play. */
  linePlies: number;
  batchSize: number;
  /** Samples between validations. By default one pass over the data, or TEACHER_EPOCH. */
  epochSize: number | undefined;
  epochs: number;
  /** How often an epoch goes through its samples. Making one costs more than learning from it, so they are kept. */
  passes: number;
  rate: number;
  decay: number;
  schedule: "cosine" | "plateau";
  /** What a plateau multiplies the rate by. */
  plateauFactor: number;
  /** Epochs without a better validation loss that make a plateau. */
  patience: number;
  /** Epochs without a better validation loss that end the run; 0 never ends it early. */
  earlyStop: number;
  seed: number;
}

export function teachersOf({ teacher, coTeachers }: Settings): Evaluation[] {
  return teacher ? [teacher, ...coTeachers] : [];
}

export const MIN_LINE_PLIES = 4;
export const TEACHER_EPOCH = 5_000_000;
export const DEFAULT_RATES: Record<Model, number> = { layer: 0.001, linear: 0.005 };

/** Checkpoints name these only where they differ, as the first ones were written without them. */
export const LATER_DEFAULTS = { lookAhead: 0, withTactics: false, storedShare: 0 };

export const DEFAULT_SETTINGS = {
  ...LATER_DEFAULTS,
  data: [],
  teacher: undefined,
  coTeachers: [],
  holdOut: 0.1,
  dropsDuplicates: false,
  resultWeight: 0.2,
  scoreCap: 4000,
  contrast: 0.7,
  linePlies: 23,
  batchSize: 4096,
  epochSize: undefined,
  epochs: 10,
  passes: 1,
  decay: 0.02,
  schedule: "cosine",
  plateauFactor: 0.2,
  patience: 2,
  earlyStop: 0,
  seed: 1,
} satisfies Omit<Settings, "shape" | "rate">;
