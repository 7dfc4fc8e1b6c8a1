import { once } from "node:events";
import { createServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { freePort, RedisServer } from "../../../bench/queue/redis-server.ts";
import { Link } from "../../../src/tools/queue/link.ts";
import { lacksRedis, PASSWORD } from "./support.js";

test.each([
  ["localhost", ["localhost"]],
  ["127.0.0.1", []],
])("TLS to %s sends the server names %j", async (host, expected) => {
  const names = [];
  const SNICallback = (name, done) => done(new Error(`no certificate for name ${names.push(name)}`));
  const server = createServer({ SNICallback }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await expect(Link.open(`rediss://${host}:${server.address().port}`)).rejects.toThrow(/cannot use the queue/);
  expect(names).toEqual(expected);
});

test.skipIf(lacksRedis).each(["", "/1"])("cluster mode is refused by name (database %j)", async (database) => {
  const server = await RedisServer.open(PASSWORD, {
    "cluster-enabled": "yes",
    "cluster-port": String(await freePort()),
  });
  onTestFinished(() => server.close());
  await expect(Link.open(server.url + database)).rejects.toThrow(/runs in cluster mode, which is not supported/);
});
