import { VERSION } from "../../src/base/version.ts";
import { Field } from "../controls/controls.tsx";
import { SettingField } from "../controls/setting-field.tsx";
import { useStore } from "../controls/use-store.ts";
import { LANGUAGE_HABITS } from "../model/settings.ts";
import { text } from "../text/language.ts";
import { Dialog } from "../controls/dialog.tsx";
import { NetworkSetting } from "./network-setting.tsx";

const LANGUAGES = [
  ["en", "English"],
  ["ja", "日本語"],
] as const;

export function SettingsDialog() {
  const store = useStore();
  return (
    <Dialog title={text.settings}>
      <Field
        label="Language · 言語"
        choices={LANGUAGES}
        value={store.settings.value.language}
        onChange={(language) => store.configure(LANGUAGE_HABITS[language])}
      />
      <SettingField name="notation" label={text.notation} nameOf={(value) => text.notations[value]} />
      <SettingField name="pieces" label={text.pieceStyle} nameOf={(value) => text.pieceStyles[value]} />
      <SettingField name="arrows" label={text.arrows} nameOf={(value) => (value ? text.shown : text.hidden)} />
      <SettingField
        name="sound"
        label={text.sparring.sound}
        nameOf={(isOn) => text.sparring.soundChoices[isOn ? "on" : "off"]}
      />
      <hr />
      <SettingField name="lines" label={text.lines} nameOf={String} />
      <SettingField name="hash" label={text.hash} nameOf={(value) => `${value} MB`} />
      {crossOriginIsolated ? (
        <SettingField name="threads" label={text.threads} nameOf={String} />
      ) : (
        <p class="faint">{text.oneThread}</p>
      )}
      <hr />
      <NetworkSetting />
      <hr />
      <p class="faint">{text.keys}</p>
      <p class="faint">
        {`Tsubame ${VERSION} · `}
        <a href="LICENSES.txt" target="_blank">
          {text.licences}
        </a>
      </p>
    </Dialog>
  );
}
