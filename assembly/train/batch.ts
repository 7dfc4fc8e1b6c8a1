// A batch of samples, as the kernels read it. It holds no addresses, so it can be copied to another memory.
//
// Samples come in chains of related positions. Most list only the rows that differ from the sample before, which
// makes them about ten times cheaper to train on than a position that lists all forty.

/** The rows that one view of a sample activates. Rows are byte offsets within a slice of the weights. */
@unmanaged
export class ViewRows {
  /** The offsets of its list in the batch. */
  start!: u32;
  end!: u32;
  /** Whether the list is complete. Otherwise it holds pairs: a row that arrives, and a row that leaves. */
  isComplete!: u32;
  outputRow!: u32;
}

export const NO_PARENT = -1;

@unmanaged
export class Sample {
  /** The squashed value for the side to move. */
  target!: f32;
  /** What is added to the network's output before it is squashed. */
  offset!: f32;
  side!: i32;
  /** An earlier sample whose position led to this one. */
  parent!: i32;

  @inline rowsOf(view: i32): ViewRows {
    return changetype<ViewRows>(changetype<usize>(this) + offsetof<Sample>() + view * offsetof<ViewRows>());
  }
}

const SAMPLE_BYTES: usize = offsetof<Sample>() + 2 * offsetof<ViewRows>();
/** Two views of forty pieces. */
const LIST_BYTES_PER_SAMPLE: usize = 2 * 40 * 4;

/** These fields, then the samples, then their lists. */
@unmanaged
export class Batch {
  /** The bytes in use. */
  size!: u32;
  count!: i32;
  capacity!: i32;

  @inline get address(): usize {
    return changetype<usize>(this);
  }

  @inline sample(index: i32): Sample {
    return changetype<Sample>(this.address + offsetof<Batch>() + index * SAMPLE_BYTES);
  }
}

export function batchBytes(capacity: i32): usize {
  return offsetof<Batch>() + capacity * SAMPLE_BYTES + capacity * LIST_BYTES_PER_SAMPLE;
}

export function clearBatch(batch: Batch, capacity: i32): void {
  batch.count = 0;
  batch.capacity = capacity;
  batch.size = <u32>(offsetof<Batch>() + capacity * SAMPLE_BYTES);
}

export function batchSize(batch: Batch): u32 {
  return batch.size;
}

export function sampleCount(batch: Batch): i32 {
  return batch.count;
}
