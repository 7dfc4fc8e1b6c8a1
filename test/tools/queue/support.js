import { spawnSync } from "node:child_process";
import { onTestFinished, vi } from "vitest";
import { RedisServer } from "../../../bench/queue/redis-server.ts";
import { Link } from "../../../src/tools/queue/link.ts";

export const PASSWORD = "ki/n#sho@gi-4f9";

/** For `skipIf`. CI never skips: there, a missing Redis fails. */
export const lacksRedis = spawnSync("redis-server", ["--version"]).status !== 0 && !process.env.CI;

export function eventually(check) {
  return vi.waitFor(check, { timeout: 100_000, interval: 50 });
}

/** A Redis of the test's own, and a client with which to look into it. */
export async function startRedis() {
  const server = await RedisServer.open(PASSWORD);
  onTestFinished(() => server.close());
  const link = await Link.open(server.url, () => undefined);
  onTestFinished(() => link.close());
  return { server, url: server.url, redis: link.redis, link };
}
