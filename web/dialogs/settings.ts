import { VERSION } from "../../src/base/version.ts";
import { field } from "../controls.ts";
import { html } from "../dom.ts";
import { LANGUAGE_HABITS, SETTING_VALUES, type Settings } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { showDialog } from "./dialog.ts";

const LANGUAGES = [
  ["en", "English"],
  ["ja", "日本語"],
] as const;

export function showSettingsDialog(store: Store): void {
  function setting<Name extends keyof Settings>(name: Name, label: string, nameOf: (value: Settings[Name]) => string) {
    const choices = (SETTING_VALUES[name] as readonly unknown[] as Settings[Name][]).map(
      (value) => [value, nameOf(value)] as const,
    );
    return field(label, choices, store.settings[name], (value) => store.configure({ [name]: value }));
  }
  function changeLanguage(language: Settings["language"]): void {
    store.configure(LANGUAGE_HABITS[language]);
    showSettingsDialog(store);
  }
  showDialog(
    text.settings,
    field("Language · 言語", LANGUAGES, store.settings.language, changeLanguage),
    setting("notation", text.notation, (value) => text.notations[value]),
    setting("pieces", text.pieceStyle, (value) => text.pieceStyles[value]),
    setting("arrows", text.arrows, (value) => (value ? text.shown : text.hidden)),
    html("hr", {}),
    setting("lines", text.lines, String),
    setting("hash", text.hash, (value) => `${value} MB`),
    crossOriginIsolated ? setting("threads", text.threads, String) : html("p", { class: "faint" }, text.oneThread),
    html("hr", {}),
    html("p", { class: "faint" }, text.keys),
    html(
      "p",
      { class: "faint" },
      `Tsubame ${VERSION} · `,
      html("a", { href: "LICENSES.txt", target: "_blank" }, text.licences),
    ),
  );
}
