// Checks on JSON from a file or another machine. Each schema's message says what the value must be.
import * as v from "valibot";
import { InputError, quote } from "../../base/errors.ts";

export type Shape<T> = v.GenericSchema<unknown, T>;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** valibot would take a list for an object. */
const OBJECT = v.custom<Record<string, unknown>>(
  (value) => isObject(value) && !Array.isArray(value),
  "an object, in { }",
);

export function whole(min = 0, max = Number.MAX_SAFE_INTEGER, step = 1) {
  const isFit = (value: number): boolean => value >= min && value <= max && value % step === 0;
  const kind = `${step === 1 ? "a whole number" : `a multiple of ${step}`} from ${min} to ${max}`;
  return v.pipe(v.number(kind), v.check(isFit, kind));
}

export function real(min: number, max: number) {
  const kind = `a number from ${min} to ${max}`;
  return v.pipe(v.number(kind), v.minValue(min, kind), v.maxValue(max, kind));
}

export function text(pattern?: RegExp, kind = pattern ? `text that matches ${pattern}` : "one line of text") {
  return v.pipe(v.string(kind), v.maxLength(2000, kind), v.regex(pattern ?? /^[^\0\r\n]*$/, kind));
}

export function oneOf<const T extends v.PicklistOptions>(choices: T) {
  return v.picklist(choices, `one of ${choices.join(", ")}`);
}

export function listOf<T>(item: Shape<T>) {
  return v.pipe(v.array(item, "a list, in [ ]"), v.maxLength(100_000, "a list of up to 100000"));
}

export function dictionaryOf<T>(item: Shape<T>) {
  return v.pipe(OBJECT, v.record(v.string(), item));
}

/** No other field gets through. */
export function fields<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.pipe(OBJECT, v.strictObject(entries, Object.keys(entries).join(", ")));
}

/** A field that is added to `T` does not compile until it has a shape here. */
export function record<T>(entries: { [Key in keyof Required<T>]: Shape<T[Key]> }): Shape<T> {
  return fields(entries as v.ObjectEntries) as Shape<unknown> as Shape<T>;
}

/** Returns the value, or throws an InputError that names the first fault by its path from `place`. */
export function checked<T>(shape: Shape<T>, value: unknown, place = ""): T {
  const { success, output, issues } = v.safeParse(shape, value, { abortEarly: true });
  if (success) return output;
  const [{ type, path = [], message, input, expected }] = issues;
  const steps = path.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const name = (place + steps.join("")).replace(/^\./, "") || "it";
  if (expected === "never") throw new InputError(`there is no setting ${quote(name)}: choose from ${message}`);
  if (type === "strict_object") throw new InputError(`${name} is missing`);
  const shown = Array.isArray(input) ? "this list" : isObject(input) ? "this object" : String(JSON.stringify(input));
  throw new InputError(`${name} must be ${message}, not ${shown.slice(0, 60)}`);
}
