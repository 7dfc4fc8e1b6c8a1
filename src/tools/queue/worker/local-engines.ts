import { InputError, quote } from "../../../base/errors.ts";
import type { LocalEngine } from "../travel/roster.ts";

function splitAtEquals(text: string): [string, string] | undefined {
  const at = text.indexOf("=");
  const name = text.slice(0, Math.max(at, 0)).trim();
  return name === "" ? undefined : [name, text.slice(at + 1).trim()];
}

/** Reads a worker's `--engine NAME=COMMAND` and `--option NAME:OPTION=VALUE` flags. */
export function parseLocalEngines(engineFlags: string[], optionFlags: string[]): LocalEngine[] {
  const engines: LocalEngine[] = [];
  for (const flag of engineFlags) {
    const [name, command] = splitAtEquals(flag) ?? [];
    if (!name || !command) throw new InputError(`--engine must be NAME=COMMAND, not ${quote(flag)}`);
    if (engines.some((engine) => engine.name === name)) throw new InputError(`two engines are named ${quote(name)}`);
    engines.push({ name, command, options: {} });
  }
  // An engine's name may itself hold a colon.
  const longestFirst = engines.toSorted((a, b) => b.name.length - a.name.length);
  for (const flag of optionFlags.map((text) => text.trim())) {
    const engine = longestFirst.find(({ name }) => flag.startsWith(`${name}:`));
    const setting = engine && splitAtEquals(flag.slice(engine.name.length + 1));
    if (!setting)
      throw new InputError(`--option must be NAME:OPTION=VALUE with the NAME of an --engine, not ${quote(flag)}`);
    engine.options[setting[0]] = setting[1];
  }
  return engines;
}
