// The worker's side of a queue: it takes jobs, checks them, runs them and posts what came of them.
import type { Worker } from "bullmq";
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { InputError, messageOf, quote } from "../../../base/errors.ts";
import { localRunner } from "../../kit/local-runner.ts";
import { checked } from "../../kit/shape.ts";
import type { Link } from "../link.ts";
import { announce, type Presence, withdraw } from "../presence.ts";
import {
  BEAT_MS,
  engineVersion,
  JOB_MESSAGE,
  type JobMessage,
  KEEP_MS,
  KEYS,
  LEASE_MS,
  type Outcome,
  type Reply,
} from "../protocol.ts";
import { travelOf } from "../travel/kinds.ts";
import type { Roster } from "../travel/roster.ts";
import type { Site } from "../travel/travel.ts";
import { MissingNetwork, NetworkCache } from "./network-cache.ts";
import { Slots, type StartRunner } from "./slots.ts";
import { REFERENCE_SPEED } from "./speed.ts";

export interface WorkerSettings {
  concurrency: number;
  roster: Roster;
  /** In nodes a second. */
  speed: number;
  version?: string;
  startRunner?: StartRunner;
}

/** How many workers may die during one job before it is given up. */
const MAX_STALLS = 3;
/** Refusing takes no time, so without a rest this worker would snatch the job from those that can run it. */
const REST_AFTER_DECLINING_MS = 1000;
/** What BullMQ says of a job that Redis forgot or gave to another worker. Its result is posted all the same. */
const LOST_JOB = /could not renew lock|Missing (key|lock) for job|Lock mismatch|is not in the active state/;

interface RunningJob {
  run: string;
  stopper: AbortController;
  beatsWithoutLease: number;
}

export class QueueWorker {
  readonly presence: Presence;
  private readonly networks: NetworkCache;
  private readonly site: Site;
  private readonly slots: Slots;
  private readonly running = new Set<RunningJob>();
  private consumer: Worker<unknown> | undefined;
  private isClosing = false;

  /** Closing the worker closes the link. */
  constructor(
    private readonly link: Link,
    { concurrency, roster, speed, version = engineVersion(), startRunner }: WorkerSettings,
  ) {
    this.presence = { id: randomUUID(), name: `${hostname()}:${process.pid}`, version, slots: concurrency };
    this.networks = new NetworkCache(link);
    this.site = { roster, timeScale: REFERENCE_SPEED / speed, fetchNetwork: (hash) => this.networks.fetch(hash) };
    this.slots = new Slots(startRunner ?? ((kind) => localRunner(kind, 1)));
  }

  async start(): Promise<void> {
    const { link, presence } = this;
    await this.beat().catch((error: unknown) => Promise.reject(link.errorFor(error)));
    void link.repeat(() => this.beat(), BEAT_MS);
    this.consumer = new link.packages.bullmq.Worker<unknown>(presence.version, ({ data }) => this.take(data), {
      connection: link.redis,
      prefix: KEYS.jobs,
      concurrency: presence.slots,
      lockDuration: LEASE_MS,
      lockRenewTime: LEASE_MS / 3,
      stalledInterval: LEASE_MS / 5,
      maxStalledCount: MAX_STALLS,
      runRetryDelay: BEAT_MS,
    });
    const report = (error: unknown): void => {
      if (link.isUp && !LOST_JOB.test(messageOf(error))) link.sayOnce(link.errorFor(error).message);
    };
    this.consumer.on("error", report).on("failed", (job, error) => {
      if (job && error.name === "UnrecoverableError") this.abandon(job.data).catch(report);
      else report(error);
    });
  }

  /** Stops its jobs at once. Their coordinators send them again. */
  async close(): Promise<void> {
    const { link } = this;
    this.isClosing = true;
    const closing = this.consumer?.close(!link.isUp);
    for (const { stopper } of this.running) stopper.abort();
    await link.tidy(() => Promise.all([closing, withdraw(link.redis, this.presence)]));
    link.close();
    await this.slots.closeIdle(0);
    this.networks.close();
  }

  private async take(data: unknown): Promise<void> {
    const message = checked(JOB_MESSAGE, data, "job");
    if ((await this.link.redis.get(KEYS.run(message.run))) !== "open" || this.isClosing) return;
    const job = { run: message.run, stopper: new AbortController(), beatsWithoutLease: 0 };
    this.running.add(job);
    const result = await this.attempt(message, job.stopper.signal);
    this.running.delete(job);
    if (!result) return;
    await this.post(message, result);
    if (result.outcome === "done") return;
    this.link.sayOnce(`This worker ${result.outcome} a job: ${result.reason}`);
    await this.link.pause(REST_AFTER_DECLINING_MS);
  }

  /** Undefined for a job that is dropped without a word. */
  private async attempt({ version, kind, input }: JobMessage, signal: AbortSignal): Promise<Outcome | undefined> {
    try {
      if (version !== this.presence.version)
        throw new InputError(`it has engine version ${this.presence.version}, and the job is for ${quote(version)}`);
      const travel = travelOf(kind);
      const output = await this.slots.run(travel.kind, await travel.unpack(input, this.site), signal);
      return { outcome: "done", output: travel.packOutput?.(output, this.site) ?? output };
    } catch (error) {
      if (signal.aborted || error instanceof MissingNetwork) return undefined;
      const outcome = error instanceof InputError ? "refused" : "failed";
      return { outcome, reason: this.link.printable(messageOf(error)) };
    }
  }

  private async abandon(data: unknown): Promise<void> {
    const reason = `${MAX_STALLS + 1} workers died while they ran it`;
    await this.post(checked(JOB_MESSAGE, data, "job"), { outcome: "abandoned", reason });
  }

  private async post({ run, job, attempt }: JobMessage, outcome: Outcome): Promise<void> {
    const { redis } = this.link;
    const reply: Reply = { run, job, attempt, worker: this.presence.id, ...outcome };
    await Promise.all([
      redis.rpush(KEYS.replies(run), JSON.stringify(reply)),
      redis.pexpire(KEYS.replies(run), KEEP_MS),
    ]);
  }

  private async beat(): Promise<void> {
    if (this.isClosing) return;
    const { redis } = this.link;
    await announce(redis, this.presence);
    const jobs = [...this.running];
    const states = jobs.length > 0 ? await redis.mget(jobs.map(({ run }) => KEYS.run(run))) : [];
    for (const [index, job] of jobs.entries()) {
      // A restart of Redis loses the lease too, so the coordinator gets time to renew it.
      job.beatsWithoutLease = states[index] === null ? job.beatsWithoutLease + 1 : 0;
      if (states[index] === "ended" || job.beatsWithoutLease * BEAT_MS >= LEASE_MS) job.stopper.abort();
    }
    await this.slots.closeIdle();
  }
}
