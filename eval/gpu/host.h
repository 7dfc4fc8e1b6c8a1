// Memory on the device, and files.
#pragma once
#include <algorithm>
#include <cstring>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "position.h"

using std::string, std::vector;

inline void expect(bool isSo, const string& complaint) {
  if (!isSo) throw std::runtime_error(complaint);
}

template <class Item> class DeviceArray {
  std::unique_ptr<Item, void (*)(void*)> items;

public:
  const size_t count;

  /** Its bytes start as zeros. */
  explicit DeviceArray(size_t count)
      : items(static_cast<Item*>(allocateBytes(count * sizeof(Item))), freeBytes), count(count) {
    clear();
  }
  explicit DeviceArray(const vector<Item>& source) : DeviceArray(source.size()) {
    copyBytes(*this, source.data(), count * sizeof(Item));
  }

  operator Item*() const { return items.get(); }
  template <class Other> Other* as() const { return reinterpret_cast<Other*>(items.get()); }
  void clear() const { clearBytes(*this, count * sizeof(Item)); }
  vector<Item> read() const {
    vector<Item> copy(count);
    copyBytes(copy.data(), *this, count * sizeof(Item));
    return copy;
  }
};

inline string readFile(const string& path) {
  std::ifstream file(path, std::ios::binary);
  expect(file.good(), "cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline void writeFile(const string& path, const string& bytes) {
  expect((std::ofstream(path, std::ios::binary) << bytes).flush().good(), "cannot write " + path);
}

struct ByteReader {
  const string bytes;
  size_t at = 0;

  template <class Value> Value next() {
    expect(at + sizeof(Value) <= bytes.size(), "the file is cut off");
    Value value;
    memcpy(&value, &bytes[at], sizeof value);
    at += sizeof value;
    return value;
  }
};

template <class Value> string bytesOf(Value value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

/** The one array in a file of fitted weights under assembly/. */
inline vector<i8> readFittedWeights(const string& path, size_t count) {
  const string source = readFile(path);
  std::istringstream numbers(source.substr(source.find('[') + 1));
  vector<i8> weights;
  char separator;
  for (int weight; numbers >> weight >> separator;) {
    weights.push_back(weight);
    if (separator == ']') break;
  }
  expect(weights.size() == count, path + " does not have " + std::to_string(count) + " weights");
  return weights;
}

/** The position must be sound, and have both kings. */
inline Packed parseSfen(const string& sfen) {
  const auto typeNamed = [&](char letter) {
    const size_t type = string(" PLNSBRGK").find(toupper(letter));
    expect(type != string::npos, "not a bare SFEN: " + sfen);
    return int(type);
  };
  string board, side, hands;
  std::istringstream(sfen) >> board >> side >> hands;
  Packed packed{};
  packed.side = side == "w";
  int place = 0, promotion = 0, copies = 0;
  for (char letter : board) {
    if (isdigit(letter))
      place += letter - '0';
    else if (letter == '+')
      promotion = PROMOTED;
    else if (letter != '/') {
      expect(place < SQUARES, "not a bare SFEN: " + sfen);
      const int square = 9 * (8 - place % 9) + place / 9;
      packed.cells[bitOf(square)] |= makePiece(islower(letter) != 0, typeNamed(letter) + promotion)
                                     << 5 * wordOf(square);
      place++, promotion = 0;
    }
  }
  for (char letter : hands) {
    if (isdigit(letter))
      copies = 10 * copies + letter - '0';
    else if (letter != '-') {
      ((islower(letter) != 0) == packed.side ? packed.moversHand : packed.otherHand) +=
          std::max(copies, 1) * handUnit(typeNamed(letter));
      copies = 0;
    }
  }
  return packed;
}
