/** Whether `work` resolves before the time is up and before `interruption` comes. It rejects if `work` does by then. */
export async function endsWithin(
  work: Promise<unknown>,
  milliseconds: number,
  interruption?: Promise<void>,
): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const givenUp = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
    void interruption?.then(() => resolve(false));
  });
  return Promise.race([work.then(() => true), givenUp]).finally(() => clearTimeout(timer));
}
