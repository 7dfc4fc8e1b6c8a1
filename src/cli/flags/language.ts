import type { Language } from "../../review/words/words.ts";
import { oneOf } from "./values.ts";

/** Windows sets none of the variables. */
function localeLanguage(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
  return /^ja(?![a-z])/i.test(locale) ? "ja" : "en";
}

export function languageOption() {
  const option = oneOf<Language>("The language of the report", ["ja", "en"]);
  return { lang: { ...option, default: localeLanguage(), defaultDescription: "the locale's" } };
}
