import { InputError, quote } from "./errors.ts";

const UNITS = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };
/** What a timer can wait: nearly 25 days. */
export const LONGEST_TIME_MS = 2 ** 31 - 1;

export interface DurationRange {
  /** What a number without a unit counts. `none` refuses it, where a wrong guess would be costly. */
  bare?: "ms" | "s" | "none";
  min?: number;
  max?: number;
}

/** Reads `100`, `100ms`, `0.5s`, `10m`, `8h` or `2d` as milliseconds. */
export function parseDuration(name: string, text: string, range: DurationRange = {}): number {
  const { bare = "ms", min = 0, max = LONGEST_TIME_MS } = range;
  const plain = text.trim().replace(/^[1-9]\d{0,2}([,_]\d{3})+(?!\d)/, (digits) => digits.replace(/\D/g, ""));
  const [, amount, unit] = /^(\d*\.?\d+(?:e\d+)?) ?([a-z]+)?$/.exec(plain) ?? [];
  const time = Math.round(Number(amount) * UNITS[(unit ?? bare) as keyof typeof UNITS]);
  if (time >= min && time <= max && (unit || Number.isInteger(Number(amount)))) return time;
  const example = { ms: "100 (milliseconds), ", s: "30 (seconds), ", none: "" }[bare];
  const limit =
    time > max ? `, up to ${max < UNITS.d * 2 ? `${max / 1000}s` : "24d"}` : time < min ? `, at least ${min}ms` : "";
  throw new InputError(`${name} must be a time such as ${example}0.5s, 10m or 8h${limit}, not ${quote(text)}`);
}
