import { type Notice, word } from "../../src/base/notice.ts";
import type { Message } from "../model/messages.ts";
import { text } from "./language.ts";

const WARNINGS_SHOWN = 3;

export function reasonText(notice: Notice): string {
  return word(notice, text.reasons);
}

export function messageText(message: Message): string {
  switch (message.code) {
    case "undid":
    case "redid":
      return text[message.code](text.edits[message.edit]);
    case "firstGamesOnly":
      return text.firstGamesOnly(message.count);
    case "readInPart":
      return `${text.readInPart} ${message.warnings.slice(0, WARNINGS_SHOWN).map(reasonText).join("; ")}`;
    case "cannotRead":
      return `${text.cannotRead} ${reasonText(message.cause)}`;
    default:
      return text[message.code];
  }
}
