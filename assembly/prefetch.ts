class Fetched {
  static bits: u32 = 0;
}

/** Wasm has no prefetch, but a load whose result nothing waits for starts the same fetch. */
export function touch(address: usize): void {
  Fetched.bits = load<u32>(address);
}

/** Reading in order is much faster than missing the cache line by line later. */
export function touchAll(address: usize, bytes: usize): void {
  for (const end = address + bytes; address < end; address += 64) touch(address);
}
