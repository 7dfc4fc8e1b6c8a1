import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError, messageOf, quote } from "../../base/errors.ts";

function explain(error: NodeJS.ErrnoException, host: string, port: number): string {
  if (error.code === "EADDRINUSE") return `port ${port} is in use: choose another with --port`;
  if (error.code === "EACCES") return `this user may not listen on port ${port}: choose another with --port`;
  if (error.code === "EADDRNOTAVAIL") return `${quote(host)} is not an address of this computer`;
  return `cannot listen on ${quote(host)}, port ${port}: ${messageOf(error)}`;
}

/** Resolves to the URL to open. Port 0 takes any free port. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  // Node reads an empty host as every address, which nobody should get by accident.
  if (host.trim() === "") throw new InputError("--host is empty: give an address, such as 127.0.0.1");
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new InputError(explain(error as NodeJS.ErrnoException, host, port));
  }
  const bound = server.address() as AddressInfo;
  if (bound.address === "0.0.0.0" || bound.address === "::") return `http://localhost:${bound.port}/`;
  return `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}/`;
}
