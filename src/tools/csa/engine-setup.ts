import { InputError, withPlace } from "../../base/errors.ts";
import type { Engine } from "../../engine/engine.ts";
import { OPTIONS } from "../../engine/options.ts";
import { applyPresets, parseAssignment } from "../launcher/presets.ts";

export const DEFAULT_MARGIN_MS = 500;

export interface EngineChoices {
  /** The path of a presets file. */
  presets: string | undefined;
  /** Each is `name=value`. */
  assignments: string[];
  ponder: boolean | undefined;
  marginMs: number | undefined;
}

/** Sets the options and loads what they name. Unlike in a GUI, any fault stops it: rated games are at stake. */
export async function setUpEngine(engine: Engine, choices: EngineChoices, warn: (line: string) => void): Promise<void> {
  const { options } = engine;
  const delays = [OPTIONS.networkDelay.name, OPTIONS.networkDelay2.name];
  options.preset(OPTIONS.ponder.name, true);
  for (const name of delays) options.preset(name, DEFAULT_MARGIN_MS);

  const faults = choices.presets === undefined ? [] : applyPresets(choices.presets, options);
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  if (choices.ponder !== undefined) options.set(OPTIONS.ponder.name, choices.ponder);
  if (choices.marginMs !== undefined) for (const name of delays) options.set(name, choices.marginMs);
  for (const text of choices.assignments) withPlace("--option", () => options.set(...parseAssignment(text, options)));

  engine.onNotice = ({ message }) => warn(message);
  await engine.prepareOrThrow(["networkFailed"]);
}
