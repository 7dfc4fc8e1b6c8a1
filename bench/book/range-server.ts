// A server on the loopback address for one file, which need not exist as a whole.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { BookFile } from "../../src/engine/book/format/book-file.ts";

export interface RangeServer {
  url: string;
  requests: number;
  bytesSent: number;
  /** May be changed at any time. */
  behaviour: "ranges" | "whole" | "silent" | "failing";
  close(): void;
}

/** It allows other origins, but like many servers does not show them Content-Range. */
export async function serveRanges(file: Pick<BookFile, "size" | "read">, delayMs = 0): Promise<RangeServer> {
  const server = createServer(({ method, headers }, response) => {
    state.requests++;
    if (state.behaviour === "silent") return;
    const [, first, last] = (state.behaviour === "ranges" && /^bytes=(\d+)-(\d*)$/.exec(headers.range ?? "")) || [];
    const [start, end] = [Number(first ?? 0), Math.min(last ? Number(last) + 1 : Infinity, file.size)];
    response.writeHead(state.behaviour === "failing" ? 503 : first ? 206 : 200, {
      "Access-Control-Allow-Origin": "*",
      "Content-Length": end - start,
      ...(first && { "Content-Range": `bytes ${start}-${end - 1}/${file.size}` }),
    });
    const body = method === "HEAD" ? undefined : file.read(start, end - start);
    state.bytesSent += body?.length ?? 0;
    setTimeout(() => response.end(body), delayMs);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const state: RangeServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/book`,
    requests: 0,
    bytesSent: 0,
    behaviour: "ranges",
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return state;
}
