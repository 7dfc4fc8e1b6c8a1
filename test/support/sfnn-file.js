// Writes SFNN networks, and evaluates them in the plainest way, straight from the format's description.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../src/base/random.ts";
import { scratchFolder } from "./process.js";
import { activeRows, affine, FEATURES, randomValues, sumOfRows } from "./yaneuraou-file.js";

const padded = (count) => Math.ceil(count / 32) * 32;
const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const featuresNamed = (name) =>
  Object.keys(FEATURES).find((spelling) => spelling.replace(/\(.*|[_+]/g, "").toLowerCase() === name);

function compressed(values) {
  const payload = new Uint8Array(3 * values.length);
  let length = 0;
  for (let value of values) {
    for (; value < -64 || value > 63; value >>= 7) payload[length++] = value | 0x80;
    payload[length++] = value & 0x7f;
  }
  return [Buffer.from("COMPRESSED_LEB128"), Uint32Array.of(length), payload.subarray(0, length)];
}

/** `first` is 7, 15 and so on for a network with a shortcut. One with 8 stacks gets a progress table by default. */
export function randomSfnn(name, width, first, second, options = {}) {
  const { stacks: count = 1, hasProgress = count === 8, isEmbedded = false, spread = 20, description = "" } = options;
  const random = seededRandom(width, first, second);
  const features = featuresNamed(name);
  const layer = (outputs, inputs, size) => ({
    biases: randomValues(Int32Array, outputs, 4000, random),
    weights: randomValues(Int8Array, outputs * padded(inputs), size, random).map((weight, index) =>
      index % padded(inputs) < inputs ? weight : 0,
    ),
  });
  const biases = randomValues(Int16Array, width, 70, random).map((bias) => bias + 60);
  const rows = randomValues(Int16Array, FEATURES[features].rows * width, spread, random);
  const stacks = Array.from({ length: count }, () => [
    layer(Math.ceil(first / 8) * 8, width, 40),
    layer(second, 2 * first, 40),
    layer(1, second, 127),
  ]);
  const progress = hasProgress ? randomValues(Int32Array, 125388, 18000, random) : undefined;
  const pieces = [
    Uint32Array.of(0x7af32f16, isEmbedded ? 0x5370697d : 0x3c203b32, description.length),
    Buffer.from(description),
    Uint32Array.of(0x5f134ab8),
    ...compressed(biases),
    ...compressed(rows),
    ...(isEmbedded ? [Int32Array.of(0x6f50524f, -76 * 500), progress.map((weight) => weight + 500)] : []),
    ...stacks.flatMap((layers) => [Uint32Array.of(0x6333718a), ...layers.flatMap(Object.values)]),
  ];
  const progressBytes = progress && !isEmbedded ? bytesOf(Float64Array.from(progress, (q) => q / 65536)) : undefined;
  return {
    features,
    width,
    first,
    biases,
    rows,
    stacks,
    progress,
    progressBytes,
    bytes: Buffer.concat(pieces.map(bytesOf)),
  };
}

/** Returns the new folder. */
export function saveSfnn({ bytes, progressBytes }, evalOptions) {
  const folder = scratchFolder();
  const files = { "nn.bin": bytes, "progress.bin": progressBytes, "eval_options.txt": evalOptions };
  for (const [name, contents] of Object.entries(files)) if (contents) writeFileSync(join(folder, name), contents);
  return folder;
}

const third = (line) => Math.floor(line / 3);
const KING_RULES = {
  k3k3: [3, third],
  k9k9: [9, (r) => r],
  k9k9z: [9, (r, c) => (r <= 6 ? third(r) : 3 + 3 * (r - 7) + third(c))],
  k13k13z: [13, (r, c) => (r <= 6 ? r : 7 + 3 * (r - 7) + third(c))],
  k21k21: [21, (r, c) => (r <= 6 ? third(r) : 3 + 9 * (r - 7) + c)],
  k29k29: [29, (r, c) => (r <= 5 ? third(r) : 2 + 9 * (r - 6) + c)],
};
const HAND_GROUPS = { hand4: "B", hand16: "P B", hand64: "PLN SGR B", hand256: "PLN SG B R", hand1024: "P LN SG B R" };
const held = (hand, letters) => [...letters].reduce((sum, letter) => sum + hand[" PLNSBRG".indexOf(letter)], 0);

/** The number of buckets, and the position's. */
function bucketOf(rule, net, setup) {
  const byPlayers = (count, classOf) => [count ** 2, classOf(setup.side) * count + classOf(1 - setup.side)];
  const kingOf = (color) => Math.abs(80 * color - setup.squares.indexOf(8 + 16 * color));
  if (rule in KING_RULES) {
    const [count, classOf] = KING_RULES[rule];
    return byPlayers(count, (color) => classOf(kingOf(color) % 9, Math.floor(kingOf(color) / 9)));
  }
  if (rule in HAND_GROUPS) {
    const groups = HAND_GROUPS[rule].split(" ");
    const bitsOf = (color) =>
      groups.reduce((bits, group, bit) => bits | ((held(setup.hands[color], group) > 0) << bit), 0);
    return byPlayers(2 ** groups.length, bitsOf);
  }
  if (rule === "hand64z")
    return byPlayers(8, (color) => Math.min(7, Math.ceil(held(setup.hands[color], "PLLNNSSSGGGBBBBBRRRRR") / 4)));
  if (rule.endsWith("ek") && kingOf(0) % 9 <= 4 && kingOf(1) % 9 <= 4) return [9, 8];
  const count = Number(/\d+/.exec(rule));
  const sum = [0, 1]
    .flatMap((view) => activeRows("HalfKP(Friend)", setup, view))
    .reduce((total, row) => total + net.progress[row], 0);
  const thresholds = Array.from({ length: count - 1 }, (_, k) =>
    Math.round(65536 * Math.log((k + 1) / (count - k - 1))),
  );
  return [count, thresholds.filter((threshold) => threshold <= sum).length];
}

/** The raw output, before FV_SCALE. `rules` are in the order hand, king, progress. */
export function sfnnOutput(net, setup, rules) {
  const clamp = (value, top) => Math.max(0, Math.min(top, value));
  const half = net.width / 2;
  const products = [setup.side, 1 - setup.side].flatMap((view) => {
    const factors = Array.from(
      sumOfRows(net, setup, view).map((sum) => 2 * sum),
      (sum) => clamp(sum, 254),
    );
    return factors.slice(0, half).map((factor, index) => (factor * factors[half + index]) >> 9);
  });
  const stack = rules
    .map((rule) => bucketOf(rule, net, setup))
    .reduce((index, [count, bucket]) => index * count + bucket, 0);
  const through = (layer, inputs) => affine(inputs, net.stacks[stack][layer].weights, net.stacks[stack][layer].biases);
  const sums = through(0, products);
  const [shortcut = 0] = sums.splice(net.first);
  const squares = sums.map((sum) => Math.min(127, Math.floor(sum ** 2 / 2 ** 19)));
  const activate = (sum) => clamp(sum >> 6, 127);
  return through(2, through(1, [...squares, ...sums.map(activate)]).map(activate))[0] + shortcut;
}
