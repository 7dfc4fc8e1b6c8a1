// What a coordinator and its workers keep in Redis. Nothing there is precious: the coordinator can send it all again.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import * as v from "valibot";
import { VERSION } from "../../base/version.ts";
import { builtInNetworkPath, packagePath } from "../../node/paths.ts";
import { oneOf, record, text, whole } from "../kit/shape.ts";

/** Raise it with any change to the messages, here or in travel/. */
const PROTOCOL = 2;

/** How often each process shows that it is alive. */
export const BEAT_MS = 1000;
/** After this long a silence it is taken for dead. */
export const LEASE_MS = 15_000;
/** How long Redis keeps a network or a result that nobody asks for. */
export const KEEP_MS = 3_600_000;

export const KEYS = {
  /** For BullMQ, which has a queue for each engine version. */
  jobs: "tsubame:jobs",
  workers: "tsubame:workers",
  worker: (id: string) => `tsubame:worker:${id}`,
  /** Holds a RunState for as long as the coordinator renews it. */
  run: (run: string) => `tsubame:run:${run}`,
  replies: (run: string) => `tsubame:replies:${run}`,
  network: (hash: string) => `tsubame:network:${hash}`,
};

export type RunState = "open" | "ended";

export function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Authors change an engine far more often than its version number, so the core and the built-in network count too. */
export function engineVersion(): string {
  const hash = createHash("sha256").update(String(PROTOCOL));
  for (const path of [packagePath("dist", "tsubame.wasm"), builtInNetworkPath()])
    if (existsSync(path)) hash.update(readFileSync(path));
  return `${VERSION}+${hash.digest("hex").slice(0, 12)}`;
}

export const ID = text(/^[\da-f-]{1,40}$/);

/** Names one sending of a job. A job that is lost or declined is sent again, as the next attempt. */
export interface Ticket {
  run: string;
  job: number;
  attempt: number;
}

export interface JobMessage extends Ticket {
  version: string;
  kind: string;
  input: unknown;
}

export const JOB_MESSAGE = record<JobMessage>({
  run: ID,
  job: whole(),
  attempt: whole(),
  version: text(),
  kind: text(),
  input: v.optional(v.unknown()),
});

/** `refused`: this worker lacks something. `failed`: the job broke. `abandoned`: worker after worker died of it. */
const OUTCOMES = ["done", "refused", "failed", "abandoned"] as const;

export interface Outcome {
  outcome: (typeof OUTCOMES)[number];
  output?: unknown;
  reason?: string;
}

export interface Reply extends Ticket, Outcome {
  worker: string;
}

export const REPLY = record<Reply>({
  run: ID,
  job: whole(),
  attempt: whole(),
  worker: ID,
  outcome: oneOf(OUTCOMES),
  output: v.optional(v.unknown()),
  reason: v.optional(text()),
});
