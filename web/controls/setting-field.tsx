import { SETTING_VALUES, type Settings } from "../model/settings.ts";
import { choicesOf, Field } from "./controls.tsx";
import { useStore } from "./use-store.ts";

interface Props<Name extends keyof Settings> {
  name: Name;
  label: string;
  nameOf(value: Settings[Name]): string;
}

/** A choice that is stored at once. */
export function SettingField<Name extends keyof Settings>({ name, label, nameOf }: Props<Name>) {
  const store = useStore();
  const choices = choicesOf(SETTING_VALUES[name] as readonly unknown[] as Settings[Name][], nameOf);
  return (
    <Field
      label={label}
      choices={choices}
      value={store.settings.value[name]}
      onChange={(value) => store.configure({ [name]: value })}
    />
  );
}
