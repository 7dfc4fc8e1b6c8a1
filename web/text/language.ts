import type { Settings } from "../model/settings.ts";
import { ENGLISH } from "./english.ts";
import { JAPANESE } from "./japanese.ts";

/** The page's words in the chosen language. */
export let text = ENGLISH;

export function setLanguage(language: Settings["language"]): void {
  text = language === "ja" ? JAPANESE : ENGLISH;
}
