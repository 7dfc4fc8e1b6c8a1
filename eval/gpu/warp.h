// A warp of 32 lanes works on one position at a time. Unless a comment says otherwise, all its lanes hold the same
// values and take the same branches.
#pragma once
#include <cstdint>
#include <stdexcept>

using u8 = uint8_t;
using i8 = int8_t;
using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
using u64 = unsigned long long;

constexpr int LANES = 32;
constexpr int WARPS_PER_BLOCK = 4;

#ifdef __CUDACC__
#include "device.h"
#else
#include "emulator.h"
#endif

DEVICE int lane() { return threadIdx.x % LANES; }
DEVICE int warpInBlock() { return threadIdx.x / LANES; }
DEVICE int warpIndex() { return blockIdx.x * WARPS_PER_BLOCK + warpInBlock(); }
DEVICE int warpCount() { return gridDim.x * WARPS_PER_BLOCK; }

DEVICE int lanesBefore(u32 lanes) { return __popc(lanes & ((1u << lane()) - 1)); }

/** Each lane that `wants` to adds its own item. */
template <class Item> DEVICE void append(Item* list, int& count, bool wants, int item) {
  const u32 lanes = lanesWhere(wants);
  if (wants) list[count + lanesBefore(lanes)] = item;
  count += __popc(lanes);
}

/** Writes what every lane reads, once all have read the old value. */
template <class Value> DEVICE void publish(Value& target, Value value) {
  syncLanes();
  target = value;
  syncLanes();
}

/** Takes `count` places from a counter that all warps share, and returns the first. */
DEVICE u32 claim(u32* counter, u32 count) { return fromLane(lane() == 0 ? atomicAdd(counter, count) : 0u, 0); }

ANYWHERE int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

ANYWHERE u32 scramble(u32 bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352d;
  bits = (bits ^ bits >> 15) * 0x846ca68b;
  return bits ^ bits >> 16;
}

struct Random {
  u64 state;

  ANYWHERE Random(u32 seed, u32 stream) : state(u64(scramble(seed)) << 32 | scramble(stream)) {}
  ANYWHERE u32 bits() {
    state = state * 6364136223846793005 + 1442695040888963407;
    return scramble(state >> 32);
  }
  ANYWHERE u32 below(u32 bound) { return u64(bits()) * bound >> 32; }
  ANYWHERE bool happens(float chance) { return (bits() >> 8) < chance * (1 << 24); }
};
