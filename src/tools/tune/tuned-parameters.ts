import { InputError, quote } from "../../base/errors.ts";
import type { TunedParameter } from "./spsa.ts";
import type { DeclaredOption } from "../arena/usi-replies.ts";

const STEPS_IN_RANGE = 20;
/** The least at which the two sides of a probe always differ. */
const LEAST_DEFAULT_STEP = 0.5;

/**
 * `text` is `NAME` or `NAME=MIN,MAX[,STEP]`, and names one of the engine's spin options. It starts from its value in
 * `settings`, or else from its default.
 */
export function parseParameter(
  text: string,
  declared: readonly DeclaredOption[],
  settings: Record<string, string>,
): TunedParameter {
  const [, name = "", range] = /^([^=]*)(?:=(.*))?$/s.exec(text)!;
  const isNamed = (other: string): boolean => other.toLowerCase() === name.trim().toLowerCase();
  const spins = declared.filter(({ type }) => type === "spin");
  const option = spins.find((each) => isNamed(each.name));
  if (!option) {
    const names = spins.map((each) => each.name).join(", ") || "none";
    throw new InputError(`the engine has no spin option ${quote(name)}. It has: ${names}`);
  }
  const numbers = range?.split(",").map((word) => Number(word.trim() || NaN)) ?? [option.min, option.max];
  const [min = NaN, max = NaN, step = Math.max(LEAST_DEFAULT_STEP, (max - min) / STEPS_IN_RANGE)] = numbers;
  const isRange = [min, max].every(Number.isSafeInteger) && option.min <= min && min < max && max <= option.max;
  if (!isRange || numbers.length > 3 || !(step > 0 && step <= max - min)) {
    throw new InputError(
      `${quote(text)}: write ${option.name}=MIN,MAX or ${option.name}=MIN,MAX,STEP, within ${option.min} to ${option.max}`,
    );
  }
  const start = Number(Object.entries(settings).findLast(([other]) => isNamed(other))?.[1] ?? option.default);
  if (!(start >= min && start <= max))
    throw new InputError(`${option.name} starts at ${start}, outside ${min} to ${max}: set its start with --option`);
  return { name: option.name, start, min, max, step };
}
