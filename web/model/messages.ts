import { noticeOf } from "../../src/base/errors.ts";
import type { Notice } from "../../src/base/notice.ts";

export type Edit = "move" | "comment" | "deletion" | "mainLine";

/** What the page has to tell, as data. It is put into words when it is shown, in the language of the moment. */
export type Message =
  | {
      code:
        | "recordReplaced"
        | "editDropped"
        | "movesDeleted"
        | "nothingToUndo"
        | "savedAsCopy"
        | "backupFailed"
        | "savedStateDamaged";
    }
  | { code: "undid" | "redid"; edit: Edit }
  | { code: "firstGamesOnly"; count: number }
  | { code: "readInPart"; warnings: Notice[] }
  | { code: "cannotRead"; cause: Notice };

export function cannotRead(error: unknown): Message {
  return { code: "cannotRead", cause: noticeOf(error) };
}
