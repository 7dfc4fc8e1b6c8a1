import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DEFAULT_SETTINGS } from "../../../src/tools/train/trainer/settings.ts";
import { decodeNetwork, encodeNetwork } from "../../../src/wasm/network/own-file.ts";
import { ROOT, scratchFolder } from "../../support/process.js";

export const HANDCRAFTED = { evalDir: "handcrafted", fvScale: 16 };

/** Twenty games of `tsubame selfplay`. */
export const GAMES = join(ROOT, "test", "fixtures", "train", "v1.games");

export function zippedFixture(name) {
  return gunzipSync(readFileSync(join(ROOT, "test", "fixtures", "train", `${name}.gz`)));
}

export function settingsWith(changes) {
  return { ...DEFAULT_SETTINGS, teacher: HANDCRAFTED, batchSize: 256, rate: 0.001, ...changes };
}

export function written(folder, name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

export function withByte(bytes, offset, value = bytes[offset] ^ 0x10) {
  const copy = Buffer.from(bytes);
  copy[offset] = value;
  return copy;
}

/** The path of the lite network's layer alone, which takes the built-in tactical term. */
export function plainNetwork() {
  const lite = decodeNetwork(readFileSync(join(ROOT, "eval", "tsubame-lite.nnue")));
  return written(scratchFolder(), "plain.nnue", encodeNetwork({ ...lite, tactics: undefined }));
}
