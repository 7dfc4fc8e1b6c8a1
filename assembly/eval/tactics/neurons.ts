// Sums of the tactical term's rows. A weight is an i8 in 1/256. The first half of the neurons add their squares, and the
// second half take theirs away.
import { sumOfLanes } from "../layers";
import { Network } from "../network";
import { OWN_ROWS_PER_SIDE, Rows, ROWS_PER_SIDE } from "./tables";
import { TACTICS_WEIGHTS } from "./weights";

const BUILT_IN_NEURONS = 16;
const OWN_NEURONS = 32;
/** A neuron at 1 is worth 300. */
const SQUARE_UNIT = (256 * 256) / 300;

/** An i16 for each neuron. The built-in term has no use for `c` and `d`, which then hold the sums of other rows. */
@unmanaged
export class Neurons {
  a!: v128;
  b!: v128;
  c!: v128;
  d!: v128;

  @inline clear(): void {
    this.a = this.b = this.c = this.d = i16x8.splat(0);
  }

  @inline setSum(first: Neurons, second: Neurons, third: Neurons): void {
    this.a = i16x8.add(i16x8.add(first.a, second.a), third.a);
    this.b = i16x8.add(i16x8.add(first.b, second.b), third.b);
    this.c = i16x8.add(i16x8.add(first.c, second.c), third.c);
    this.d = i16x8.add(i16x8.add(first.d, second.d), third.d);
  }
}

/** Adds one side's rows, from the start of `rows` to `end`. */
export function addRows(neurons: Neurons, network: Network, isMover: bool, rows: Rows, end: Rows): void {
  const isOwn = network.ownTactics != 0;
  const rowBytes = select<usize>(OWN_NEURONS, BUILT_IN_NEURONS, isOwn);
  const firstRow = select<usize>(0, select(OWN_ROWS_PER_SIDE, ROWS_PER_SIDE, isOwn), isMover);
  const weights = select(network.ownTactics, TACTICS_WEIGHTS, isOwn) + firstRow * rowBytes;
  let a = neurons.a;
  let b = neurons.b;
  let c = neurons.c;
  let d = neurons.d;
  for (; rows < end; rows += 2) {
    const row = weights + <usize>load<u16>(rows) * rowBytes;
    a = i16x8.add(a, v128.load8x8_s(row));
    b = i16x8.add(b, v128.load8x8_s(row, 8));
    c = i16x8.add(c, v128.load8x8_s(row, 16));
    d = i16x8.add(d, v128.load8x8_s(row, 24));
  }
  neurons.a = a;
  neurons.b = b;
  neurons.c = c;
  neurons.d = d;
}

/** @inline */
function squaresOfPositives(sums: v128): v128 {
  const positives = i16x8.max_s(sums, i16x8.splat(0));
  return i32x4.dot_i16x8_s(positives, positives);
}

/** @inline */
export function outputOf(neurons: Neurons, network: Network): i32 {
  const a = squaresOfPositives(neurons.a);
  const b = squaresOfPositives(neurons.b);
  const balance =
    network.ownTactics == 0
      ? i32x4.sub(a, b)
      : i32x4.sub(i32x4.add(a, b), i32x4.add(squaresOfPositives(neurons.c), squaresOfPositives(neurons.d)));
  return sumOfLanes(balance) / SQUARE_UNIT;
}
