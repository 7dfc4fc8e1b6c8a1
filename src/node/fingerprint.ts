// Short names for contents, by which a resumed job knows its files.
import { createHash, type Hash } from "node:crypto";
import { chunksOf } from "./files.ts";

function shortDigest(hash: Hash): string {
  return hash.digest("hex").slice(0, 16);
}

export function fingerprintBytes(bytes: Uint8Array): string {
  return shortDigest(createHash("sha256").update(bytes));
}

/** The same as for its bytes, for a file of any size. */
export function fingerprintFile(path: string): string {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(path)) hash.update(chunk);
  return shortDigest(hash);
}
