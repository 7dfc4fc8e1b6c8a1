/** Returns a receiver of jobs' results that passes them on in the order of their indexes, from `next` on. */
export function inOrder<Output>(
  next: number,
  use: (output: Output) => void,
): (output: Output, input: { index: number }) => void {
  const early = new Map<number, Output>();
  return (output, { index }) => {
    early.set(index, output);
    for (let ready; (ready = early.get(next)) !== undefined; next++) {
      early.delete(next);
      use(ready);
    }
  };
}
