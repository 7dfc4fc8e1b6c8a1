import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { CsaClient } from "../../../src/tools/csa/client.ts";
import { setUpEngine } from "../../../src/tools/csa/engine-setup.ts";
import { OwnPlayer } from "../../../src/tools/csa/player.ts";
import { Engine } from "../../../src/engine/engine.ts";
import { nodePlatform } from "../../../src/node/platform.ts";
import { scratchFolder } from "../../support/process.js";
import { PASSWORD } from "./server.js";

/** A quick, shallow engine for all the tests of a file. */
export function sharedEngine() {
  const engine = new Engine(nodePlatform());
  beforeAll(() => setUpEngine(engine, { assignments: ["USI_Hash=1", "DepthLimit=3"] }, () => undefined));
  afterAll(() => engine.close());
  return engine;
}

export function readRecords(folder) {
  return readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8"));
}

/** `done` resolves when the client has finished, with the message that ended it, if any. */
export function startClient(engine, { port }, settings = {}) {
  const folder = settings.folder ?? scratchFolder();
  const output = [];
  const log = (line) => output.push(line);
  const defaults = { user: "alice", password: PASSWORD, games: 1, retries: 0, firstPauseMs: 1, log, warn: log };
  const connection = { host: "127.0.0.1", port, timeoutMs: 60_000, keepAliveMs: 0 };
  const client = new CsaClient(engine instanceof Engine ? new OwnPlayer(engine) : engine, {
    ...defaults,
    ...connection,
    folder,
    ...settings,
  });
  const done = client.run().catch((error) => error.message);
  return { client, done, output, folder, records: () => readRecords(folder) };
}
