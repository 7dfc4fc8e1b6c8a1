import { defineNotices } from "../base/notice.ts";

/** The notices that mean that an option could not be met. The first value of each is its cause. */
export const FAILURES = defineNotices({
  networkFailed: (cause: string) => `error: ${cause}`,
  bookFailed: (cause: string) => `error: book: ${cause}. Playing without a book`,
});

export const NOTICES = defineNotices({
  networkLoaded: (description: string, name: string) => `loaded the ${description} network ${name}`,
  networkChosen: (description: string, name: string, scale: number) =>
    `using the ${description} network ${name}, with FV_SCALE ${scale}`,
  networkKept: (name: string) => `going on with the network ${name}`,
  evalOptionWins: (file: string, option: string, value: string, given: string) =>
    `${file} sets ${option} to ${value}, which is used in place of ${given}`,
  builtInNetwork: () => "using the built-in network",
  noNetwork: () => "using the hand-written evaluation, which is much weaker than a network",
  networkWarning: (text: string) => `warning: ${text}`,
  bookWarning: (text: string) => `book: ${text}`,
  threadDied: (cause: string) => `a search worker died: ${cause}`,
  oneThread: () => "searching on one thread: more need shared memory",
  fewerThreads: (started: number, wanted: number, cause: string) =>
    `only ${started} of ${wanted} threads could be started: ${cause}`,
  smallerTable: (wanted: number, got: number) => `a hash table of ${wanted} MB could not be allocated; using ${got} MB`,
  illegalSearchMove: (move: string) => `searchmoves: ${move} is illegal here, and is left out`,
  noSearchMove: () => "searchmoves: no move is left, so all are searched",
});
