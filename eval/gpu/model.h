// A network on the device: its float weights for the trainer, and their rounded copies for the search.
#pragma once
#include "adam.h"
#include "network-file.h"

/** Half of its 16 neurons add, so each half goes to the start of a half here. It has no zones. */
inline vector<float> readBuiltInTactics() {
  const vector<i8> narrow = readFittedWeights("assembly/eval/tactics/weights.ts", 2 * BY_ZONE_SQUARE * 16);
  vector<float> wide(TACTICAL_ROWS * TACTICAL_NEURONS);
  for (size_t index = 0; index < narrow.size(); index++) {
    const int row = index / 16 / BY_ZONE_SQUARE * ROWS_PER_SIDE + index / 16 % BY_ZONE_SQUARE;
    wide[row * TACTICAL_NEURONS + index / 8 % 2 * TACTICAL_NEURONS / 2 + index % 8] = narrow[index];
  }
  return wide;
}

class Model {
  NetworkFile shape;
  DeviceArray<Weight> own, shared, tactical;
  DeviceArray<u32> rows;
  DeviceArray<i8> outputWeights;
  DeviceArray<u8> tacticalWeights;

  template <class Item> static void fill(const DeviceArray<Item>& target, const vector<Item>& items) {
    copyBytes(target, items.data(), items.size() * sizeof(Item));
  }

  void setLayer(const vector<float>& weights) {
    const int buckets = shape.buckets(), inputs = buckets * FEATURES * WIDTH;
    vector<Weight> means(shared.count), rests(own.count);
    vector<u32> pairs(rows.count);
    vector<i8> outputs;
    forEachWeight(
        [&](int index, int mean) { means[mean].value += weights[index] / (index < inputs ? buckets : KING_SQUARES); });
    forEachWeight([&](int index, int mean) { rests[index].value = weights[index] - means[mean].value; });
    for (int index = 0; index < inputs; index += 2)
      pairs[index / 2] = weightPair(rintf(weights[index]), rintf(weights[index + 1]));
    for (size_t index = inputs; index < own.count; index++) outputs.push_back(rintf(weights[index]));
    fill(shared, means), fill(own, rests), fill(rows, pairs), fill(outputWeights, outputs);
  }

  void setTactics(const vector<float>& weights) {
    vector<Weight> floats;
    vector<u8> bytes;
    for (float weight : weights) floats.push_back({weight}), bytes.push_back(rintf(weight) + 128);
    fill(tactical, floats), fill(tacticalWeights, bytes);
  }

  /** Gives each weight's index, and that of the part that it shares. */
  template <class Visit> void forEachWeight(Visit visit) const {
    const int inputs = shape.buckets() * FEATURES * WIDTH;
    for (int index = 0; index < inputs; index++) visit(index, index % (FEATURES * WIDTH));
    for (int index = 0; index < OUTPUT_ROWS * WIDTH; index++)
      visit(inputs + index, FEATURES * WIDTH + index % (2 * WIDTH));
  }

public:
  const bool hasOwnTactics;
  /** Of Adam, so far. */
  int steps = 0;

  explicit Model(const NetworkFile& file)
      : shape{file.width, file.scale, file.kingBuckets},
        own(file.weights.size()),
        shared(SHARED_ROWS * WIDTH),
        tactical(TACTICAL_ROWS * TACTICAL_NEURONS),
        rows(file.buckets() * FEATURES * WIDTH / 2),
        outputWeights(OUTPUT_ROWS * WIDTH),
        tacticalWeights(tactical.count),
        hasOwnTactics(!file.tactics.empty()) {
    setLayer(file.weights);
    setTactics(hasOwnTactics ? file.tactics : readBuiltInTactics());
  }

  NetworkFile toFile() const {
    NetworkFile file = shape;
    const vector<Weight> means = shared.read(), rests = own.read();
    forEachWeight([&](int index, int mean) { file.weights.push_back(rests[index].value + means[mean].value); });
    if (hasOwnTactics)
      for (const Weight& weight : tactical.read()) file.tactics.push_back(weight.value);
    return file;
  }

  Weights weights() const { return {own, shared, tactical, shape.buckets(), rows, outputWeights, tacticalWeights}; }

  Network network() const {
    Network network{rows.as<uint4>(), outputWeights.as<uint2>(), tacticalWeights.as<uint2>(), shape.scale};
    std::copy(shape.kingBuckets.begin(), shape.kingBuckets.end(), network.kingBuckets);
    return network;
  }
};

struct Schedule {
  double samples;
  /** Up to 16,384, since a vector's number has 16 bits. */
  int batchSize;
  /** Its rates are the highest. They rise to that over the first steps, and then fall steadily to 0. */
  Step step;
};

inline void train(Model& model, const Lesson& lesson, const Schedule& schedule, Random& random) {
  constexpr int WARMING_STEPS = 100;
  const int size = schedule.batchSize, inputRows = model.weights().buckets * FEATURES, rows = inputRows + OUTPUT_ROWS;
  expect(size > 0 && size <= 16384, "a batch holds from 1 to 16,384 samples");
  const DeviceArray<uint4> vectors(4 * size * ROW_VECTORS);
  const DeviceArray<u32> counts(rows + 1);
  const DeviceArray<u16> members(size_t(rows) * 2 * size);
  const DeviceArray<uint2> chunks(rows + 2 * (MOST_PIECES + 1) * size / CHUNK);
  const DeviceArray<float4> gradient(rows * WIDTH / 4),
      tacticalGradient(TACTICAL_COPIES * TACTICAL_ROWS * TACTICAL_NEURONS / 4);
  const Batch batch{size, inputRows, vectors, counts, members, chunks, counts + rows, gradient, tacticalGradient};
  const Network network = model.network();
  for (int done = 0, steps = schedule.samples / size; done < steps; done++) {
    const float share = fminf(float(done + 1) / WARMING_STEPS, 1) * (1 - float(done) / steps);
    Step step = schedule.step;
    step.rate *= share;
    step.tacticalRate *= share;
    step.warmth = 1 - powf(MEMORY, ++model.steps);
    counts.clear();
    launch<studyBatch>(network, lesson, batch, random.bits());
    launch<gatherGradient>(batch);
    launch<takeStep>(model.weights(), step, batch);
  }
  waitForDevice();
}
