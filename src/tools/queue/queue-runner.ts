// The coordinator's side of a queue: it sends each job until one result is in, and ignores any that follow.
import { InputError, messageOf } from "../../base/errors.ts";
import type { JobKind, JobRunner } from "../kit/job.ts";
import { checked } from "../kit/shape.ts";
import { Crew } from "./crew.ts";
import { Link, type Log } from "./link.ts";
import { Outbox, type Parcel } from "./outbox.ts";
import { BEAT_MS, engineVersion, KEYS, REPLY, type Reply } from "./protocol.ts";
import { travelOf } from "./travel/kinds.ts";
import type { Travel } from "./travel/travel.ts";

/** A job that breaks on this many workers is itself at fault. */
const MAX_FAILURES = 3;
const MAX_LOSSES = 20;
/** A job leaves the queue just after its result is posted, so it counts as lost only when it stays away. */
const BEATS_UNTIL_LOST = 3;
const REPLIES_AT_ONCE = 500;
const REPLY_WAIT_SECONDS = 5;

interface Pending<Output> extends Parcel {
  resolve(output: Output): void;
  reject(error: Error): void;
  isSent: boolean;
  beatsMissing: number;
  losses: number;
  /** By the worker's id. */
  declined: Map<string, Reply["outcome"]>;
}

class QueueRunner<Input, Output> implements JobRunner<Input, Output> {
  private readonly crew: Crew;
  private readonly outbox: Outbox;
  private readonly pending = new Map<number, Pending<Output>>();
  private readonly unsent: Pending<Output>[] = [];
  private jobCount = 0;
  private isSending = false;
  private closed: Promise<void> | undefined;

  constructor(
    private readonly link: Link,
    private readonly travel: Travel<Input, Output>,
    version: string,
  ) {
    this.crew = new Crew(link, version);
    this.outbox = new Outbox(link, version, travel.kind.name);
  }

  /** A few more than the workers run, so that none waits for the coordinator between two jobs. */
  get concurrency(): number {
    return Math.max(1, Math.ceil(this.crew.slots * 1.25));
  }

  async start(): Promise<void> {
    await this.beat();
    void this.link.repeat(() => this.beat(), BEAT_MS);
    const listener = this.link.connect();
    const key = KEYS.replies(this.outbox.run);
    void this.link.repeat(async () => {
      const [first, rest] = await Promise.all([
        listener.blpop(key, REPLY_WAIT_SECONDS),
        listener.lpop(key, REPLIES_AT_ONCE),
      ]);
      for (const text of [...(first?.slice(1) ?? []), ...(rest ?? [])]) void this.receive(text);
    });
  }

  run(given: Input): Promise<Output> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new Error("the job runner was closed");
      const networks: string[] = [];
      const input = this.travel.pack(given, (location) => {
        networks.push(this.outbox.networks.hashOf(location));
        return networks.at(-1)!;
      });
      const parcel = { job: this.jobCount++, attempt: 0, input, networks };
      const entry = { ...parcel, resolve, reject, isSent: false, beatsMissing: 0, losses: 0, declined: new Map() };
      this.pending.set(entry.job, entry);
      this.send(entry);
    });
  }

  close(): Promise<void> {
    const unfinished = [...this.pending.values()];
    for (const entry of unfinished) this.fail(entry, new Error("the job runner was closed"));
    return (this.closed ??= this.outbox.close(unfinished).finally(() => this.link.close()));
  }

  private fail(entry: Pending<Output>, error: Error): void {
    this.pending.delete(entry.job);
    entry.reject(error);
  }

  private send(entry: Pending<Output>): void {
    Object.assign(entry, { attempt: entry.attempt + 1, isSent: false, beatsMissing: 0 });
    this.unsent.push(entry);
    if (!this.isSending) setImmediate(() => void this.sendUnsent());
    this.isSending = true;
  }

  private async sendUnsent(): Promise<void> {
    for (let batch; (batch = this.unsent.splice(0).filter(({ job }) => this.pending.has(job))).length > 0;) {
      try {
        await this.outbox.send(batch);
        for (const entry of batch) entry.isSent = true;
      } catch (error) {
        for (const entry of batch) this.fail(entry, this.link.errorFor(error));
      }
    }
    this.isSending = false;
  }

  private async beat(): Promise<void> {
    if (this.closed) return;
    const sent = [...this.pending.values()].filter(({ isSent }) => isSent);
    const [held] = await Promise.all([this.outbox.holds(sent), this.outbox.setState("open"), this.crew.refresh()]);
    for (const [index, entry] of sent.entries()) {
      entry.beatsMissing = held[index] || !entry.isSent ? 0 : entry.beatsMissing + 1;
      if (entry.beatsMissing < BEATS_UNTIL_LOST) continue;
      if (++entry.losses < MAX_LOSSES) this.send(entry);
      else this.fail(entry, new InputError(`a job was lost ${MAX_LOSSES} times: is Redis short of memory?`));
    }
  }

  private async receive(text: string): Promise<void> {
    try {
      const reply = this.withCheckedOutput(checked(REPLY, JSON.parse(text), "reply"));
      const entry = this.pending.get(reply.job);
      if (entry && reply.outcome === "done") {
        this.pending.delete(reply.job);
        entry.resolve(reply.output as Output);
      } else if (entry?.attempt === reply.attempt) await this.tryElsewhere(entry, reply);
    } catch (error) {
      this.link.sayOnce(`Ignored a reply: ${messageOf(error)}`);
    }
  }

  private withCheckedOutput(reply: Reply): Reply {
    try {
      if (reply.outcome === "done") checked(this.travel.output, reply.output, "result");
      return reply;
    } catch (error) {
      return { ...reply, outcome: "failed", reason: messageOf(error) };
    }
  }

  private async tryElsewhere(entry: Pending<Output>, { worker, outcome, reason }: Reply): Promise<void> {
    const { declined } = entry;
    declined.set(worker, outcome);
    await this.crew.refresh();
    const { members } = this.crew;
    const isHopeless =
      outcome === "abandoned" ||
      [...declined.values()].filter((each) => each === "failed").length >= MAX_FAILURES ||
      (members.length > 0 && members.every(({ id }) => declined.has(id)));
    const account = this.link.printable(`${this.crew.nameOf(worker)} ${outcome} a job: ${reason}`);
    if (isHopeless) return this.fail(entry, new InputError(`the workers cannot go on. ${account}`));
    this.link.sayOnce(`Worker ${account}`);
    this.send(entry);
  }
}

export async function openQueueRunner<Input, Output>(
  kind: JobKind<Input, Output>,
  url: string,
  { version = engineVersion(), log }: { version?: string; log?: Log } = {},
): Promise<JobRunner<Input, Output>> {
  const travel = travelOf(kind.name) as Travel<Input, Output>;
  const link = await Link.open(url, log);
  const runner = new QueueRunner(link, travel, version);
  try {
    await runner.start();
  } catch (error) {
    await runner.close();
    throw link.errorFor(error);
  }
  return runner;
}
