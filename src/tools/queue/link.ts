// A process's connections to Redis. BullMQ and ioredis are optional packages, so only this file loads them.
import type { Redis } from "ioredis";
import { isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { warn } from "../../node/terminal.ts";
import { parseQueueAddress, type QueueAddress } from "./address.ts";

export type Log = (line: string) => void;

const CONNECT_TIMEOUT_MS = 15_000;
const RECONNECT_DELAY_MS = 500;
const FAREWELL_TIMEOUT_MS = 3000;
const MAX_LINE_LENGTH = 1000;
const MAX_REMEMBERED_LINES = 1000;
const CLUSTER_REPLY = /^(CROSSSLOT|MOVED|CLUSTERDOWN) |in cluster mode/;

async function loadPackages() {
  try {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
    return { bullmq, Redis };
  } catch (error) {
    if (!/MODULE_NOT_FOUND$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    throw new InputError(
      "--queue needs two optional packages. Install them beside Tsubame (with -g if it is installed globally):\n" +
        "  npm install bullmq@6 ioredis@6",
    );
  }
}

type Packages = Awaited<ReturnType<typeof loadPackages>>;

/** Once open, it outlasts any absence of Redis: commands wait until the server is back. */
export class Link {
  readonly redis: Redis;
  private readonly connections: Redis[] = [];
  private readonly closing = new AbortController();
  private readonly said = new Set<string>();

  private constructor(
    readonly address: QueueAddress,
    readonly packages: Packages,
    private readonly log: Log,
  ) {
    this.redis = this.connect();
  }

  static async open(url: string, log: Log = warn): Promise<Link> {
    const link = new Link(parseQueueAddress(url), await loadPackages(), log);
    try {
      await link.firstContact();
    } catch (error) {
      link.close();
      throw link.errorFor(error);
    }
    link.reportOutages();
    return link;
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Another connection, for commands that would hold up the others. */
  connect(): Redis {
    const { host, port, db, username, password, usesTls } = this.address;
    const redis = new this.packages.Redis({
      ...{ host, port, db, username, password },
      // Hosted services route by the server name, which ioredis does not send by itself. It may not be an address.
      ...(usesTls && { tls: isIP(host) ? {} : { servername: host } }),
      protocol: 2,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_DELAY_MS,
      disconnectTimeout: 0,
    });
    this.connections.push(redis);
    // Without a listener ioredis prints the error itself. Outages are reported once, for the first connection.
    return redis.on("error", () => undefined);
  }

  /** Text from Redis or another machine, made fit to print. */
  printable(text: string): string {
    const { password } = this.address;
    return printable(password ? text.replaceAll(password, "***") : text).slice(0, MAX_LINE_LENGTH);
  }

  /** Keeps only the message: ioredis attaches the failed command to its errors, and with AUTH the password. */
  errorFor(error: unknown): InputError {
    if (error instanceof InputError) return error;
    const cause = CLUSTER_REPLY.test(messageOf(error))
      ? "it runs in cluster mode, which is not supported. Use a Redis with cluster mode turned off"
      : messageOf(error) || String((error as NodeJS.ErrnoException).code);
    return new InputError(`cannot use the queue at ${this.address.label}: ${this.printable(cause)}`);
  }

  say(text: string): void {
    if (!this.isClosed) this.log(this.printable(text));
  }

  sayOnce(text: string): void {
    if (this.said.has(text)) return;
    if (this.said.size >= MAX_REMEMBERED_LINES) this.said.clear();
    this.said.add(text);
    this.say(text);
  }

  /** Ends early when the link is closed. */
  pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.closing.signal }).catch(() => undefined);
  }

  /** Does `work` again and again until the link is closed. It goes on after an error, which it reports. */
  async repeat(work: () => Promise<void>, pause = 0): Promise<void> {
    while (!this.isClosed) {
      try {
        if (pause > 0) await this.pause(pause);
        await work();
      } catch (error) {
        this.sayOnce(this.errorFor(error).message);
        await this.pause(RECONNECT_DELAY_MS);
      }
    }
  }

  /** Tidies up if Redis answers soon. What is left behind expires by itself. */
  async tidy(work: () => Promise<unknown>): Promise<void> {
    if (this.isUp) await Promise.race([work().catch(() => undefined), this.pause(FAREWELL_TIMEOUT_MS)]);
  }

  close(): void {
    this.closing.abort();
    for (const connection of this.connections) connection.disconnect();
  }

  private firstContact(): Promise<unknown> {
    return new Promise((resolve, reject) => {
      // Any kind of cluster refuses a command on keys of two slots, as it would the queue's own.
      const probe = (): unknown => this.redis.sunion("tsubame:probe:1", "tsubame:probe:2").then(resolve, reject);
      this.redis.once("ready", probe).once("error", reject);
      void this.pause(CONNECT_TIMEOUT_MS).then(() => reject(new Error("it does not answer")));
    });
  }

  private reportOutages(): void {
    let isDown = false;
    this.redis.on("reconnecting", () => {
      if (!isDown) this.say(`Lost the queue at ${this.address.label}; waiting for it`);
      isDown = true;
    });
    this.redis.on("error", (error) => {
      if (error.name === "ReplyError") this.sayOnce(this.errorFor(error).message);
    });
    this.redis.on("ready", () => {
      if (isDown) this.say("The queue is back");
      isDown = false;
    });
  }
}
