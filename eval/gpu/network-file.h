// Reads and writes the files of docs/training-formats.md, and reads the teachers'.
#pragma once
#include "host.h"
#include "rice-code.h"
#include "teacher.h"

/** Rows are WIDTH and TACTICAL_NEURONS wide. A narrower network leaves the rest at zero. */
struct NetworkFile {
  int width, scale;
  vector<u8> kingBuckets;
  vector<float> weights;
  /** Empty where the network takes the built-in term. */
  vector<float> tactics;

  int buckets() const { return *std::max_element(kingBuckets.begin(), kingBuckets.end()) + 1; }
  int rows() const { return buckets() * FEATURES + OUTPUT_ROWS; }
};

constexpr i8 ESCAPE = -128;

inline NetworkFile readNetwork(const string& path) {
  ByteReader reader{readFile(path), 8};
  expect(reader.bytes.rfind("TSUBNNUE", 0) == 0, path + " is not a network of Tsubame's");
  const u32 version = reader.next<u32>();
  reader.at = 20;
  const u32 model = reader.next<u32>();
  NetworkFile file{reader.next<int>(), reader.next<int>()};
  expect(version <= 2 && model == 0 && file.width <= WIDTH, path + " is not a layer of at most 512 neurons");
  for (int square = 0; square < KING_SQUARES; square++) file.kingBuckets.push_back(reader.next<u8>());
  file.weights.resize(file.rows() * WIDTH);
  for (int row = 0; row < file.rows(); row++)
    for (int neuron = 0; neuron < file.width; neuron++) {
      const i8 weight = reader.next<i8>();
      file.weights[row * WIDTH + neuron] = weight == ESCAPE ? reader.next<i16>() : weight;
    }
  if (version == 2) file.tactics = unpackRows(reader, TACTICAL_NEURONS, TACTICAL_ROWS);
  return file;
}

inline u32 crc32(const string& bytes) {
  u32 crc = ~0u;
  for (u8 byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  return ~crc;
}

inline void writeNetwork(const string& path, const NetworkFile& file) {
  string body =
      bytesOf(0) + bytesOf(file.width) + bytesOf(file.scale) + string(file.kingBuckets.begin(), file.kingBuckets.end());
  for (int row = 0; row < file.rows(); row++)
    for (int neuron = 0; neuron < file.width; neuron++) {
      const i16 weight = rintf(file.weights[row * WIDTH + neuron]);
      body += abs(weight) < -ESCAPE ? bytesOf(i8(weight)) : bytesOf(ESCAPE) + bytesOf(weight);
    }
  body += packRows(file.tactics, TACTICAL_NEURONS);
  body = bytesOf(u32(body.size() + 20)) + body;
  writeFile(path, "TSUBNNUE" + bytesOf(file.tactics.empty() ? 1 : 2) + bytesOf(crc32(body)) + body);
}

inline void readTeacher(const string& path, Teacher& teacher) {
  ByteReader reader{readFile(path), 8};
  const u32 description = reader.next<u32>();
  expect(reader.bytes.size() == 893752 + description, path + " is not a K-P 256x2-32-32 network");
  const auto readPairs = [&](void* target, int count) {
    for (int index = 0; index < count; index++) {
      const int low = reader.next<i16>();
      static_cast<u32*>(target)[index] = weightPair(low, reader.next<i16>());
    }
  };
  const auto readLayer = [&](auto& biases, auto& weights) {
    for (int& bias : biases) bias = reader.next<int>();
    for (int output = 0; output < LANES; output++)
      for (auto& inputs : weights) inputs[output] = reader.next<int>();
  };
  // A hash precedes each part.
  reader.at += description + 4;
  readPairs(teacher.biases, TEACHER_WIDTH / 2);
  readPairs(teacher.rows, TEACHER_ROWS * TEACHER_WIDTH / 2);
  reader.at += 4;
  readLayer(teacher.firstBiases, teacher.firstWeights);
  readLayer(teacher.secondBiases, teacher.secondWeights);
  teacher.outputBias = reader.next<int>();
  for (i8& weight : teacher.outputWeights) weight = reader.next<i8>();
}
