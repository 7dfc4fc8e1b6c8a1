// Adam, in the units of the stored integers. Each step ends by rounding the weights for the next forward pass.
#pragma once
#include "gradient.h"

struct Step {
  float rate, tacticalRate;
  /** Added to a gradient's usual size. It keeps a rare row from leaping at each of its few samples. */
  float damping;
  float largestInput;
  /** Makes up for the zeros that the mean square starts from. */
  float warmth;
};

constexpr float MOMENTUM = 0.9f, MEMORY = 0.999f;
/** The zones have many rows with few samples each, so they learn more slowly. */
constexpr float ZONE_RATE = 0.5f;

struct Weight {
  float value, mean, meanSquare;

  DEVICE void learn(const Step& step, float rate, float gradient) {
    mean += (1 - MOMENTUM) * (gradient - mean);
    meanSquare += (1 - MEMORY) * (gradient * gradient - meanSquare);
    value -= rate * mean / (sqrtf(meanSquare / step.warmth) + step.damping);
  }
};

/** A weight is the sum of its `own` part and of one that is `shared` by all king buckets, or by all king squares. */
struct Weights {
  Weight *own, *shared, *tactical;
  int buckets;
  u32* rows;
  i8* outputWeights;
  u8* tacticalWeights;
};

constexpr int SHARED_ROWS = FEATURES + 2;

DEVICE int updateOwn(Weight& stored, const Step& step, float gradient, float shared, float largest) {
  Weight own = stored;
  own.learn(step, step.rate, gradient);
  const float sum = fminf(fmaxf(shared + own.value, -largest), largest);
  own.value = sum - shared;
  stored = own;
  return rintf(sum);
}

DEVICE void updateLayer(const Weights& weights, const Step& step, float* gradient, int index) {
  const int row = index / WIDTH;
  const bool isOutput = row >= FEATURES;
  const int inputs = weights.buckets * FEATURES * WIDTH, first = isOutput ? inputs + index - FEATURES * WIDTH : index;
  const int stride = (isOutput ? 2 : FEATURES) * WIDTH, end = isOutput ? inputs + OUTPUT_ROWS * WIDTH : inputs;
  float total = 0;
  for (int at = first; at < end; at += stride) total += gradient[at];
  weights.shared[index].learn(step, step.rate, total);
  const float shared = weights.shared[index].value;
  for (int at = first; at < end; at += stride) {
    const int rounded = updateOwn(weights.own[at], step, gradient[at], shared, isOutput ? 127 : step.largestInput);
    const int next = fromPartner(rounded, 1);
    gradient[at] = 0;
    if (isOutput)
      weights.outputWeights[at - inputs] = rounded;
    else if (lane() % 2 == 0)
      weights.rows[at / 2] = weightPair(rounded, next);
  }
}

DEVICE void updateTactics(const Weights& weights, const Step& step, float* gradient, int index) {
  float total = 0;
  for (int copy = 0; copy < TACTICAL_COPIES; copy++) {
    total += gradient[copy * TACTICAL_ROWS * TACTICAL_NEURONS + index];
    gradient[copy * TACTICAL_ROWS * TACTICAL_NEURONS + index] = 0;
  }
  Weight& weight = weights.tactical[index];
  const bool isInZone = index / TACTICAL_NEURONS % ROWS_PER_SIDE >= BY_ZONE_SQUARE;
  weight.learn(step, step.tacticalRate * (isInZone ? ZONE_RATE : 1), total);
  weight.value = fminf(fmaxf(weight.value, -127), 127);
  weights.tacticalWeights[index] = int(rintf(weight.value)) + 128;
}

/** It clears the gradient. */
KERNEL takeStep(Weights weights, Step step, Batch batch) {
  const int first = warpIndex() * LANES + lane(), threads = warpCount() * LANES;
  for (int index = first; index < SHARED_ROWS * WIDTH; index += threads)
    updateLayer(weights, step, &batch.gradient->x, index);
  for (int index = first; index < TACTICAL_ROWS * TACTICAL_NEURONS; index += threads)
    updateTactics(weights, step, &batch.tacticalGradient->x, index);
}
