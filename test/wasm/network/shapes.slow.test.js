import { expect, test } from "vitest";
import { expectRecordedValues, expectSameAsReference } from "../../support/network-checks.js";
import { lacksSharedData } from "../../support/shared.js";
import { randomNetwork } from "../../support/yaneuraou-file.js";

test.each([
  [512, 16, 32, 0x3e5aa772, 128_415_992],
  [512, 8, 64, 0x3e5aa71c, 128_408_952],
  [512, 8, 96, 0x3e5aa70c, 128_410_136],
  [768, 16, 64, 0x3e5aa222, 192_624_536],
  [768, 8, 96, 0x3e5aa2cc, 192_613_400],
  [1024, 8, 32, 0x3e5ab7ec, 256_814_296],
  [1024, 8, 64, 0x3e5ab79c, 256_815_480],
  [1024, 8, 96, 0x3e5ab78c, 256_816_664],
])("HalfKP %ix2-%i-%i is recognised, and evaluates as the reference does", (width, first, second, hash, bytes) => {
  const net = randomNetwork("HalfKP(Friend)", width, first, second, { hash, description: "" });
  expect(net.bytes.length).toBe(bytes);
  const { network, warning } = expectSameAsReference(net, 3);
  expect([network.description, warning]).toEqual([`HalfKP ${width}x2-${first}-${second}`, undefined]);
});

test.each(["HalfKA1", "HalfKA2", "HalfKA_hm1", "HalfKA_hm2", "HalfKP_vm"])(
  "%s works under the classic layers",
  (name) => {
    const { network } = expectSameAsReference(randomNetwork(`${name}(Friend)`, 256, 32, 32), 5);
    expect(network.description).toBe(`${name} 256x2-32-32`);
  },
);

test.skipIf(lacksSharedData).each(["SFNN_halfka2_1024_7_64_k3k3", "SFNN_halfkahm2_1536_15_32_k3k3"])(
  "%s gives YaneuraOu's values",
  (shape) => expectRecordedValues(shape, ["."]),
);
