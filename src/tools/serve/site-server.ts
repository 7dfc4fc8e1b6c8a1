// A web server for one folder of static files. A request only ever looks up a name in the list made at the start,
// so no spelling of a path can reach another file.
import { createReadStream, readdirSync } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from "node:http";
import { extname, join } from "node:path";
import { pipeline } from "node:stream/promises";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const COMMON_HEADERS = {
  // The first two isolate the page, which gives it shared memory and so threads.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
};

/** Pairs of a URL path and its file. Links and hidden files are left out. */
function listFiles(folder: string, prefix = "/"): [string, string][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name);
    const url = prefix + encodeURIComponent(entry.name);
    if (entry.name.startsWith(".")) return [];
    if (entry.isDirectory()) return listFiles(path, `${url}/`);
    return entry.isFile() ? [[url, path]] : [];
  });
}

function refuse(response: ServerResponse, status: number, headers = {}): void {
  response.writeHead(status, { ...COMMON_HEADERS, ...headers, "Content-Type": CONTENT_TYPES[".txt"] });
  response.end(`${STATUS_CODES[status]}\n`);
}

async function answer(files: Map<string, string>, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405, { Allow: "GET, HEAD" });
  const [path = "/"] = (request.url ?? "/").split("?");
  const file = files.get(path === "/" ? "/index.html" : path);
  if (file === undefined) return refuse(response, 404);
  const { size, ctimeMs } = await stat(file);
  const headers = { ...COMMON_HEADERS, ETag: `"${size}-${ctimeMs}"` };
  if (request.headers["if-none-match"] === headers.ETag) return void response.writeHead(304, headers).end();
  response.writeHead(200, {
    ...headers,
    "Content-Type": CONTENT_TYPES[extname(file)] ?? "application/octet-stream",
    "Content-Length": size,
  });
  if (request.method === "HEAD") response.end();
  else await pipeline(createReadStream(file), response);
}

export function createSiteServer(folder: string): Server {
  const files = new Map(listFiles(folder));
  return createServer((request, response) => {
    answer(files, request, response).catch(() => (response.headersSent ? response.destroy() : refuse(response, 404)));
  });
}
