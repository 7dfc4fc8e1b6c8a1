// Where the trainer keeps each float weight: in slices of rows of 32, which form a tree (see assembly/train/adam.ts).
import {
  bucketCount,
  FEATURE_KINDS,
  FEATURES,
  inputRowCount,
  OUTPUT_ROWS,
  type OwnShape,
} from "../../../wasm/network/own-shape.ts";

export const LANES = 32;
export const ROW_BYTES = 4 * LANES;

/** By the own king's rank from the far side, then by its file from the edge. */
const KING_BUCKETS: Record<number, string[]> = {
  1: new Array<string>(9).fill("00000"),
  3: [...new Array<string>(6).fill("22222"), "00011", "00011", "00011"],
  4: [...new Array<string>(6).fill("33333"), "00122", "00122", "00122"],
  6: [...new Array<string>(5).fill("55555"), "44444", "44444", "00123", "00123"],
};
export const KING_BUCKET_CHOICES = Object.keys(KING_BUCKETS).map(Number);

export function layerShape(width: number, buckets: number): OwnShape {
  const kingBuckets = [0, 1, 2, 3, 4].flatMap((file) => KING_BUCKETS[buckets]!.map((rank) => Number(rank[file])));
  return { model: "layer", width, kingBuckets };
}

export class Layout {
  readonly slices: number;
  /** By row. Row 0 is the root. */
  readonly parents = [0];
  /** The rows before the leaves. */
  readonly innerRows: number;
  /** The parent of every row of the own king. */
  readonly ownKingRow = 1;

  constructor(readonly shape: OwnShape) {
    const addRows = (count: number, parentOf: (index: number) => number = () => 0): number => {
      for (let index = 0; index < count; index++) this.parents.push(parentOf(index));
      return this.parents.length - count;
    };
    this.slices = Math.ceil(shape.width / LANES);
    if (shape.model === "linear") {
      // A row holds the single weights of 32 features.
      const blockRows = FEATURES / LANES;
      const shared = addRows(blockRows);
      this.innerRows = addRows(bucketCount(shape) * blockRows, (row) => shared + (row % blockRows));
      addRows(Math.ceil(OUTPUT_ROWS / LANES));
      return;
    }
    const kinds = addRows(FEATURE_KINDS.at(-1)! + 1);
    const features = addRows(FEATURES, (feature) => kinds + FEATURE_KINDS[feature]!);
    const outputs = addRows(2);
    this.innerRows = addRows(inputRowCount(shape), (row) => features + (row % FEATURES));
    addRows(OUTPUT_ROWS, (row) => outputs + (row & 1));
  }

  /** The floats of one slice's weights. Its two moments follow it. */
  get sliceFloats(): number {
    return this.parents.length * LANES;
  }

  /** Weights and moments together. */
  get stateFloats(): number {
    return this.slices * 3 * this.sliceFloats;
  }

  /** Where the state holds a weight, given its index in a network file. */
  placeOf(index: number): number {
    const { model, width } = this.shape;
    if (model === "linear") return this.innerRows * LANES + index;
    const lane = index % width;
    return (lane >> 5) * 3 * this.sliceFloats + (this.innerRows + (index - lane) / width) * LANES + (lane & 31);
  }
}
