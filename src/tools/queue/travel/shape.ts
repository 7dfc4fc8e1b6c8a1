// Checks on JSON from another machine.
import { InputError, quote } from "../../../base/errors.ts";

/** Returns the value as it is, or throws an InputError that names `place`. */
export type Shape<T> = (value: unknown, place: string) => T;

const MAX_TEXT_LENGTH = 2000;
const MAX_ITEMS = 100_000;

function shape<T>(expected: string, fits: (value: unknown, place: string) => boolean): Shape<T> {
  return (value, place) => {
    if (!fits(value, place)) throw new InputError(`${place} must be ${expected}`);
    return value as T;
  };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const anything: Shape<unknown> = (value) => value;

export function whole(min = 0, max = Number.MAX_SAFE_INTEGER): Shape<number> {
  return shape(
    `a whole number from ${min} to ${max}`,
    (value) => typeof value === "number" && Number.isInteger(value) && value >= min && value <= max,
  );
}

export const share = shape<number>("from 0 to 1", (value) => typeof value === "number" && value >= 0 && value <= 1);

/** One line, unless `pattern` allows more. */
export function text(pattern?: RegExp): Shape<string> {
  return shape(
    pattern ? `text that matches ${pattern}` : "one line of text",
    (value) => typeof value === "string" && value.length <= MAX_TEXT_LENGTH && (pattern ?? /^[^\0\r\n]*$/).test(value),
  );
}

export function oneOf<const T>(choices: readonly T[]): Shape<T> {
  return shape(`one of ${choices.map(String).join(", ")}`, (value) => choices.includes(value as T));
}

export function optional<T>(inner: Shape<T>): Shape<T | undefined> {
  return (value, place) => (value === undefined ? value : inner(value, place));
}

export function orNull<T>(inner: Shape<T>): Shape<T | null> {
  return (value, place) => (value === null ? value : inner(value, place));
}

export function listOf<T>(item: Shape<T>): Shape<T[]> {
  return shape(`a list of up to ${MAX_ITEMS}`, (value, place) => {
    if (!Array.isArray(value) || value.length > MAX_ITEMS) return false;
    const itemPlace = `each of ${place}`;
    for (const each of value) item(each, itemPlace);
    return true;
  });
}

export function dictionaryOf<T>(item: Shape<T>): Shape<Record<string, T>> {
  return shape("an object", (value, place) => {
    if (!isRecord(value)) return false;
    for (const [key, each] of Object.entries(value)) item(each, `${place}[${quote(key)}]`);
    return true;
  });
}

/** A field that is added to `T` does not compile until it has a shape here, and no other field gets through. */
export function record<T>(fields: { [Key in keyof Required<T>]: Shape<T[Key]> }): Shape<T> {
  const known = Object.entries<Shape<unknown>>(fields);
  return shape("an object", (value, place) => {
    if (!isRecord(value)) return false;
    const unknown = Object.keys(value).find((key) => !Object.hasOwn(fields, key));
    if (unknown !== undefined) throw new InputError(`${place} has the unknown field ${quote(unknown)}`);
    for (const [key, field] of known) field(value[key], `${place}.${key}`);
    return true;
  });
}
