import { statSync } from "node:fs";
import type { Redis } from "ioredis";
import { InputError } from "../../base/errors.ts";
import { readNetworkFile } from "../../node/platform.ts";
import type { Link } from "./link.ts";
import { BEAT_MS, KEEP_MS, KEYS, sha256 } from "./protocol.ts";

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.mtimeMs].join();
}

/** Names networks by their contents, and puts those in Redis that it lacks. */
export class NetworkSender {
  private readonly files = new Map<string, { path: string; stamp: string; hash: string }>();
  private readonly sources = new Map<string, { path: string; checkedAt: number }>();
  private connection: Redis | undefined;

  constructor(private readonly link: Link) {}

  /** `location` is a file, or a folder that holds nn.bin. It is read again only when it has changed. */
  hashOf(location: string): string {
    const known = this.files.get(location);
    if (known && known.stamp === stampOf(known.path)) return known.hash;
    const { name: path, bytes } = readNetworkFile(location);
    const hash = sha256(bytes);
    this.files.set(location, { path, stamp: stampOf(path), hash });
    this.sources.set(hash, { path, checkedAt: -Infinity });
    return hash;
  }

  async provide(hash: string): Promise<void> {
    const source = this.sources.get(hash)!;
    if (performance.now() - source.checkedAt < BEAT_MS) return;
    const redis = (this.connection ??= this.link.connect());
    if ((await redis.pexpire(KEYS.network(hash), KEEP_MS)) === 0) {
      const { bytes } = readNetworkFile(source.path);
      if (sha256(bytes) !== hash) throw new InputError(`the network ${source.path} changed while jobs needed it`);
      await redis.set(KEYS.network(hash), Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), "PX", KEEP_MS);
    }
    source.checkedAt = performance.now();
  }
}
