// Keeps what was found in each game, a file to a game, so that a later run searches only new games.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { makeFolder, readBytes } from "../../node/files.ts";
import { fingerprintBytes } from "../../node/fingerprint.ts";
import { checkOutput } from "../../node/output.ts";
import { FileInUseError, replaceFile } from "../../node/safe-write.ts";
import { type Findings, FINDINGS_VERSION, type Shelf } from "../../review/player/study.ts";

const MAX_BYTES = 2 ** 22;

export function defaultShelfFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || usual, "tsubame", "reports");
}

const sumOf = (text: string): string => fingerprintBytes(Buffer.from(text));

export class FolderShelf implements Shelf {
  /** `settings` are all that the findings depend on, beside the moves. */
  constructor(
    private readonly folder: string,
    private readonly settings: unknown,
  ) {
    makeFolder(folder);
    checkOutput(this.pathOf(""));
  }

  private pathOf(line: string): string {
    return join(this.folder, `${sumOf(JSON.stringify([FINDINGS_VERSION, this.settings, line]))}.txt`);
  }

  /** A damaged file counts as absent, and is written again. */
  read(line: string): Findings | undefined {
    const path = this.pathOf(line);
    if (!existsSync(path)) return undefined;
    const [sum, json = ""] = new TextDecoder().decode(readBytes(path, MAX_BYTES)).split("\n");
    return sum === sumOf(json) ? (JSON.parse(json) as Findings) : undefined;
  }

  write(line: string, findings: Findings): void {
    const json = JSON.stringify(findings);
    try {
      replaceFile(this.pathOf(line), `${sumOf(json)}\n${json}\n`);
    } catch (error) {
      // Another run is writing the same findings.
      if (!(error instanceof FileInUseError)) throw error;
    }
  }
}
