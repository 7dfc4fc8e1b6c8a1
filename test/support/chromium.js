import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

const PROGRAM_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** What makes a page cross-origin isolated. */
export const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** @param {string[]} names */
export function findProgram(names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

const chromiumPath = process.env.CHROMIUM_PATH ?? findProgram(PROGRAM_NAMES);

/** For `skipIf`. CI never skips: there, a missing browser fails. */
export const lacksChromium = !chromiumPath && !process.env.CI;

/** A headless browser, which the caller closes. */
export async function launchChromium() {
  if (!chromiumPath) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM_PATH");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: chromiumPath, args: QUIET_FLAGS });
}

/**
 * Serves a folder on a free loopback port. `url` ends in a slash, and `requests` lists the paths asked for.
 * @param {string} folder
 * @param {object} [options]
 * @param {boolean} [options.isolated] Sends the isolation headers.
 * @param {Record<string, string>} [options.headers]
 * @param {Record<string, string | Uint8Array>} [options.files] More contents, by a path such as `/index.html`.
 */
export async function serveFolder(folder, { isolated = false, headers = {}, files = {} } = {}) {
  /** @type {string[]} */
  const requests = [];
  const server = createServer((request, response) => {
    // Parsing resolves any dot segments, so the path stays inside the folder.
    const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    requests.push(path);
    const common = { ...(isolated && ISOLATION_HEADERS), ...headers };
    try {
      const body = files[path] ?? readFileSync(join(folder, path));
      const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { ...common, "Content-Type": type }).end(body);
    } catch {
      response.writeHead(404, common).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
