import { BOOK_OPTIONS, bookExtension, bookFromBytes, BUILT_IN_BOOK } from "../../usi/book-extension.ts";
import type { Engine } from "../../engine/engine.ts";
import { OPTIONS } from "../../engine/options.ts";
import type { UsiExtension } from "../../usi/command.ts";

/** The download is on the clock, so a search waits for it at most this long, and a tenth of its time. */
const LONGEST_WAIT_MS = 200;

/**
 * The book extension, with the built-in book downloaded only once a search has a clock. Until it arrives, the engine
 * searches for its moves.
 */
export function downloadedBooks(
  readBuiltIn: () => Promise<Uint8Array>,
  read: (location: string) => Promise<Uint8Array>,
): UsiExtension {
  let download: Promise<Uint8Array> | undefined;
  let hasArrived = false;
  const create = (): UsiExtension =>
    bookExtension({
      builtIn: async () => bookFromBytes("the built-in book", await download!),
      open: async (name) => [bookFromBytes(name, await read(name))],
    });
  let books = create();

  async function awaitBuiltIn({ current, board, options }: Engine): Promise<void> {
    const clock = current?.limits.clock;
    if (!clock || download || options.get(OPTIONS.analyseMode)) return;
    download = readBuiltIn();
    const time = clock.time[board.side] + clock.increment[board.side] + clock.byoyomi;
    await Promise.race([
      Promise.allSettled([download]).then(() => (hasArrived = true)),
      new Promise((resolve) => setTimeout(resolve, Math.min(LONGEST_WAIT_MS, time / 10))),
    ]);
  }

  return {
    options: Object.values(BOOK_OPTIONS),
    async prepare(engine) {
      const { options } = engine;
      const wantsBuiltIn = options.get(BOOK_OPTIONS.ownBook) && options.get(BOOK_OPTIONS.file) === BUILT_IN_BOOK;
      if (wantsBuiltIn) await awaitBuiltIn(engine);
      // A new one has no book open.
      if (wantsBuiltIn && !hasArrived) books = create();
      else await books.prepare?.(engine);
    },
    answer: (engine, limits) => books.answer?.(engine, limits),
    commands: { bench: (command, context) => books.commands?.bench?.(command, context) },
  };
}
