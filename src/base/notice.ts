/** Something to tell the user. Programs go by `code`, never by `message`, and can word it anew from `values`. */
export interface Notice {
  code: string;
  values: readonly Value[];
  /** Where it applies, outermost first: a file, a line. */
  places: readonly Value[];
  /** In English, with its places. */
  message: string;
}
type Value = string | number | Notice | undefined;

/** The words for each code, in one language. */
export type Wordings = Record<string, (...values: never[]) => string>;
type Given<Values> = { [Index in keyof Values]: Values[Index] extends string ? string | Notice : Values[Index] };
type Makers<W extends Wordings> = { [Code in keyof W]: (...values: Given<Parameters<W[Code]>>) => Notice };

/** In the language of `wordings`, and in English where that lacks a code. */
export function word(notice: Notice, wordings: Wordings = {}): string {
  const say = (value: Value) => (typeof value === "object" ? word(value, wordings) : value);
  const wording = wordings[notice.code];
  return wording
    ? [...notice.places.map(say), wording(...(notice.values.map(say) as never[]))].join(": ")
    : notice.message;
}

/** A function for each code that makes its notice. Another notice may stand for any text among the values. */
export function defineNotices<W extends Wordings>(english: W): Makers<W> {
  const maker =
    (code: string) =>
    (...values: Value[]): Notice => {
      const notice = { code, values, places: [], message: "" };
      return { ...notice, message: word(notice, english) };
    };
  return Object.fromEntries(Object.keys(english).map((code) => [code, maker(code)])) as unknown as Makers<W>;
}

/** As plain data, which can be posted to a worker. Bare text gets the code `other`. */
export function toNotice(what: string | Notice): Notice {
  if (typeof what === "string") return { code: "other", values: [what], places: [], message: what };
  const { code, values, places, message } = what;
  return { code, values, places, message };
}

export function at(place: string | Notice, what: string | Notice): Notice {
  const { code, values, places, message } = toNotice(what);
  return { code, values, places: [place, ...places], message: `${toNotice(place).message}: ${message}` };
}
