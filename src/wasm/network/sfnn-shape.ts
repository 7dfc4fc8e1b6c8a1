// Settles what an SFNN's file does not state, by a name such as SFNN_ka2_2048_8_64_progress8 or else by inference.
import { InputError, quote } from "../../base/errors.ts";
import { type BucketRules, namesOf, rulesFor } from "./bucket-rules.ts";
import type { ByteSource } from "./files.ts";
import { seemsToHaveShortcut, type SfnnLayout } from "./sfnn-file.ts";

export interface SfnnShape extends SfnnLayout {
  hasShortcut: boolean;
  rules: BucketRules;
}

const OLD_NAMES: Record<string, string> = { sfnn1536: "sfnn_halfkahm2_1536_15_32_k3k3" };

export function sfnnName({ features, width, firstSize, secondSize, hasShortcut, rules }: SfnnShape): string {
  return ["SFNN", features.name, width, firstSize - Number(hasShortcut), secondSize, ...namesOf(rules)].join("_");
}

function refuseSharded(name: string): void {
  if (/_(c\d+|s\d+x\d+)(?![a-z\d])/i.test(name))
    throw new InputError(`sharded SFNN networks, such as ${quote(name, 100)}, are not supported`);
}

/** Case and the order of the rules do not count. */
function normalised(name: string): string {
  const lower = name.toLowerCase().replace(/_(hm\d|vm)/, "$1");
  const words = (OLD_NAMES[lower] ?? lower).split("_");
  return [...words.slice(0, 5), ...words.slice(5).sort()].join("_");
}

function listOf(shapes: SfnnShape[]): string {
  return shapes.map(sfnnName).join(" or ");
}

/**
 * `given` is the user's name for the shape, or empty. A wrong guess loads cleanly and plays badly, so `warning` is set
 * if another is as likely.
 */
export function settleShape(
  bytes: ByteSource,
  layout: SfnnLayout,
  clues: { description: string; given: string; hasProgressTable: boolean },
): { shape: SfnnShape; warning: string | undefined } {
  const { description, given, hasProgressTable } = clues;
  const stated = /Network=(SFNN(?:_\w+|1536))/i.exec(description)?.[1];
  for (const name of [stated ?? "", given]) refuseSharded(name);
  const hasShortcut = seemsToHaveShortcut(bytes, layout);
  const likely = rulesFor(layout.stackCount).map((rules) => ({ ...layout, hasShortcut, rules }));
  if (likely.length === 0)
    throw new InputError(`no supported bucket rule chooses among its ${layout.stackCount} stacks`);

  const possible = [...likely, ...likely.map((shape) => ({ ...shape, hasShortcut: !hasShortcut }))];
  const name = given || stated;
  const named = name && possible.find((shape) => normalised(sfnnName(shape)) === normalised(name));
  if (named) return { shape: named, warning: undefined };
  if (name)
    throw new InputError(
      `${given ? "it cannot have the shape" : "it states a shape that is unsupported or does not fit it:"} ` +
        `${quote(name, 100)}. EvalShape may be ${listOf(possible)}`,
    );

  const shape = likely.find(({ rules }) => (rules.progress !== undefined) === hasProgressTable) ?? likely[0]!;
  const isRival = (other: SfnnShape): boolean =>
    other !== shape &&
    namesOf(other.rules).length === namesOf(shape.rules).length &&
    // Nine stacks without a table are the usual k3k3.
    (hasProgressTable || layout.stackCount !== 9);
  const rivals = likely.filter(isRival);
  const warning = `its shape is a guess. If its author calls it ${listOf(rivals)}, set EvalShape or --eval-shape to that`;
  return { shape, warning: rivals.length > 0 ? warning : undefined };
}
