import { describe, expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { LocalSearch } from "../../../src/wasm/local-search.ts";
import { loadNetwork } from "../../../src/wasm/network/load.ts";
import { loadCore, readNetworkFile } from "../../../src/node/platform.ts";
import { expectSameAsReference } from "../../support/network-checks.js";
import { lacksSharedData, sharedLines, sharedPath } from "../../support/shared.js";
import { randomNetwork } from "../../support/yaneuraou-file.js";

const core = loadCore();
const kp = (options) => randomNetwork("K+P", 256, 32, 32, options);

test.each([
  ["K-P 256x2-32-32", () => kp({ hash: 0x5c6464a9 })],
  ["K-P 256x2-32-32", () => kp({ spread: 20000 })],
  ["K-P 512x2-8-96", () => randomNetwork("K+P", 512, 8, 96)],
  ["K-A2 256x2-16-64", () => randomNetwork("K+A2", 256, 16, 64)],
  ["HalfKP 256x2-32-32", () => randomNetwork("HalfKP(Friend)", 256, 32, 32, { hash: 0x3e5aa6ee })],
])("a generated %s network evaluates as the reference does", (description, generate) => {
  const { network, warning } = expectSameAsReference(generate(), 5);
  expect([network.description, warning]).toEqual([description, undefined]);
});

test("the length decides the shape, and a wrong hash only warns", () => {
  const { bytes } = kp({ hash: 0x3e5aa6ee, description: "Features=HalfKP(Friend)[125388->256x2]" });
  expect(loadNetwork(core, { name: "odd.bin", bytes }).warning).toMatch(/read as K-P 256x2-32-32/);
});

describe("a network is refused by name and cause", () => {
  const { bytes } = kp({ hash: 0x5c6464a9, description: "Features=K+P" });
  const patched = (offset, patch) =>
    Buffer.concat([bytes.subarray(0, offset), patch, bytes.subarray(offset + patch.length)]);
  test.each([
    ["empty", Buffer.alloc(0), /truncated/],
    ["cut in its header", bytes.subarray(0, 20), /truncated/],
    ["one byte short", bytes.subarray(0, -1), /truncated: it has 893763 bytes.*needs 893764/],
    ["one byte long", Buffer.concat([bytes, Buffer.of(0)]), /too long/],
    ["of another version", patched(0, Buffer.of(0x20)), /version is 0x7af32f20/],
    ["a layer stack by its hash", kp({ hash: 0x3c203b32 }).bytes, /not a valid SFNN/],
    ["a layer stack by its string", kp({ description: "ModelType=SFNNWithoutPsqt;" }).bytes, /not a valid SFNN/],
    ["of another activation", kp({ description: "Features=K+P[1710->256x2],SCReLU" }).bytes, /activation SCReLU/],
    [
      "of other features",
      kp({ description: "Features=HalfKPE9(Friend)[1128492->256x2]" }).bytes,
      /features "HalfKPE9"/,
    ],
  ])("%s", (_name, damaged, message) => {
    const load = () => loadNetwork(core, { name: "bad.bin", bytes: damaged });
    expect(load).toThrow(message);
    expect(load).toThrow(/bad\.bin/);
  });
});

test.skipIf(lacksSharedData)("SuishoPetite gives YaneuraOu's values", () => {
  const loaded = loadNetwork(core, readNetworkFile(sharedPath("nets/suisho-petite")));
  loaded.setScale(24);
  const search = new LocalSearch(core, 1, loaded.network);
  const board = new Board(core);
  const vectors = sharedLines("../formats/nnue.md").flatMap((line) => {
    const [, sfen, value] = /^\| `(.+\/.+)` \| -?\d+ \| (-?\d+) \|$/.exec(line) ?? [];
    return sfen ? [[sfen, Number(value)]] : [];
  });
  expect(vectors).toHaveLength(22);
  expect(vectors.map(([sfen]) => [sfen, search.evaluate(board.setSfen(sfen))])).toEqual(vectors);
});
