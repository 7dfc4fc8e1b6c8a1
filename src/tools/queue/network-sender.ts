import { statSync } from "node:fs";
import type { Redis } from "ioredis";
import { InputError } from "../../base/errors.ts";
import { networkPaths, readNetworkFile } from "../../node/network-files.ts";
import type { Link } from "./link.ts";
import { packNetwork } from "./network-parcel.ts";
import { BEAT_MS, KEEP_MS, KEYS, sha256 } from "./protocol.ts";

function stampOf(location: string): string {
  const files = networkPaths(location).map((path) => statSync(path, { throwIfNoEntry: false }));
  return files.map((stats) => [stats?.ino, stats?.size, stats?.mtimeMs]).join();
}

/** Names networks by their contents, and puts those in Redis that it lacks. */
export class NetworkSender {
  private readonly files = new Map<string, { stamp: string; hash: string }>();
  private readonly sources = new Map<string, { path: string; checkedAt: number }>();
  private connection: Redis | undefined;

  constructor(private readonly link: Link) {}

  /** `location` is a file, or a folder that holds nn.bin. It is read again only when it or a companion has changed. */
  hashOf(location: string): string {
    const known = this.files.get(location);
    const stamp = stampOf(location);
    if (known?.stamp === stamp) return known.hash;
    const file = readNetworkFile(location);
    const hash = sha256(packNetwork(file));
    this.files.set(location, { stamp, hash });
    this.sources.set(hash, { path: file.name, checkedAt: -Infinity });
    return hash;
  }

  async provide(hash: string): Promise<void> {
    const source = this.sources.get(hash)!;
    if (performance.now() - source.checkedAt < BEAT_MS) return;
    const redis = (this.connection ??= this.link.connect());
    if ((await redis.pexpire(KEYS.network(hash), KEEP_MS)) === 0) {
      const parcel = packNetwork(readNetworkFile(source.path));
      if (sha256(parcel) !== hash) throw new InputError(`the network ${source.path} changed while jobs needed it`);
      await redis.set(KEYS.network(hash), parcel, "PX", KEEP_MS);
    }
    source.checkedAt = performance.now();
  }
}
