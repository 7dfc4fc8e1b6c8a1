// Whether the files at a run's output are its own, from the same inputs, so that it may go on with them.
import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../../base/errors.ts";
import { fingerprintOf } from "../../../node/evaluation.ts";
import { isSameFile, readBytes } from "../../../node/files.ts";
import { fingerprintFile } from "../../../node/fingerprint.ts";
import { describeOwnShape } from "../../../wasm/network/own-shape.ts";
import { checkOrigin, type Origin } from "../data/game-file.ts";
import { type Checkpoint, decodeCheckpoint, type RunInputs } from "./checkpoint.ts";
import { isBestSoFar } from "./schedule.ts";
import { LATER_DEFAULTS, type Settings } from "./settings.ts";
import { MAX_FILE_BYTES } from "./start.ts";

export interface Run {
  out: string;
  init: string | undefined;
  data: string[];
  origin: Origin;
  inputs: RunInputs;
}

export function checkpointPath(out: string): string {
  return `${out}.checkpoint`;
}

/** A run's length may change, and its tactical term is known by the fingerprints of `init` and the teacher. */
const UNRECORDED = ["epochs", "earlyStop", "tactics"];

function isFixed([key, value]: [string, unknown]): boolean {
  return !UNRECORDED.includes(key) && value !== (LATER_DEFAULTS as Record<string, unknown>)[key];
}

/** With what must not change when it is continued. */
export function describeRun(settings: Settings, out: string, init: string | undefined): Run {
  const { shape, data, teacher, coTeachers, epochSize, ...plain } = settings;
  const origin = {
    shape: describeOwnShape(shape),
    dataBytes: data.map((path) => statSync(path).size).join("+") || "none",
    teacher: teacher ? [teacher, ...coTeachers].map(fingerprintOf).join("+") : "none",
    epochSize: epochSize ?? "unset",
    ...Object.fromEntries(Object.entries(plain).filter(isFixed)),
    init: basename(init ?? "none"),
  };
  const inputs = { data: data.map(fingerprintFile), init: init === undefined ? null : fingerprintFile(init) };
  return { out, init, data, origin, inputs };
}

/** Null if there is nothing to lose. */
export function fingerprintOutput(out: string): string | null {
  return statSync(out, { throwIfNoEntry: false })?.size ? fingerprintFile(out) : null;
}

function checkInputs({ out, init, data, origin, inputs }: Run, old: Checkpoint): void {
  const path = checkpointPath(out);
  const hasSameInit = old.inputs?.init === inputs.init;
  checkOrigin(path, old.origin, hasSameInit ? { ...origin, init: old.origin.init! } : origin);
  if (!old.inputs) return;
  // A run that started from its own output has changed it itself.
  const isInitChanged = init !== undefined && !hasSameInit && ![out, path].some((own) => isSameFile(init, own));
  const changed = isInitChanged ? init : data.find((_, index) => inputs.data[index] !== old.inputs!.data[index]);
  if (changed !== undefined)
    throw new InputError(`${changed} has changed since ${path} was made: choose another name, or add --overwrite`);
}

/** Whether `out` has yet to be written from the checkpoint. Throws if it is another's, or lost. */
function isNetworkDue(out: string, { history, network }: Checkpoint): boolean {
  const found = fingerprintOutput(out);
  if (found !== null && found === (network?.fingerprint ?? found)) return false;
  const advice = "choose another name, or add --overwrite";
  if (found !== null && found !== network?.replaces)
    throw new InputError(`${out} is not the network that ${checkpointPath(out)} was made with: ${advice}`);
  if (isBestSoFar(history)) return true;
  throw new InputError(
    `the best network of the run is not in ${out}, and its checkpoint is of a later epoch: ${advice}`,
  );
}

/** Undefined if the run starts afresh. With `overwrites` it does so wherever it cannot go on. */
export function findResumption(run: Run, overwrites: boolean): (Checkpoint & { isNetworkDue: boolean }) | undefined {
  const { out } = run;
  const path = checkpointPath(out);
  try {
    if (existsSync(path)) {
      const checkpoint = decodeCheckpoint(path, readBytes(path, MAX_FILE_BYTES));
      checkInputs(run, checkpoint);
      return { ...checkpoint, isNetworkDue: isNetworkDue(out, checkpoint) };
    }
    if (fingerprintOutput(out) !== null)
      throw new InputError(`${out} exists, with no checkpoint to go on from: choose another name, or add --overwrite`);
  } catch (error) {
    if (!overwrites || !(error instanceof InputError)) throw error;
  }
  return undefined;
}
