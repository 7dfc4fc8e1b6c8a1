import { STEPS, STRATEGIES } from "../../src/shogi/strategies.ts";

/** Full strength. */
export const FULL_STEP = STEPS + 1;

/** What each setting may be. */
export const SETTING_VALUES = {
  language: ["en", "ja"],
  notation: ["western", "japanese"],
  pieces: ["kanji", "both", "letters"],
  flipped: [false, true],
  arrows: [true, false],
  analysing: [false, true],
  lines: [1, 2, 3, 4, 5],
  threads: [1, 2, 3, 4, 6, 8, 12, 16],
  hash: [16, 64, 128, 256, 512],
  reviewSeconds: [0.1, 0.3, 1, 3, 10],
  analysesGames: [true, false],
  sound: [true, false],
  side: ["black", "white"],
  step: Array.from({ length: FULL_STEP }, (_, index) => index + 1),
  strategy: STRATEGIES,
  clock: ["none", "byoyomi", "fischer", "suddenDeath"],
  mainMinutes: [0, 1, 3, 5, 10, 15, 20, 30, 60],
  extraSeconds: [3, 5, 10, 20, 30, 60],
  replySeconds: [1, 3, 5, 10, 30],
} as const;

export type Settings = { readonly [Name in keyof typeof SETTING_VALUES]: (typeof SETTING_VALUES)[Name][number] };

/** Choosing a language also chooses how moves and pieces are written. Each can be changed afterwards. */
export const LANGUAGE_HABITS = {
  en: { language: "en", notation: "western", pieces: "both" },
  ja: { language: "ja", notation: "japanese", pieces: "kanji" },
} as const;

export function defaultSettings(browserLanguage: string, cores: number): Settings {
  return {
    ...LANGUAGE_HABITS[browserLanguage.startsWith("ja") ? "ja" : "en"],
    flipped: false,
    arrows: true,
    analysing: false,
    lines: 3,
    // Half of the cores leaves the device responsive and cool.
    threads: SETTING_VALUES.threads.findLast((count) => count <= Math.min(4, cores / 2)) ?? 1,
    hash: 64,
    reviewSeconds: 0.3,
    analysesGames: true,
    sound: true,
    side: "black",
    step: 10,
    strategy: "None",
    clock: "none",
    mainMinutes: 10,
    extraSeconds: 30,
    replySeconds: 1,
  };
}

/** Takes from `saved` whatever is valid. */
export function restoreSettings(defaults: Settings, saved: Record<string, unknown>): Settings {
  const valid = Object.entries(SETTING_VALUES)
    .filter(([name, values]) => (values as readonly unknown[]).includes(saved[name]))
    .map(([name]) => [name, saved[name]]);
  return { ...defaults, ...Object.fromEntries(valid) };
}
