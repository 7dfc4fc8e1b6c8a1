// Writes networks in YaneuraOu's format, and evaluates them in the plainest way, straight from the format's description.
import { seededRandom } from "../../src/base/random.ts";

/** By the name in a file's description. `kings` gives the kings' rows, and `block` the rows for each own king. */
export const FEATURES = {
  "K+P": { rows: 1710, block: 0, kings: (own, other) => [1548 + own, 1629 + other] },
  "K+A2": { rows: 1791, block: 0, kings: (own, other) => [1548 + own, 1548 + other, 1629 + own, 1710 + other] },
  "HalfKP(Friend)": { rows: 125388, block: 1548, kings: () => [] },
  "HalfKP_vm(Friend)": { rows: 69660, block: 1548, kings: () => [] },
  "HalfKA1(Friend)": { rows: 138510, block: 1710, kings: (own, other) => [1548 + own, 1629 + other] },
  "HalfKA_hm1(Friend)": { rows: 76950, block: 1710, kings: (own, other) => [1548 + own, 1629 + other] },
  "HalfKA2(Friend)": { rows: 131949, block: 1629, kings: (own, other) => [1548 + own, 1548 + other] },
  "HalfKA_hm2(Friend)": { rows: 73305, block: 1629, kings: (own, other) => [1548 + own, 1548 + other] },
};

/** Repeats a block of prime length, so that filling 250 MB is quick and rows still differ. */
export function randomValues(Type, length, spread, random) {
  const values = new Type(length);
  const block = Math.min(length, 65537);
  for (let index = 0; index < block; index++) values[index] = Math.round((random() * 2 - 1) * spread);
  for (let filled = block; filled < length; filled *= 2) values.copyWithin(filled, 0, filled);
  return values;
}

export function randomNetwork(features, width, firstSize, secondSize, { hash = 0, description, spread = 24 } = {}) {
  const random = seededRandom(width, firstSize, secondSize);
  const parts = {
    biases: randomValues(Int16Array, width, 40, random),
    rows: randomValues(Int16Array, FEATURES[features].rows * width, spread, random),
    firstBiases: randomValues(Int32Array, firstSize, 4000, random),
    firstWeights: randomValues(Int8Array, firstSize * 2 * width, 6, random),
    secondBiases: randomValues(Int32Array, secondSize, 3000, random),
    secondWeights: randomValues(Int8Array, secondSize * 32, 60, random),
    outputBias: randomValues(Int32Array, 1, 3000, random),
    outputWeights: randomValues(Int8Array, secondSize, 127, random),
  };
  const text = Buffer.from(
    description ?? `Features=${features}[${FEATURES[features].rows}->${width}x2],Network=AffineTransform`,
  );
  const { biases, rows, ...layers } = parts;
  const pieces = [
    Uint32Array.of(0x7af32f16, hash, text.length),
    text,
    Uint32Array.of(0),
    biases,
    rows,
    Uint32Array.of(0),
    ...Object.values(layers),
  ];
  const bytes = Buffer.concat(pieces.map((piece) => new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength)));
  return { features, width, ...parts, bytes };
}

// By piece type: the first row for a friend and for an enemy.
const GOLD = [738, 819];
const BOARD = {
  1: [90, 171],
  2: [252, 333],
  3: [414, 495],
  4: [576, 657],
  5: [900, 981],
  6: [1224, 1305],
  13: [1062, 1143],
  14: [1386, 1467],
};
const HAND = { 1: [1, 20], 2: [39, 44], 3: [49, 54], 4: [59, 64], 5: [79, 82], 6: [85, 88], 7: [69, 74] };

export function activeRows(features, { squares, hands }, view) {
  const rows = [];
  const kings = [];
  const turned = (square) => (view ? 80 - square : square);
  const isMirrored = features.includes("_") && turned(squares.indexOf(8 + 16 * view)) >= 45;
  squares.forEach((piece, square) => {
    const at = turned(square);
    const seen = isMirrored ? (8 - Math.floor(at / 9)) * 9 + (at % 9) : at;
    const enemy = (piece >> 4) ^ view;
    if ((piece & 15) === 8) kings[enemy] = seen;
    else if (piece) rows.push((BOARD[piece & 15] ?? GOLD)[enemy] + seen);
  });
  hands.forEach((hand, color) =>
    hand.forEach((count, type) => {
      for (let copy = 0; copy < count; copy++) rows.push(HAND[type][color ^ view] + copy);
    }),
  );
  while (rows.length < 38) rows.push(0);
  return [...rows, ...FEATURES[features].kings(...kings)].map((row) => kings[0] * FEATURES[features].block + row);
}

export function affine(inputs, weights, biases) {
  const stride = weights.length / biases.length;
  return Array.from(biases, (bias, output) =>
    inputs.reduce((sum, input, index) => sum + input * weights[output * stride + index], bias),
  );
}

export function sumOfRows(net, setup, view) {
  const sums = Int16Array.from(net.biases);
  for (const row of activeRows(net.features, setup, view)) {
    for (let index = 0; index < net.width; index++) sums[index] += net.rows[row * net.width + index];
  }
  return sums;
}

/** The raw output, before FV_SCALE. */
export function referenceOutput(net, setup) {
  const clamp = (value) => Math.max(0, Math.min(127, value));
  const inputs = [setup.side, 1 - setup.side].flatMap((view) => Array.from(sumOfRows(net, setup, view), clamp));
  const first = affine(inputs, net.firstWeights, net.firstBiases).map((sum) => clamp(sum >> 6));
  const second = affine(first, net.secondWeights, net.secondBiases).map((sum) => clamp(sum >> 6));
  return affine(second, net.outputWeights, net.outputBias)[0];
}
