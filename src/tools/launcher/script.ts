// The text of the file that a GUI starts.
import { posix, win32 } from "node:path";

/** Not plain "tsubame": on Windows that would hide the command itself from a prompt in the same folder. */
const STEM = "tsubame-usi";
export const PRESETS_NAME = `${STEM}_options.txt`;
export const LABELS_NAME = `${STEM}_ja.txt`;
/** Tells a launcher that may be replaced from someone's own file. */
export const SIGNATURE = "Written by tsubame launcher";

/** All are absolute. */
export interface LauncherPaths {
  node: string;
  /** bin/tsubame.js */
  entry: string;
  folder: string;
}

const HEADING = `${SIGNATURE}. Run that again after moving Tsubame or Node.js.`;
const ENGINE_ARGUMENTS = `usi --presets ${PRESETS_NAME}`;
const LOST = "info string error: Node.js or Tsubame has moved. Run tsubame launcher again.";

export function launcherPath(platform: NodeJS.Platform, folder: string): string {
  return platform === "win32" ? win32.join(folder, `${STEM}.bat`) : posix.join(folder, STEM);
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** It uses only what is built into the shell, so PATH may be empty. */
function shellScript({ node, entry, folder }: LauncherPaths): string[] {
  return [
    "#!/bin/sh",
    `# ${HEADING}`,
    `entry=${shellWord(entry)}`,
    `if [ -L "$0" ]; then folder=${shellWord(folder)}; else folder=\${0%/*}; fi`,
    'CDPATH= cd -- "$folder" 2>/dev/null',
    "# An upgrade of Node.js often removes the first of these.",
    `for node in ${shellWord(node)} "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node; do`,
    `  [ -x "$node" ] && [ -f "$entry" ] && exec "$node" "$entry" ${ENGINE_ARGUMENTS}`,
    "done",
    `echo '${LOST}'`,
    "exit 1",
  ];
}

/**
 * Paths stand only between quotes and never in a ( ) block, so & ^ ( ) are plain text. That leaves %, which is doubled,
 * and !, which is plain without delayed expansion.
 */
function batchScript({ node, entry }: LauncherPaths): string[] {
  const assign = (name: string, path: string): string => `set "${name}=${path.replaceAll("%", "%%")}"`;
  // cmd.exe decodes each line in the code page of the moment. chcp would swallow the GUI's first commands without <nul.
  const switchToUtf8 = /[^ -~]/.test(node + entry) ? ['"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul 2>&1'] : [];
  return [
    "@echo off",
    `rem ${HEADING}`,
    "setlocal EnableExtensions DisableDelayedExpansion",
    ...switchToUtf8,
    assign("TSUBAME_NODE", node),
    assign("TSUBAME_ENTRY", entry),
    'if not exist "%TSUBAME_NODE%" for %%N in (node.exe) do set "TSUBAME_NODE=%%~$PATH:N"',
    'if not exist "%TSUBAME_NODE%" goto lost',
    'if not exist "%TSUBAME_ENTRY%" goto lost',
    // Unlike cd, pushd can enter a network share.
    'pushd "%~dp0"',
    `"%TSUBAME_NODE%" "%TSUBAME_ENTRY%" ${ENGINE_ARGUMENTS}`,
    'set "TSUBAME_STATUS=%errorlevel%"',
    "popd",
    "exit /b %TSUBAME_STATUS%",
    ":lost",
    `echo ${LOST}`,
    "exit /b 1",
  ];
}

export function joinLines(platform: NodeJS.Platform, lines: string[]): string {
  return lines.map((line) => line + (platform === "win32" ? "\r\n" : "\n")).join("");
}

/** To be saved as UTF-8 without a BOM. The script runs the engine in its own folder, where the presets lie. */
export function launcherScript(platform: NodeJS.Platform, paths: LauncherPaths): string {
  return joinLines(platform, platform === "win32" ? batchScript(paths) : shellScript(paths));
}

/** What can break a launcher from outside its text. */
export function launcherWarnings(platform: NodeJS.Platform, { entry, folder }: LauncherPaths): string[] {
  const warnings: string[] = [];
  // `cmd.exe /c` drops the quotes around a path that holds one of these, and expands %names%.
  const special = platform === "win32" && /[&()^@%]/.exec(folder);
  if (special)
    warnings.push(
      `a GUI on Windows may fail to start a .bat file whose path holds "${special[0]}": use another folder`,
    );
  if (/[\\/]_npx[\\/]/.test(entry))
    warnings.push("this copy of Tsubame lies in npx's cache, which may be cleared: install it, and run this again");
  return warnings;
}
