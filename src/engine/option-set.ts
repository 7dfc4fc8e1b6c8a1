import { InputError, quote } from "../base/errors.ts";

interface Named<Type, Value> {
  type: Type;
  name: string;
  default: Value;
}
export type CheckOption = Named<"check", boolean>;
export type TextOption = Named<"string" | "filename", string>;
export interface SpinOption extends Named<"spin", number> {
  min: number;
  max: number;
}
export interface ComboOption<Value extends string = string> extends Named<"combo", Value> {
  choices: readonly Value[];
}
export type Option = CheckOption | TextOption | SpinOption | ComboOption;
export type OptionValue = Option["default"];

export function check(name: string, value: boolean): CheckOption {
  return { type: "check", name, default: value };
}

export function spin(name: string, value: number, min: number, max: number): SpinOption {
  return { type: "spin", name, default: value, min, max };
}

export function combo<Value extends string>(
  name: string,
  value: NoInfer<Value>,
  choices: readonly Value[],
): ComboOption<Value> {
  return { type: "combo", name, default: value, choices };
}

export function text(name: string, value: string, type: TextOption["type"] = "string"): TextOption {
  return { type, name, default: value };
}

function parseValue(option: Option, given: string): OptionValue {
  const value = given.trim();
  const refuse = (allowed: string): never => {
    throw new InputError(`${option.name} cannot be ${quote(value)}: it takes ${allowed}`);
  };
  switch (option.type) {
    case "check":
      return /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : refuse("true or false");
    case "spin": {
      const isInRange = /^[+-]?\d+$/.test(value) && Number(value) >= option.min && Number(value) <= option.max;
      return isInRange ? Number(value) : refuse(`a whole number in the range ${option.min} to ${option.max}`);
    }
    case "combo":
      return (
        option.choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ??
        refuse(option.choices.join(", "))
      );
    default:
      // Windows copies a path with quotes around it.
      return value === "<empty>" ? "" : value.replace(/^"(.*)"$/, "$1");
  }
}

/** Options and their values. Names ignore case. */
export class OptionSet {
  private readonly byName = new Map<string, Option>();
  private readonly values = new Map<Option, OptionValue>();
  private readonly presets = new Map<Option, OptionValue>();

  add(options: readonly Option[]): void {
    for (const option of options) this.byName.set(option.name.toLowerCase(), option);
  }

  addAlias(alias: string, option: Option): void {
    this.byName.set(alias.toLowerCase(), option);
  }

  get all(): Option[] {
    return [...new Set(this.byName.values())];
  }

  find(name: string): Option | undefined {
    return this.byName.get(name.toLowerCase());
  }

  require(name: string): Option {
    const option = this.find(name);
    if (!option) throw new InputError(`unknown option ${quote(name)}`);
    return option;
  }

  get<O extends Option>(option: O): O["default"] {
    return this.values.get(option) ?? this.defaultOf(option);
  }

  defaultOf(option: Option): OptionValue {
    return this.presets.get(option) ?? option.default;
  }

  /** Throws an InputError, and keeps the old value, if the name or the value is bad. */
  set(name: string, value: OptionValue): void {
    const option = this.require(name);
    this.values.set(option, parseValue(option, String(value)));
  }

  /** Changes the default, which is what a GUI shows and sends back. */
  preset(name: string, value: OptionValue): void {
    const option = this.require(name);
    this.presets.set(option, parseValue(option, String(value)));
  }
}
