// The library in Firefox. The page reports to a loopback server, so no driver is needed.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { BOTH_PAGES, SEARCH } from "../library/pages.js";
import { serveFolder } from "../support/chromium.js";
import { ROOT, scratchFolder } from "../support/process.js";

const firefox = ["firefox-esr", "firefox"].find((name) => spawnSync(name, ["--version"]).status === 0);
/** A new profile would call home. */
const PREFERENCES = { "network.dns.disabled": true, "network.captive-portal-service.enabled": false };

async function onPage(request, reportUrl) {
  const report = (value) => fetch(reportUrl, { method: "POST", mode: "no-cors", body: JSON.stringify(value) });
  try {
    const engine = await window.createEngine();
    const { nodes, lines } = await engine.search(request);
    await engine.setOptions({ Threads: engine.build === "threaded" ? 2 : 1 });
    const stopper = new AbortController();
    const { bestMove } = await engine.search({
      signal: stopper.signal,
      moveTime: 600_000,
      onProgress: () => stopper.abort(),
    });
    await report({ build: engine.build, nodes, lines, bestMove });
  } catch (error) {
    await report({ error: String(error) });
  }
}

async function openInFirefox(url) {
  const profile = scratchFolder();
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", profile, url];
  const child = spawn(firefox ?? "firefox-esr", args, {
    stdio: "ignore",
    detached: true,
    env: { ...process.env, HOME: profile },
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    await closed;
  });
  await closed;
  return { error: "Firefox ended" };
}

test.skipIf(!firefox && !process.env.CI).each(BOTH_PAGES)(
  "the $build build searches the same tree as in Node, and can be stopped",
  async ({ isolated, build }) => {
    const engine = await createEngine();
    const { nodes, lines } = await engine.search(SEARCH);
    engine.terminate();

    const inbox = createServer().listen(0, "127.0.0.1");
    await once(inbox, "listening");
    const page = `<script type="module">import { createEngine } from "./index.js"; window.createEngine = createEngine;
      (${onPage})(${JSON.stringify(SEARCH)}, "http://127.0.0.1:${inbox.address().port}/")</script>`;
    const site = await serveFolder(join(ROOT, "dist", "browser"), { isolated, files: { "/index.html": page } });
    onTestFinished(() => [site, inbox].forEach((server) => server.close()));
    const reported = once(inbox, "request").then(([request, response]) => json(request).finally(() => response.end()));
    const bestMove = expect.stringMatching(/^\d\w\d\w$/);
    expect(await Promise.race([reported, openInFirefox(site.url)])).toEqual({ build, nodes, lines, bestMove });
  },
);
