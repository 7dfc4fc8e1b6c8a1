// Sums of weight rows in wrapping 16-bit arithmetic. `bytes` is a sum's length, a multiple of 128, and a `Weight` is i16
// or i8. V8 checks its stack in every pass of a loop, so each pass does eight vectors.

/** The bytes of a row that go with `bytes` of a sum. @inline */
function inRow<Weight>(bytes: usize): usize {
  return sizeof<Weight>() == 1 ? bytes >> 1 : bytes;
}

/** @inline */
function weightsAt<Weight>(row: usize, at: usize): v128 {
  return sizeof<Weight>() == 1 ? v128.load8x8_s(row + inRow<Weight>(at)) : v128.load(row + at);
}

/** @inline */
function swapVector<Weight>(target: usize, source: usize, removed: usize, added: usize, at: usize): void {
  const change = i16x8.sub(weightsAt<Weight>(added, at), weightsAt<Weight>(removed, at));
  v128.store(target + at, i16x8.add(v128.load(source + at), change));
}

/** target = source − removed + added */
export function swapRow<Weight>(target: usize, source: usize, removed: usize, added: usize, bytes: usize): void {
  for (const end = target + bytes; target < end; target += 128, source += 128) {
    swapVector<Weight>(target, source, removed, added, 0);
    swapVector<Weight>(target, source, removed, added, 16);
    swapVector<Weight>(target, source, removed, added, 32);
    swapVector<Weight>(target, source, removed, added, 48);
    swapVector<Weight>(target, source, removed, added, 64);
    swapVector<Weight>(target, source, removed, added, 80);
    swapVector<Weight>(target, source, removed, added, 96);
    swapVector<Weight>(target, source, removed, added, 112);
    removed += inRow<Weight>(128);
    added += inRow<Weight>(128);
  }
}

/** @inline */
function swapTwoVectors<Weight>(
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  at: usize,
): void {
  const changeA = i16x8.sub(weightsAt<Weight>(addedA, at), weightsAt<Weight>(removedA, at));
  const changeB = i16x8.sub(weightsAt<Weight>(addedB, at), weightsAt<Weight>(removedB, at));
  v128.store(target + at, i16x8.add(v128.load(source + at), i16x8.add(changeA, changeB)));
}

/** Two swaps in one pass. */
export function swapTwoRows<Weight>(
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  bytes: usize,
): void {
  for (const end = target + bytes; target < end;) {
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 0);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 16);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 32);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 48);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 64);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 80);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 96);
    swapTwoVectors<Weight>(target, source, removedA, addedA, removedB, addedB, 112);
    target += 128;
    source += 128;
    removedA += inRow<Weight>(128);
    addedA += inRow<Weight>(128);
    removedB += inRow<Weight>(128);
    addedB += inRow<Weight>(128);
  }
}

/** target = source + the rows whose addresses lie from `list` to `listEnd` */
export function sumRows<Weight>(target: usize, source: usize, list: usize, listEnd: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 128) {
    let s0 = v128.load(source + at);
    let s1 = v128.load(source + at, 16);
    let s2 = v128.load(source + at, 32);
    let s3 = v128.load(source + at, 48);
    let s4 = v128.load(source + at, 64);
    let s5 = v128.load(source + at, 80);
    let s6 = v128.load(source + at, 96);
    let s7 = v128.load(source + at, 112);
    for (let cursor = list; cursor < listEnd; cursor += 4) {
      const row = load<usize>(cursor) + inRow<Weight>(at);
      s0 = i16x8.add(s0, weightsAt<Weight>(row, 0));
      s1 = i16x8.add(s1, weightsAt<Weight>(row, 16));
      s2 = i16x8.add(s2, weightsAt<Weight>(row, 32));
      s3 = i16x8.add(s3, weightsAt<Weight>(row, 48));
      s4 = i16x8.add(s4, weightsAt<Weight>(row, 64));
      s5 = i16x8.add(s5, weightsAt<Weight>(row, 80));
      s6 = i16x8.add(s6, weightsAt<Weight>(row, 96));
      s7 = i16x8.add(s7, weightsAt<Weight>(row, 112));
    }
    v128.store(target + at, s0);
    v128.store(target + at, s1, 16);
    v128.store(target + at, s2, 32);
    v128.store(target + at, s3, 48);
    v128.store(target + at, s4, 64);
    v128.store(target + at, s5, 80);
    v128.store(target + at, s6, 96);
    v128.store(target + at, s7, 112);
  }
}
