// Runs the kernels on an x86-64 CPU, for tests: one warp, whose lanes take turns on stacks of their own. A lane runs as
// far ahead as the others let it, which shows up a missing `syncLanes`.
#pragma once
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <utility>

#define DEVICE inline
#define OUTLINED inline
#define ANYWHERE inline
#define KERNEL inline void
#define __device__
#define __shared__

using std::abs, std::max, std::min;

struct uint2 {
  u32 x, y;
};
struct uint4 {
  u32 x, y, z, w;
};
struct float2 {
  float x, y;
};
struct float4 {
  float x, y, z, w;
};
inline struct {
  int x;
} threadIdx, blockIdx;
/** The other warps of the block never run, so it counts as a part of one. */
inline struct {
  struct {
    int operator*(int) const { return 1; }
  } x;
} gridDim;

namespace emulator {
constexpr size_t STACK_BYTES = 1 << 18;
alignas(16) inline char stacks[LANES][STACK_BYTES];
/** The last is the host's. */
inline void* stackTops[LANES + 1];
inline std::function<void()> kernel;
inline u64 offers[2][LANES];
inline int meetings[LANES];

extern "C" void switchStacks(void** from, void* to);
asm(".text; switchStacks: push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15; mov %rsp, (%rdi);"
    "mov %rsi, %rsp; pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret");

inline void switchTo(int next) {
  const int current = threadIdx.x;
  threadIdx.x = next;
  switchStacks(&stackTops[current], stackTops[next]);
}

inline void runLane() {
  kernel();
  if (meetings[threadIdx.x] != meetings[0]) abort();
  switchTo(threadIdx.x + 1);
}

/** Waits for all lanes, and returns what each offered. */
template <class Value> const u64* meet(Value value) {
  u64* table = offers[meetings[threadIdx.x]++ & 1];
  table[threadIdx.x] = 0;
  memcpy(&table[threadIdx.x], &value, sizeof value);
  switchTo((threadIdx.x + 1) % LANES);
  return table;
}

template <class Combine> u32 reduce(u32 value, Combine combine) {
  const u64* values = meet(value);
  u32 result = 0;
  for (int lane = LANES - 1; lane >= 0; lane--) result = combine(result, u32(values[lane]));
  return result;
}
}  // namespace emulator

inline void syncLanes() { emulator::meet(0); }
inline u32 lanesWhere(bool vote) {
  return emulator::reduce(vote, [](u32 bits, u32 bit) { return 2 * bits + bit; });
}
template <class Value> Value fromLane(Value value, int source) {
  memcpy(&value, &emulator::meet(value)[source % LANES], sizeof value);
  return value;
}
template <class Value> Value fromPartner(Value value, int bits) { return fromLane(value, threadIdx.x ^ bits); }
inline u32 sumOfLanes(u32 value) { return emulator::reduce(value, std::plus()); }
inline u32 unionOfLanes(u32 value) { return emulator::reduce(value, std::bit_or()); }
inline u32 largestOfLanes(u32 value) {
  return emulator::reduce(value, [](u32 a, u32 b) { return max(a, b); });
}

inline int __popc(u32 bits) { return __builtin_popcount(bits); }
inline int __ffs(u32 bits) { return __builtin_ffs(bits); }
inline int __clz(u32 bits) { return bits ? __builtin_clz(bits) : 32; }
inline int __dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += i8(a >> shift) * i8(b >> shift);
  return sum;
}
template <class Value> Value atomicAdd(Value* target, Value value) { return std::exchange(*target, *target + value); }
inline void atomicAdd(float4* sum, float4 add) {
  *sum = {sum->x + add.x, sum->y + add.y, sum->z + add.z, sum->w + add.w};
}
inline void atomicOr(u32* target, u32 bits) { *target |= bits; }

inline u32 clipPair(u32 pair) {
  return std::clamp<int>(i16(pair), 0, 255) | std::clamp<int>(i16(pair >> 16), 0, 255) << 16;
}
inline int addProducts(int sum, u32 pair, u32 weights) {
  return sum + u16(pair) * i8(weights) + u16(pair >> 16) * i8(weights >> 8);
}
inline u32 packHalves(float low, float high) {
  const _Float16 halves[] = {_Float16(low), _Float16(high)};
  return __builtin_bit_cast(u32, halves);
}
inline float2 unpackHalves(u32 pair) {
  return {__builtin_bit_cast(_Float16, u16(pair)), __builtin_bit_cast(_Float16, u16(pair >> 16))};
}
inline u64 nanoseconds() { return fromLane(std::chrono::steady_clock::now().time_since_epoch().count(), 0); }

inline void waitForDevice() {}
inline void clearBytes(void* target, size_t bytes) { memset(target, 0, bytes); }
inline void freeBytes(void* block) { free(block); }
inline void copyBytes(void* target, const void* source, size_t bytes) { memcpy(target, source, bytes); }
inline void* allocateBytes(size_t bytes) { return malloc(bytes); }
template <class Value> void setGlobal(Value& global, const Value& value) { global = value; }
template <class Kernel> int warpsFor(Kernel) { return 1; }

template <auto kernel, class... Arguments> void launch(Arguments... arguments) {
  using namespace emulator;
  emulator::kernel = [&] { kernel(arguments...); };
  for (int lane = 0; lane < LANES; lane++) {
    // What `switchStacks` pops: six registers, and where to go.
    void** top = reinterpret_cast<void**>(stacks[lane] + STACK_BYTES) - 8;
    top[6] = reinterpret_cast<void*>(runLane);
    stackTops[lane] = top;
    meetings[lane] = 0;
  }
  threadIdx.x = LANES;
  switchTo(0);
}
