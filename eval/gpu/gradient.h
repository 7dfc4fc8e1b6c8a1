// The gradient of a batch. The forward pass is the engine's integer arithmetic, so rounding holds no surprises later.
//
// Adding each sample's gradient to its eighty rows would queue up on the busy ones. So a sample only leaves its
// gradient in a table and its number with each row, and a second kernel gathers them.
#pragma once
#include "games.h"

/** The loss is that of assembly/train/loss.ts. */
constexpr float VALUE_UNIT = 600, TAIL_SLOPE = 0.015f;
constexpr int SCORE_CAP = 4500;
/** As in assembly/search/node.ts. */
constexpr int MEAN_TACTICS = 60;

DEVICE float winRate(float value) { return 1 / (1 + expf(-value / VALUE_UNIT)); }
DEVICE float squash(float value) { return winRate(value) + TAIL_SLOPE * value / VALUE_UNIT; }
DEVICE float slopeAt(float value) { return winRate(value) * (1 - winRate(value)) + TAIL_SLOPE; }

struct Lesson {
  const Sample* samples;
  u32 first, end;
  /** The share of a position's target that is the next position's. */
  float lookAhead;
  /** The teachers' share in each quiet position's score. */
  float anchorShare;
  /** The weight of a second loss, which keeps the network's value near the truth without the tactical term. */
  float aloneWeight;
  bool learnsTactics;
};

DEVICE float sumOfFloats(float value) {
#pragma unroll
  for (int bits = 1; bits < LANES; bits *= 2) value += fromPartner(value, bits);
  return value;
}

DEVICE const Sample& drawSample(const Lesson& lesson, Random& random, int heldOut) {
  // Where no sample fits, any will do rather than hang the device.
  for (int tries = 1000;; tries--) {
    Random mine(random.bits(), lane());
    const u32 index = lesson.first + mine.below(lesson.end - lesson.first), flags = lesson.samples[index].flags;
    const u32 fit = lanesWhere((flags & (IS_QUIET | IS_HELD_OUT)) == (IS_QUIET | heldOut) || tries == 0);
    if (fit) return lesson.samples[fromLane(index, __ffs(fit) - 1)];
  }
}

/** A fading mean of the line's scores. Each lane has a ply, and the last has what is left. */
DEVICE float targetOf(const Lesson& lesson, const Sample& sample) {
  const float weight = powf(lesson.lookAhead, lane()) * (lane() == LANES - 1 ? 1 : 1 - lesson.lookAhead);
  const int plies = min(lane(), int(sample.followers));
  const Sample& later = (&sample)[plies];
  const auto seen = [&](int score) { return squash(clamp(plies & 1 ? -score : score, -SCORE_CAP, SCORE_CAP)); };
  const float trust = later.flags & IS_QUIET ? lesson.anchorShare : 0;
  return sumOfFloats(weight * ((1 - trust) * seen(later.score) + trust * seen(later.anchor)));
}

constexpr int CHUNK = 128, TACTICAL_COPIES = 4;

struct Batch {
  int size, firstOutputRow;
  /** For each sample and view, in halves: the gradient of the accumulator, and that of the output row. */
  uint4* vectors;
  /** By row: how many vectors it has, and their numbers. */
  u32* counts;
  u16* members;
  /** Each stands for up to CHUNK members of a row. The last count is theirs. */
  uint2* chunks;
  u32* chunkCount;
  float4* gradient;
  /** Several copies, which take turns. */
  float4* tacticalGradient;
};

DEVICE void enrol(const Batch& batch, int row, int vector) {
  const u32 place = atomicAdd(batch.counts + row, 1u);
  batch.members[size_t(row) * 2 * batch.size + place] = vector;
  if (place % CHUNK == 0) batch.chunks[atomicAdd(batch.chunkCount, 1u)] = {u32(row), place};
}

/** Gradients lack constant factors, which Adam ignores. */
DEVICE void differentiate(uint4 pairs, uint2 weights, float gradient, uint4* ofSums, uint4* ofWeights) {
  const u32 sums[] = {pairs.x, pairs.y, pairs.z, pairs.w},
            bytes[] = {weights.x, weights.x >> 16, weights.y, weights.y >> 16};
  u32 forSums[4], forWeights[4];
#pragma unroll
  for (int pair = 0; pair < 4; pair++) {
    const u32 clipped = clipPair(sums[pair] ^ EMPTY_PAIR);
    const float low = clipped & 255, high = clipped >> 16, step = gradient / 256;
    forSums[pair] =
        packHalves(low < 255 ? step * low * i8(bytes[pair]) : 0, high < 255 ? step * high * i8(bytes[pair] >> 8) : 0);
    forWeights[pair] = packHalves(step * low * low, step * high * high);
  }
  *ofSums = {forSums[0], forSums[1], forSums[2], forSums[3]};
  *ofWeights = {forWeights[0], forWeights[1], forWeights[2], forWeights[3]};
}

