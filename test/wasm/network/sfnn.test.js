import { describe, expect, test } from "vitest";
import { loadCore } from "../../../src/node/platform.ts";
import { loadNetwork, recogniseNetwork } from "../../../src/wasm/network/load.ts";
import { expectRecordedValues, expectSameAsReference } from "../../support/network-checks.js";
import { randomSfnn, sfnnOutput } from "../../support/sfnn-file.js";
import { lacksSharedData } from "../../support/shared.js";

test.skipIf(lacksSharedData)("the small shape gives YaneuraOu's values, with either form of the progress table", () =>
  expectRecordedValues("SFNN_ka2_2048_8_64_progress8", [".", "embedded"]),
);

const named = { isNamed: true };
const withProgress = { isNamed: true, hasProgress: true };

test.each([
  ["ka2_256_8_64_progress8", 8, {}],
  ["ka2_4096_8_32", 1, {}],
  ["ka2_96_7_16_progress8", 8, { isEmbedded: true }],
  ["ka2_64_16_96", 1, { spread: 20000 }],
  ["kp_32_23_128", 1, {}],
  ["halfka2_32_15_32_k3k3", 9, {}],
  ["halfka1_32_32_32_k9k9", 81, named],
  ["halfkahm1_32_8_16_k9k9z", 81, named],
  ["halfkahm2_32_7_16_k13k13z", 169, {}],
  ["halfkpvm_32_8_16_k21k21", 441, {}],
  ["halfkp_32_8_16_k29k29", 841, {}],
  ["ka2_32_8_16_hand4", 4, {}],
  ["ka2_32_8_16_hand16", 16, {}],
  ["ka2_32_8_16_hand64", 64, {}],
  ["ka2_32_8_16_hand64z", 64, named],
  ["ka2_32_8_16_hand256", 256, {}],
  ["ka2_32_8_16_hand1024", 1024, {}],
  ["ka2_32_8_16_progress32", 32, withProgress],
  ["ka2_32_8_16_progress8ek", 9, withProgress],
  ["ka2_32_8_16_hand4_k3k3_progress3", 108, withProgress],
])("SFNN_%s evaluates as the reference does", (name, stacks, { isNamed, ...options }) => {
  const [features, width, first, second, ...rules] = name.split("_");
  const net = randomSfnn(features, Number(width), Number(first), Number(second), { stacks, ...options });
  const reference = (_net, setup) => sfnnOutput(net, setup, rules);
  const { network } = expectSameAsReference(net, width > 256 ? 2 : 5, { reference, shape: isNamed && `SFNN_${name}` });
  expect(network.description).toBe(`SFNN_${name}`);
});

const small = (options) => randomSfnn("ka2", 32, 8, 16, options);
const fileOf = ({ bytes, progressBytes }) => ({
  name: "my/nn.bin",
  bytes,
  progress: progressBytes && { name: "my/progress.bin", bytes: progressBytes },
});

test("a shape that the file leaves open is a guess with a warning, unless the file or the user names it", () => {
  expect(recogniseNetwork(fileOf(small({ stacks: 81 }))).warning).toMatch(/guess.*SFNN_ka2_32_8_16_k9k9z/);
  const stating = fileOf(small({ stacks: 81, description: "Network=SFNN_KA2_32_8_16_K9K9Z{LayerStack=81}" }));
  expect(recogniseNetwork(stating)).toMatchObject({ description: "SFNN_ka2_32_8_16_k9k9z", warning: undefined });
  expect(recogniseNetwork(stating, "sfnn_ka2_32_7_16_k9k9").description).toBe("SFNN_ka2_32_7_16_k9k9");
  expect(() => recogniseNetwork(stating, "SFNN_ka2_64_8_16_k9k9")).toThrow(/may be SFNN_ka2_32_8_16_k9k9 or/);
});

describe("an SFNN is refused by name and cause", () => {
  const net = small({ stacks: 8, description: "Network=SFNN-32{LayerStack=8}" });
  const STACK_BYTES = 8 + 8 * 36 + 16 * 36 + 32;
  test.each([
    ["cut in its weights", { bytes: net.bytes.subarray(0, 5000) }, /truncated: it ends inside its weights/],
    ["one byte short", { bytes: net.bytes.subarray(0, -1) }, /truncated: it ends inside its layers/],
    ["one stack short", { bytes: net.bytes.subarray(0, -STACK_BYTES) }, /truncated/],
    ["one byte long", { bytes: Buffer.concat([net.bytes, Buffer.of(0)]) }, /too long/],
    ["an nn16.bin", { bytes: Buffer.concat([Buffer.of(0x17), net.bytes.subarray(1)]) }, /nn16\.bin/],
    ["sharded", small({ description: "Network=SFNN_ka2_32_8_16_c16_s2x8" }), /sharded/],
    ["without progress.bin", { progressBytes: undefined }, /needs the progress\.bin/],
    ["with a short one", { progressBytes: net.progressBytes.subarray(8) }, /my\/progress\.bin.* 1003096 bytes/],
    ["with one of NaNs", { progressBytes: net.progressBytes.map(() => 255) }, /my\/progress\.bin.*no finite number/],
  ])("%s", (_name, change, message) => {
    const load = () => loadNetwork(loadCore(), fileOf({ ...net, ...change }));
    expect(load).toThrow(message);
    expect(load).toThrow(/my\/nn\.bin/);
  });

  test("wherever it is cut", () => {
    for (let length = 0; length < net.bytes.length; length += length < 200 ? 1 : 397)
      expect(() => recogniseNetwork(fileOf({ ...net, bytes: net.bytes.subarray(0, length) })), length).toThrow(
        /truncated/,
      );
  });
});
