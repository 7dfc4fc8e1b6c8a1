import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../../src/tools/serve/listen.ts";
import { createSiteServer } from "../../../src/tools/serve/site-server.ts";
import { BIN, scratchFolder, tsubame } from "../../support/process.js";
import { startServe } from "../../web/board-page.js";

async function startSite() {
  const folder = scratchFolder();
  const site = join(folder, "site");
  mkdirSync(join(site, "engine"), { recursive: true });
  writeFileSync(join(folder, "private.txt"), "private");
  writeFileSync(join(site, ".hidden"), "private");
  writeFileSync(join(site, "index.html"), "page");
  writeFileSync(join(site, "engine", "core.wasm"), "wasm");
  if (process.platform !== "win32") symlinkSync(join(folder, "private.txt"), join(site, "link.txt"));
  const server = createSiteServer(site);
  onTestFinished(() => void server.close());
  return listen(server, "127.0.0.1", 0);
}

/** Unlike fetch, it sends the path as it is written. */
function ask(url, path, options = {}) {
  return new Promise((resolve, reject) => {
    const answered = async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) });
    request(url, { path, agent: false, ...options }, answered)
      .on("error", reject)
      .end();
  });
}

test("files come with their type and the isolation headers", async () => {
  const url = await startSite();
  const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
  expect(await ask(url, "/?from=club")).toMatchObject({ status: 200, body: "page", headers: isolation });
  const wasm = await ask(url, "/engine/core.wasm");
  expect(wasm).toMatchObject({ body: "wasm", headers: { ...isolation, "content-type": "application/wasm" } });
  const again = await ask(url, "/engine/core.wasm", { headers: { "If-None-Match": wasm.headers.etag } });
  expect(again).toMatchObject({ status: 304, body: "", headers: isolation });
  expect(await ask(url, "/", { method: "HEAD" })).toMatchObject({ body: "", headers: { "content-length": "4" } });
  expect((await ask(url, "/", { method: "POST" })).status).toBe(405);
});

test("nothing but the site's own files is served", async () => {
  const url = await startSite();
  const paths = [
    "/../private.txt",
    "/%2e%2e/private.txt",
    "/..\\private.txt",
    "/link.txt",
    "/.hidden",
    "/engine",
    "/%",
  ];
  for (const path of paths) expect(await ask(url, path), path).toMatchObject({ status: 404, body: "Not Found\n" });
});

test("tsubame serve listens on loopback, and says when its port is taken", async () => {
  const { url, close } = await startServe(BIN);
  onTestFinished(() => void close());
  expect(new URL(url).hostname).toBe("127.0.0.1");
  expect((await ask(url, "/")).body).toContain("Content-Security-Policy");
  expect((await ask(url, "/LICENSES.txt")).body).toContain("tsshogi (MIT)");
  const second = await tsubame(["serve", "--port", new URL(url).port]);
  expect(second.status).not.toBe(0);
  expect(second.stderr).toContain("is in use: choose another with --port");
});

test("an empty host is refused rather than read as every address", async () => {
  await expect(listen(createSiteServer(scratchFolder()), "", 0)).rejects.toThrow("--host is empty");
});
