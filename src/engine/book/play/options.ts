// YaneuraOu's book options, with defaults under which a solved book plays as it is. docs/books.md says what they do.
import { check, spin, text } from "../../option-set.ts";

export const BUILT_IN_BOOK = "builtin";
export const NO_BOOK = "no_book";
/** The value of a per-colour option that leaves the decision to the option for both colours. */
export const UNSET = -1;

export const BOOK_OPTIONS = {
  ownBook: check("USI_OwnBook", true),
  file: text("BookFile", BUILT_IN_BOOK, "filename"),
  folder: text("BookDir", "book"),
  onTheFly: check("BookOnTheFly", false),
  lastPly: spin("BookMoves", 200, 0, 10000),
  ignoreRate: spin("BookIgnoreRate", 0, 0, 100),
  evalDiff: spin("BookEvalDiff", 30, 0, 99999),
  blackEvalDiff: spin("BookEvalBlackDiff", UNSET, UNSET, 99999),
  whiteEvalDiff: spin("BookEvalWhiteDiff", UNSET, UNSET, 99999),
  blackEvalLimit: spin("BookEvalBlackLimit", -99999, -99999, 99999),
  whiteEvalLimit: spin("BookEvalWhiteLimit", -99999, -99999, 99999),
  depthLimit: spin("BookDepthLimit", 0, 0, 99999),
  blackDepthLimit: spin("BookDepthBlackLimit", UNSET, UNSET, 99999),
  whiteDepthLimit: spin("BookDepthWhiteLimit", UNSET, UNSET, 99999),
  considersCount: check("ConsiderBookMoveCount", false),
  narrow: check("NarrowBook", false),
  pvMoves: spin("BookPvMoves", 8, 1, 246),
  ignoresPly: check("IgnoreBookPly", true),
  flipped: check("FlippedBook", true),
};
