import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { InputError, withPlace } from "../../base/errors.ts";
import { makeFolder, readBytes } from "../../node/files.ts";
import { lockOutput } from "../../node/output.ts";
import { loadCore } from "../../node/platform.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { encodeRecord, OUTPUT_FORMATS } from "../../records/write/encode.ts";
import { toKifuGame } from "../../tools/arena/export-game.ts";
import { readJournal } from "../../tools/kit/journal.ts";
import { MATCH_FILE } from "../../tools/match/match-file.ts";
import { Board } from "../../wasm/board.ts";
import { defineCommand, print, warn } from "../command.ts";
import { oneOf, oneText } from "../flags/values.ts";

const MAX_RECORD_BYTES = 2 ** 24;

/** Exporting again after more games is fine. Replacing a record, which may have gained someone's notes, is not. */
function writeNew(folder: string, name: string, bytes: Uint8Array): void {
  const path = join(folder, name);
  if (!existsSync(path)) return replaceFile(path, bytes);
  const old = readBytes(path, MAX_RECORD_BYTES);
  // The start of this very record is what a full disk leaves of a copy.
  if (Buffer.compare(old, bytes.subarray(0, old.length)) !== 0)
    throw new InputError(`${path} exists with other contents: name another folder`);
  if (old.length < bytes.length) replaceFile(path, bytes);
}

export default defineCommand({
  command: "export <file>",
  describe: "Write the games of a match file as KIF or CSA, with scores",
  builder: (parser) =>
    parser.positional("file", { describe: "A file written by --out", type: "string", demandOption: true }).options({
      to: { ...oneText("The folder, which gets a file for each game"), demandOption: true },
      format: { ...oneOf("kif is Shift_JIS; kifu and csa are UTF-8", OUTPUT_FORMATS), default: OUTPUT_FORMATS[0] },
    }),
  async handler({ file, to, format }) {
    const board = new Board(loadCore());
    const games = readJournal(file, MATCH_FILE).entries;
    makeFolder(to);
    await lockOutput(join(to, parse(file).name));
    const lost = new Set<string>();
    for (const game of games) {
      const record = encodeRecord(
        withPlace(`${file}: game ${game.game}`, () => toKifuGame(game, format, board)),
        format,
      );
      writeNew(to, `${parse(file).name}-${String(game.game).padStart(5, "0")}.${format}`, record.bytes);
      for (const character of record.lost) lost.add(character);
    }
    if (lost.size > 0) warn(`Warning: Shift_JIS lacks ${[...lost].join(" ")}: use --format kifu`);
    print(`Wrote ${games.length} games to ${to}`);
  },
});
