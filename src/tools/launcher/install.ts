import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText, encodeShiftJis } from "../../base/encoding.ts";
import { InputError } from "../../base/errors.ts";
import type { Option } from "../../engine/option-set.ts";
import { fileError, makeFolder, readBytes } from "../../node/files.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { labelLines } from "./labels.ts";
import { presetsTemplate } from "./presets.ts";
import {
  joinLines,
  LABELS_NAME,
  launcherPath,
  type LauncherPaths,
  launcherScript,
  PRESETS_NAME,
  SIGNATURE,
} from "./script.ts";

export interface Installed {
  launcher: string;
  labels: string;
  presets: string;
  keptPresets: boolean;
}

/** Writes the launcher and its labels afresh, and the presets only if there are none. */
export function installLauncher(paths: LauncherPaths, options: readonly Option[]): Installed {
  const { platform } = process;
  const { folder } = paths;
  const launcher = launcherPath(platform, folder);
  const labels = join(folder, LABELS_NAME);
  const presets = join(folder, PRESETS_NAME);

  makeFolder(folder);
  if (existsSync(launcher) && !decodeText(readBytes(launcher, 2 ** 20)).includes(SIGNATURE))
    throw new InputError(`${launcher} exists and is not a launcher of Tsubame: move it, or choose another folder`);
  replaceFile(launcher, launcherScript(platform, paths));
  try {
    const { mode } = statSync(launcher);
    // Whoever may read it may run it.
    chmodSync(launcher, mode | ((mode & 0o444) >> 2));
  } catch (error) {
    throw fileError("set the permissions of", launcher, error);
  }

  // The GUIs that read labels are Japanese Windows programs, wherever they run.
  replaceFile(labels, encodeShiftJis(joinLines("win32", labelLines(options))));

  const keptPresets = existsSync(presets);
  // Without a BOM, older Windows editors take UTF-8 for Shift_JIS.
  const template = (platform === "win32" ? "\ufeff" : "") + joinLines(platform, presetsTemplate(options));
  if (!keptPresets) replaceFile(presets, template);
  return { launcher, labels, presets, keptPresets };
}
