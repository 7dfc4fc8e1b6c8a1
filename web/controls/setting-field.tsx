import { SETTING_VALUES, type Settings } from "../model/settings.ts";
import { choicesOf, Field } from "./controls.tsx";
import { useStore } from "./use-store.ts";

interface Props<Name extends keyof Settings> {
  name: Name;
  label: string;
  nameOf(value: Settings[Name]): string;
  /** Narrows the choices. The first then stands in for a value that is left out. */
  offers?(value: Settings[Name]): boolean;
}

/** A choice that is stored at once. */
export function SettingField<Name extends keyof Settings>({ name, label, nameOf, offers = () => true }: Props<Name>) {
  const store = useStore();
  const values = (SETTING_VALUES[name] as readonly unknown[] as Settings[Name][]).filter(offers);
  const chosen = store.settings.value[name];
  return (
    <Field
      label={label}
      choices={choicesOf(values, nameOf)}
      value={offers(chosen) ? chosen : values[0]!}
      onChange={(value) => store.configure({ [name]: value })}
    />
  );
}