DEVICE void addTacticalGradient(const Batch& batch, const TacticalSums& tactics, float gradient) {
  const auto of = [&](int neuron) { return gradient * TacticalSums::sign() * tactics.sums[neuron] / 8; };
  float4* copy = batch.tacticalGradient + warpIndex() % TACTICAL_COPIES * TACTICAL_ROWS * TACTICAL_NEURONS / 4;
  for (int index = lane() >> 2; index < tacticalRows().count; index += 8) {
    float4* target = copy + 2 * (4 * tacticalRows().rows[index] + (lane() & 3));
    atomicAdd(target, float4{of(0), of(1), of(2), of(3)});
    atomicAdd(target + 1, float4{of(4), of(5), of(6), of(7)});
  }
}

/** Returns the squared error. Without a `batch` it only measures. */
DEVICE float study(const Network& network, const Lesson& lesson, const Sample& sample, const Batch* batch, int index) {
  const Position position = unpack(sample.position);
  const float target = targetOf(lesson, sample);
  takeSurvey(position);
  listTacticalRows(position);
  Accumulator sums[2];
  int outputRows[2], output = 0;
#pragma unroll
  for (int color = BLACK; color <= WHITE; color++) {
    const View view(network, color, position.kingOf(color));
    const int count = listRows(position, view), vector = 4 * index + 2 * color;
    outputRows[color] = view.outputRow(position.side());
    if (batch)
      for (int place = lane(); place <= count; place += LANES)
        enrol(*batch, place < count ? rowList()[place] : batch->firstOutputRow + outputRows[color],
              vector + (place == count));
    sums[color] = sumListedRows(network, count);
    output += outputOf(network, sums[color], outputRows[color]);
  }
  const TacticalSums tactics = sumTacticalRows(network.tacticalWeights);
  const float alone = float(int(sumOfLanes(output))) / network.scale, value = alone + tactics.value();
  const float error = squash(value) - target;
  if (!batch) return error * error;

  const float gradient = error * slopeAt(value);
  const float total =
      gradient + lesson.aloneWeight * (squash(alone + MEAN_TACTICS) - target) * slopeAt(alone + MEAN_TACTICS);
#pragma unroll
  for (int color = BLACK; color <= WHITE; color++) {
    const uint2* weights = network.outputWeights + outputRows[color] * ROW_VECTORS + lane();
    uint4* vector = batch->vectors + (4 * index + 2 * color) * ROW_VECTORS + lane();
    differentiate(sums[color].low, weights[0], total, vector, vector + ROW_VECTORS);
    differentiate(sums[color].high, weights[LANES], total, vector + LANES, vector + ROW_VECTORS + LANES);
  }
  if (lesson.learnsTactics) addTacticalGradient(*batch, tactics, gradient);
  return error * error;
}

KERNEL studyBatch(Network network, Lesson lesson, Batch batch, u32 seed) {
  for (int index = warpIndex(); index < batch.size; index += warpCount()) {
    Random random(seed, index);
    study(network, lesson, drawSample(lesson, random, 0), &batch, index);
  }
}

KERNEL measureLoss(Network network, Lesson lesson, int heldOut, int count, double* loss) {
  float sum = 0;
  for (int index = warpIndex(); index < count; index += warpCount()) {
    Random random(0, index);
    sum += study(network, lesson, drawSample(lesson, random, heldOut), nullptr, 0);
  }
  if (lane() == 0) atomicAdd(loss, double(sum) / count);
}

KERNEL gatherGradient(Batch batch) {
  for (u32 task = warpIndex(); task < 2 * *batch.chunkCount; task += warpCount()) {
    const u32 row = batch.chunks[task / 2].x, first = batch.chunks[task / 2].y,
              end = min(first + CHUNK, batch.counts[row]);
    const u16* members = batch.members + size_t(row) * 2 * batch.size;
    const int mine = task % 2 * LANES + lane();
    float sums[8] = {};
#pragma unroll 8
    for (u32 place = first; place < end; place++) {
      const uint4 vector = batch.vectors[members[place] * ROW_VECTORS + mine];
      const u32 pairs[] = {vector.x, vector.y, vector.z, vector.w};
#pragma unroll
      for (int pair = 0; pair < 4; pair++)
        sums[2 * pair] += unpackHalves(pairs[pair]).x, sums[2 * pair + 1] += unpackHalves(pairs[pair]).y;
    }
    float4* target = batch.gradient + 2 * (row * ROW_VECTORS + mine);
    atomicAdd(target, float4{sums[0], sums[1], sums[2], sums[3]});
    atomicAdd(target + 1, float4{sums[4], sums[5], sums[6], sums[7]});
  }
}
