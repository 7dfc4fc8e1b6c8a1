import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { Link } from "./link.ts";
import { NetworkSender } from "./network-sender.ts";
import { type JobMessage, KEYS, LEASE_MS, type RunState } from "./protocol.ts";

export interface Parcel {
  job: number;
  attempt: number;
  input: unknown;
  /** The hashes of the networks that it needs. */
  networks: string[];
}

/** A run's jobs in BullMQ, and the lease without which workers drop them. */
export class Outbox {
  readonly run = randomUUID();
  readonly networks: NetworkSender;
  private readonly queue: Queue<JobMessage>;

  constructor(
    private readonly link: Link,
    private readonly version: string,
    private readonly kind: string,
  ) {
    this.networks = new NetworkSender(link);
    this.queue = new link.packages.bullmq.Queue<JobMessage>(version, {
      connection: link.redis,
      prefix: KEYS.jobs,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    }).on("error", () => undefined);
  }

  async setState(state: RunState): Promise<void> {
    await this.link.redis.set(KEYS.run(this.run), state, "PX", LEASE_MS);
  }

  async send(parcels: Parcel[]): Promise<void> {
    const { run, version, kind } = this;
    for (const hash of new Set(parcels.flatMap(({ networks }) => networks))) await this.networks.provide(hash);
    const jobs = parcels.map(({ job, attempt, input }) => ({
      name: kind,
      data: { run, job, attempt, version, kind, input },
      opts: { jobId: this.idOf({ job, attempt }) },
    }));
    await Promise.all([this.setState("open"), this.queue.addBulk(jobs)]);
  }

  /** For each, whether it is still waiting or running. */
  async holds(parcels: Parcel[]): Promise<boolean[]> {
    const pipeline = this.link.redis.pipeline();
    for (const parcel of parcels) pipeline.exists(this.queue.toKey(this.idOf(parcel)));
    return ((await pipeline.exec()) ?? []).map(([, count]) => count !== 0);
  }

  /** Tells the workers to stop this run's jobs, and takes back those that wait. */
  async close(unfinished: Parcel[]): Promise<void> {
    await this.link.tidy(() =>
      Promise.all([
        this.setState("ended"),
        ...unfinished.map((parcel) => this.queue.remove(this.idOf(parcel))),
        this.link.redis.del(KEYS.replies(this.run)),
      ]),
    );
    await this.link.tidy(() => this.queue.close());
  }

  private idOf({ job, attempt }: Pick<Parcel, "job" | "attempt">): string {
    return `${this.run}-${job}-${attempt}`;
  }
}
