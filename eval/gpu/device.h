// All that is used of CUDA beyond plain arithmetic. emulator.h has the same for a CPU.
#pragma once
#include <cuda_fp16.h>

#define DEVICE __device__ __forceinline__
#define OUTLINED __device__ __noinline__
#define ANYWHERE __host__ __device__ inline
#define KERNEL __global__ void

DEVICE void syncLanes() { __syncwarp(); }
DEVICE u32 lanesWhere(bool vote) { return __ballot_sync(~0u, vote); }
template <class Value> DEVICE Value fromLane(Value value, int source) { return __shfl_sync(~0u, value, source); }
/** From the lane whose number differs in these `bits`. */
template <class Value> DEVICE Value fromPartner(Value value, int bits) { return __shfl_xor_sync(~0u, value, bits); }
DEVICE u32 sumOfLanes(u32 value) { return __reduce_add_sync(~0u, value); }
DEVICE u32 unionOfLanes(u32 value) { return __reduce_or_sync(~0u, value); }
DEVICE u32 largestOfLanes(u32 value) { return __reduce_max_sync(~0u, value); }

/** Clips each half to 0…255. */
DEVICE u32 clipPair(u32 pair) { return __vimin_s16x2_relu(pair, 0x00ff00ff); }

/** Adds two u16 times the two low i8 of `weights`. */
DEVICE int addProducts(int sum, u32 pair, u32 weights) {
  asm("dp2a.lo.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pair), "r"(weights));
  return sum;
}

DEVICE u32 packHalves(float low, float high) {
  const __half2 pair = __floats2half2_rn(low, high);
  return *reinterpret_cast<const u32*>(&pair);
}
DEVICE float2 unpackHalves(u32 pair) { return __half22float2(*reinterpret_cast<const __half2*>(&pair)); }

DEVICE u64 nanoseconds() {
  u64 time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return fromLane(time, 0);
}

inline void require(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

inline void waitForDevice() { require(cudaDeviceSynchronize()); }
inline void clearBytes(void* target, size_t bytes) { require(cudaMemsetAsync(target, 0, bytes)); }
inline void freeBytes(void* block) { cudaFree(block); }
inline void copyBytes(void* target, const void* source, size_t bytes) {
  require(cudaMemcpy(target, source, bytes, cudaMemcpyDefault));
}
inline void* allocateBytes(size_t bytes) {
  void* block;
  require(cudaMalloc(&block, bytes));
  return block;
}
template <class Value> void setGlobal(Value& global, const Value& value) {
  require(cudaMemcpyToSymbol(global, &value, sizeof value));
}

/** As many as can run at once. */
template <class Kernel> int warpsFor(Kernel kernel) {
  int blocks, processors;
  require(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, WARPS_PER_BLOCK * LANES, 0));
  require(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
  return blocks * processors * WARPS_PER_BLOCK;
}

template <auto kernel, class... Arguments> void launch(Arguments... arguments) {
  static const int blocks = warpsFor(kernel) / WARPS_PER_BLOCK;
  kernel<<<blocks, WARPS_PER_BLOCK * LANES>>>(arguments...);
  require(cudaGetLastError());
}
