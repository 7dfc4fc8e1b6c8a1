import { InputError } from "../../base/errors.ts";

/** A fault of the server or the network. It ends a connection, and logging in again may cure it. */
export class ServerError extends InputError {}

/** A server's text for a terminal or a record: on one line, and without control characters. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, " ");
}
