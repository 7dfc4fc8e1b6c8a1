import type { Redis } from "ioredis";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeFolder } from "../../../node/files.ts";
import { replaceFile } from "../../../node/safe-write.ts";
import type { Link } from "../link.ts";
import { unpackNetwork } from "../network-parcel.ts";
import { KEEP_MS, KEYS, sha256 } from "../protocol.ts";

/** Redis has no sound copy. The job is dropped, and the coordinator sends both again. */
export class MissingNetwork extends Error {}

/** A worker's networks, in a temporary folder that only its user can read. */
export class NetworkCache {
  private root: string | undefined;
  private connection: Redis | undefined;
  private readonly downloads = new Map<string, Promise<void>>();
  private readonly lastUses = new Map<string, number>();

  constructor(private readonly link: Link) {}

  /** A folder with the nn.bin and the companions that have this hash. */
  async fetch(hash: string): Promise<string> {
    const folder = join(this.openRoot(), hash);
    if (!existsSync(join(folder, "nn.bin"))) {
      const download = this.downloads.get(hash) ?? this.download(hash, folder);
      this.downloads.set(hash, download);
      await download.finally(() => this.downloads.delete(hash));
    }
    this.lastUses.set(folder, performance.now());
    return folder;
  }

  close(): void {
    if (this.root) rmSync(this.root, { recursive: true, force: true });
  }

  /** Systems sweep their temporary folders, and a worker may run for weeks. */
  private openRoot(): string {
    if (!this.root || !existsSync(this.root)) this.root = mkdtempSync(join(tmpdir(), "tsubame-networks-"));
    return this.root;
  }

  private async download(hash: string, folder: string): Promise<void> {
    const redis = (this.connection ??= this.link.connect());
    const bytes = await redis.getBuffer(KEYS.network(hash));
    if (!bytes) throw new MissingNetwork();
    if (sha256(bytes) !== hash) {
      this.link.say(`The network ${hash} does not match its hash; it will be sent again`);
      await redis.del(KEYS.network(hash));
      throw new MissingNetwork();
    }
    this.dropUnused();
    makeFolder(folder);
    for (const [name, contents] of unpackNetwork(bytes)) replaceFile(join(folder, name), contents);
  }

  private dropUnused(): void {
    for (const [folder, lastUse] of this.lastUses) {
      if (performance.now() - lastUse < KEEP_MS) continue;
      rmSync(folder, { recursive: true, force: true });
      this.lastUses.delete(folder);
    }
  }
}
