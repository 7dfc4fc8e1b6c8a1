import { InputError, quote } from "../../base/errors.ts";
import { isObject } from "../kit/journal.ts";

/** One object of a config. Each reader returns undefined for a setting that is absent, and names one that is wrong. */
export class Section {
  private readonly values: Record<string, unknown>;
  private readonly known = new Set<string>();

  private constructor(
    value: unknown,
    private readonly place: string,
  ) {
    if (!isObject(value) || Array.isArray(value))
      throw new InputError(`${place || "the config"} must be an object, in { }`);
    this.values = value;
  }

  /** Refuses any setting that `read` did not ask for. */
  static read<Result>(value: unknown, place: string, read: (section: Section) => Result): Result {
    const section = new Section(value, place);
    const result = read(section);
    const unknown = Object.keys(section.values).find((key) => !section.known.has(key));
    if (unknown === undefined) return result;
    const choices = [...section.known].join(", ");
    throw new InputError(`there is no setting ${quote(section.nameOf(unknown))}: choose from ${choices}`);
  }

  nameOf(key: string): string {
    return this.place ? `${this.place}.${key}` : key;
  }

  number(key: string, min: number, max: number): number | undefined {
    const isFit = (value: unknown): boolean => typeof value === "number" && value >= min && value <= max;
    return this.take(key, `a number from ${min} to ${max}`, isFit);
  }

  whole(key: string, min: number, max = 2 ** 31 - 1, step = 1): number | undefined {
    const kind = step === 1 ? "a whole number" : `a multiple of ${step}`;
    return this.take(key, `${kind} from ${min} to ${max}`, (value) => isWhole(value, min, max) && value % step === 0);
  }

  wholes(key: string, min: number, max: number): number[] | undefined {
    const isFit = (value: unknown): boolean => Array.isArray(value) && value.every((item) => isWhole(item, min, max));
    return this.take(key, `a list of whole numbers from ${min} to ${max}`, isFit);
  }

  flag(key: string): boolean | undefined {
    return this.take(key, "true or false", (value) => typeof value === "boolean");
  }

  text(key: string): string | undefined {
    return this.take(key, "a text on one line", isText);
  }

  texts(key: string): string[] | undefined {
    return this.take(key, "a list of texts", (value) => Array.isArray(value) && value.every(isText));
  }

  choice<Choice>(key: string, choices: readonly Choice[]): Choice | undefined {
    return this.take(key, `one of ${choices.join(", ")}`, (value) => choices.includes(value as Choice));
  }

  /** USI options, whose values may be written as texts, numbers, or true and false. */
  options(key: string): Record<string, string> {
    const isFit = (value: unknown): boolean =>
      isObject(value) && !Array.isArray(value) && Object.values(value).every((item) => typeof item !== "object");
    const given = this.take<object>(key, 'an object such as { "USI_Hash": 64 }', isFit) ?? {};
    return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
  }

  /** An absent section is read as an empty one. */
  section<Result>(key: string, read: (section: Section) => Result): Result {
    return Section.read(this.take(key, "", () => true) ?? {}, this.nameOf(key), read);
  }

  sections<Result>(key: string, read: (section: Section) => Result): Result[] {
    const items = this.take<unknown[]>(key, "a list, in [ ]", Array.isArray) ?? [];
    return items.map((item, index) => Section.read(item, `${this.nameOf(key)}[${index}]`, read));
  }

  private take<Value>(key: string, expected: string, isFit: (value: unknown) => boolean): Value | undefined {
    this.known.add(key);
    const value = this.values[key];
    if (value === undefined || isFit(value)) return value as Value | undefined;
    const shown = Array.isArray(value) ? "this list" : isObject(value) ? "this object" : JSON.stringify(value);
    throw new InputError(`${this.nameOf(key)} must be ${expected}, not ${shown.slice(0, 60)}`);
  }
}

function isWhole(value: unknown, min: number, max: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value.trim() !== "" && !/\p{Cc}/u.test(value);
}
