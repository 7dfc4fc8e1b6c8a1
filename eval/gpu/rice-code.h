// The packed rows of a tactical term, as in src/wasm/network/rice-code.ts.
#pragma once
#include "host.h"

constexpr int SHIFT_BITS = 3;

inline string packRows(const vector<float>& weights, int rowLength) {
  string bytes;
  size_t at = 0;
  const auto write = [&](int bits, int count) {
    bytes.resize((at + count + 7) / 8);
    for (int bit = 0; bit < count; bit++, at++) bytes[at / 8] |= (bits >> bit & 1) << at % 8;
  };
  for (size_t start = 0; start < weights.size(); start += rowLength) {
    vector<int> row, lengths(1 << SHIFT_BITS);
    for (int index = 0; index < rowLength; index++) {
      const int weight = i8(rintf(weights[start + index]));
      row.push_back(weight < 0 ? -2 * weight - 1 : 2 * weight);
      for (size_t shift = 0; shift < lengths.size(); shift++) lengths[shift] += (row.back() >> shift) + shift;
    }
    const int shift = std::min_element(lengths.begin(), lengths.end()) - lengths.begin();
    write(shift, SHIFT_BITS);
    for (int folded : row) {
      at += folded >> shift;
      write(2 * folded + 1, 1 + shift);
    }
  }
  return bytes;
}

inline vector<float> unpackRows(ByteReader& reader, int rowLength, int rows) {
  int byte = 0, at = 0;
  const auto read = [&](int count) {
    int bits = 0;
    for (int bit = 0; bit < count; bit++, at++) {
      if (at % 8 == 0) byte = reader.next<u8>();
      bits |= (byte >> at % 8 & 1) << bit;
    }
    return bits;
  };
  vector<float> weights;
  for (int row = 0; row < rows; row++)
    for (int index = 0, shift = read(SHIFT_BITS); index < rowLength; index++) {
      int high = 0;
      while (!read(1)) high++;
      const int folded = high << shift | read(shift);
      weights.push_back(folded >> 1 ^ -(folded & 1));
    }
  return weights;
}
