// Playing from opening books. Nothing here or below it needs Node.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { endsWithin } from "../base/waiting.ts";
import type { BookMove } from "../engine/book/entry.ts";
import { BookChoice } from "../engine/book/play/choose.ts";
import { BOOK_OPTIONS, BUILT_IN_BOOK, NO_BOOK } from "../engine/book/play/options.ts";
import { probeBooks } from "../engine/book/play/probe.ts";
import { type BookSource, Shelf } from "../engine/book/play/shelf.ts";
import type { Engine } from "../engine/engine.ts";
import type { Limits } from "../engine/limits.ts";
import { NOTICES } from "../engine/notices.ts";
import { OPTIONS } from "../engine/options.ts";
import { followsStrategy, skillOf } from "../engine/partner/partner.ts";
import type { SearchResult } from "../engine/result.ts";
import type { Setup } from "../shogi/setup.ts";
import type { Board } from "../wasm/board.ts";
import type { UsiExtension } from "./command.ts";
import { EXTRA_COMMANDS } from "./extra-commands.ts";

export { type BookFile, bookFromBytes } from "../engine/book/format/book-file.ts";
export { BOOK_OPTIONS, type BookSource, BUILT_IN_BOOK, NO_BOOK };

/** Waiting is on the clock, so a move waits for a book at most this long, and at most a fifth of its time. */
const LONGEST_WAIT_MS = 3000;
const LONGEST_WAIT_FOR_BUILT_IN_MS = 200;
const SHARE_OF_TIME = 1 / 5;
const LONGEST_LOOKUP_MS = 15_000;

export interface BookExtension extends UsiExtension {
  /** All that the books hold for a position, whatever the options would play. It may run during a search, on a `board` of its own. */
  lookUp(engine: Engine, board: Board, setup: Setup): Promise<BookMove[]>;
}

const usesBuiltIn = ({ options }: Engine): boolean => options.get(BOOK_OPTIONS.file) === BUILT_IN_BOOK;

function patience(engine: Engine, { clock, moveTime = Infinity }: Limits): number {
  const { side } = engine.board;
  const time = clock ? Math.max(0, clock.time[side]) + clock.increment[side] + clock.byoyomi : Infinity;
  return Math.min(
    usesBuiltIn(engine) ? LONGEST_WAIT_FOR_BUILT_IN_MS : LONGEST_WAIT_MS,
    Math.min(time, moveTime) * SHARE_OF_TIME,
  );
}

/**
 * The built-in book answers only a `go` with a clock, at full strength. Any other book also answers one with a depth, nodes
 * or movetime. None answers while a strategy is chosen.
 */
export function bookExtension(source: BookSource, random: Random = Math.random): BookExtension {
  const shelf = new Shelf(source);
  let isMeasuring = false;

  function mayAnswer(engine: Engine, limits: Limits): boolean {
    const { options, board } = engine;
    const { infinite, searchMoves, clock } = limits;
    if (isMeasuring || infinite || searchMoves || options.get(OPTIONS.analyseMode)) return false;
    if (board.ply > options.get(BOOK_OPTIONS.lastPly) || followsStrategy(options, limits)) return false;
    return !usesBuiltIn(engine) || (clock !== undefined && !skillOf(options, limits));
  }

  function choose(engine: Engine): SearchResult | undefined {
    if (shelf.books.length === 0) return undefined;
    const notify = (message: string): void => engine.onNotice(NOTICES.bookWarning(message));
    try {
      return new BookChoice(shelf.books, engine.board, engine.options, notify, random).answer();
    } catch (error) {
      return void shelf.giveUp(engine, error);
    }
  }

  async function chooseInTime(engine: Engine, limits: Limits): Promise<SearchResult | undefined> {
    const [ready, wait] = [shelf.ready(engine, engine.board.toSetup()), patience(engine, limits)];
    const thinking = engine.current;
    if (await (thinking?.waitFor(ready, wait) ?? endsWithin(ready, wait))) return choose(engine);
    if (!usesBuiltIn(engine) && !thinking?.isStopped)
      engine.onNotice(NOTICES.bookWarning("it did not answer in time, so this move is searched"));
    return undefined;
  }

  return {
    options: Object.values(BOOK_OPTIONS),
    prepare: (engine) => shelf.prepare(engine),
    close: () => shelf.close(),
    answer(engine, limits) {
      if (!mayAnswer(engine, limits)) return undefined;
      shelf.update(engine, true);
      return shelf.isSlow ? chooseInTime(engine, limits) : choose(engine);
    },
    async lookUp(engine, board, setup) {
      shelf.update(engine, true);
      if (!(await endsWithin(shelf.ready(engine, setup), LONGEST_LOOKUP_MS)))
        throw new InputError("the book did not answer in time");
      if (shelf.failure) throw shelf.failure;
      return probeBooks(shelf.books, board.setSetup(setup), engine.options.get(BOOK_OPTIONS.flipped)).moves;
    },
    commands: {
      async bench(command, context) {
        isMeasuring = true;
        try {
          await EXTRA_COMMANDS.bench!(command, context);
        } finally {
          isMeasuring = false;
        }
      },
    },
  };
}
