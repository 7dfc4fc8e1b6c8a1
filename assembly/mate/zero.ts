/** `bytes` is a multiple of 16. On a shared memory, `memory.fill` writes one byte at a time. */
export function zero(address: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 16) v128.store(address + offset, i64x2.splat(0));
}
