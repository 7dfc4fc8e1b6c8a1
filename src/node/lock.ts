// A lock is a local socket with a name. The system frees it however the process ends, so none is ever left behind.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";

export type Release = () => void;

/** Some versions of Node pad a shorter abstract name and others do not, so they would not see each other's locks. */
const ABSTRACT_NAME_LENGTH = 108;

/** Resolves to undefined if the name is taken. */
async function listenAt(address: string): Promise<Release | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(address), "listening");
    return () => void server.close();
  } catch (error) {
    // Where sockets are forbidden, work goes on without a lock.
    return (error as NodeJS.ErrnoException).code === "EADDRINUSE" ? undefined : () => undefined;
  }
}

/** A socket's file outlives a killed process, but then refuses connections. */
async function listenAtFile(path: string): Promise<Release | undefined> {
  const release = await listenAt(path);
  if (release) return release;
  const probe = connect(path);
  try {
    await once(probe, "connect");
    return undefined;
  } catch {
    rmSync(path, { force: true });
    return listenAt(path);
  } finally {
    probe.destroy();
  }
}

/** Resolves to undefined if a process on this machine holds the lock for `realPath`. */
export function tryLock(realPath: string, platform = process.platform): Promise<Release | undefined> {
  const spelling = platform === "linux" ? realPath : realPath.toLowerCase();
  const name = `tsubame-${createHash("sha256").update(spelling).digest("hex").slice(0, 32)}`;
  if (platform === "linux") return listenAt(`\0${name}`.padEnd(ABSTRACT_NAME_LENGTH, "-"));
  return platform === "win32" ? listenAt(`\\\\.\\pipe\\${name}`) : listenAtFile(join("/tmp", `${name}.sock`));
}
