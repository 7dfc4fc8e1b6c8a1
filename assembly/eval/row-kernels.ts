// Sums of weight rows in wrapping 16-bit arithmetic. `bytes` is a row's length, a multiple of 128.
// V8 checks its stack in every pass of a loop, so each pass does eight vectors.

/** @inline */
function swapVector(target: usize, source: usize, removed: usize, added: usize, at: usize): void {
  const change = i16x8.sub(v128.load(added + at), v128.load(removed + at));
  v128.store(target + at, i16x8.add(v128.load(source + at), change));
}

/** target = source − removed + added */
export function swapRow(target: usize, source: usize, removed: usize, added: usize, bytes: usize): void {
  for (const end = target + bytes; target < end; target += 128, source += 128, removed += 128, added += 128) {
    swapVector(target, source, removed, added, 0);
    swapVector(target, source, removed, added, 16);
    swapVector(target, source, removed, added, 32);
    swapVector(target, source, removed, added, 48);
    swapVector(target, source, removed, added, 64);
    swapVector(target, source, removed, added, 80);
    swapVector(target, source, removed, added, 96);
    swapVector(target, source, removed, added, 112);
  }
}

/** @inline */
function swapTwoVectors(
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  at: usize,
): void {
  const changeA = i16x8.sub(v128.load(addedA + at), v128.load(removedA + at));
  const changeB = i16x8.sub(v128.load(addedB + at), v128.load(removedB + at));
  v128.store(target + at, i16x8.add(v128.load(source + at), i16x8.add(changeA, changeB)));
}

/** Two swaps in one pass. */
export function swapTwoRows(
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  bytes: usize,
): void {
  for (const end = target + bytes; target < end;) {
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 0);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 16);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 32);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 48);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 64);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 80);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 96);
    swapTwoVectors(target, source, removedA, addedA, removedB, addedB, 112);
    target += 128;
    source += 128;
    removedA += 128;
    addedA += 128;
    removedB += 128;
    addedB += 128;
  }
}

/** target = source + the rows whose addresses lie from `list` to `listEnd` */
export function sumRows(target: usize, source: usize, list: usize, listEnd: usize, bytes: usize): void {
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
      const row = load<usize>(cursor) + at;
      s0 = i16x8.add(s0, v128.load(row));
      s1 = i16x8.add(s1, v128.load(row, 16));
      s2 = i16x8.add(s2, v128.load(row, 32));
      s3 = i16x8.add(s3, v128.load(row, 48));
      s4 = i16x8.add(s4, v128.load(row, 64));
      s5 = i16x8.add(s5, v128.load(row, 80));
      s6 = i16x8.add(s6, v128.load(row, 96));
      s7 = i16x8.add(s7, v128.load(row, 112));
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
