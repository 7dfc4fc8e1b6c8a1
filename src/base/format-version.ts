import { InputError } from "./errors.ts";
import { defineNotices } from "./notice.ts";

const SAY = defineNotices({
  unknownVersion: (subject: string, found: number, newest: number) =>
    `${subject} has format version ${found}, and this Tsubame reads up to ${newest}${found > newest ? ": update it" : ""}`,
});

/** Refuses one of our own files if a later release wrote it. `subject` is its path, or "it". */
export function checkFormatVersion(subject: string, found: unknown, newest: number, oldest = -Infinity): void {
  if (typeof found === "number" && (found > newest || found < oldest))
    throw new InputError(SAY.unknownVersion(subject, found, newest));
}
