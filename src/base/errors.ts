import { at, type Notice, toNotice } from "./notice.ts";

export class CodedError extends Error implements Notice {
  declare code: string;
  declare values: Notice["values"];
  declare places: Notice["places"];

  constructor(what: string | Notice) {
    super(toNotice(what).message);
    Object.assign(this, toNotice(what));
  }
}

/** Bad input. The message names the cause and is fit to show as it is, without a stack trace. */
export class InputError extends CodedError {
  override name = "InputError";
}

/** Goes by the fields, since the library's errors come from another bundle. */
export function noticeOf(error: unknown): Notice {
  return toNotice(error instanceof Error && "places" in error ? (error as CodedError) : messageOf(error));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's text for a message: quoted, on one line, and cut short if it is long. */
export function quote(text: string, limit = 60): string {
  return JSON.stringify(text.length > limit ? `${text.slice(0, limit)}…` : text);
}

/** Runs `work`, and puts `place` (a file, a line) before the message of any InputError. */
export function withPlace<T>(place: string | Notice, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(at(place, error)) : error;
  }
}
