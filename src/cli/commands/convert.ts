import { extname } from "node:path";
import { InputError } from "../../base/errors.ts";
import { breather } from "../../node/ending-signals.ts";
import { Draft } from "../../node/safe-write.ts";
import { printFile } from "../../node/terminal.ts";
import { FILE_FORMATS, type FileFormat } from "../../records/write/encode.ts";
import { convertAll, type Converted } from "../../tools/convert/convert.ts";
import { Destination } from "../../tools/kit/destination.ts";
import { findSources, identitiesOf } from "../../tools/kit/record-files.ts";
import { defineCommand, warn } from "../command.ts";
import { pathsOf, RECORD_FILES } from "../flags/records.ts";
import { oneOf, oneText, toggle, wholeNumber } from "../flags/values.ts";

/** Any record may hold someone's notes. */
const NOTHING = { name: "this conversion", matches: () => false };

function formatOf(to: FileFormat | undefined, destination: Destination | undefined): FileFormat {
  const named = destination?.extension as FileFormat | undefined;
  if (named && to && named.slice(0, 3) !== to.slice(0, 3))
    throw new InputError(`--to ${to} does not go with --out ${destination!.path}`);
  // Programs take the encoding from the extension.
  const format = named ?? (to === "ki2" && !destination ? "ki2u" : to);
  if (!format) throw new InputError(`give --to with one of ${FILE_FORMATS.join(", ")}`);
  return format;
}

export default defineCommand({
  command: "convert [files..]",
  describe: "Write game records in another format",
  builder: (parser) =>
    parser.positional("files", RECORD_FILES).options({
      to: oneOf("The format; by default that of the --out file", FILE_FORMATS),
      out: oneText("A file for all the games, or a folder for a file each [default: standard output]"),
      ply: wholeNumber("--ply", "For sfen: the position after this many moves [default: the last]", 0),
      overwrite: toggle("Replace files that exist"),
    }),
  async handler({ files = [], _: rest, to, out, ply, overwrite }) {
    const paths = pathsOf(files, rest);
    const kind = { extensions: FILE_FORMATS, infix: "", replaces: overwrite ? undefined : NOTHING };
    const destination = out === undefined ? undefined : new Destination("--out", out, kind);
    const format = formatOf(to, destination);
    if (ply !== undefined && format !== "sfen") throw new InputError("--ply goes with --to sfen");
    const sources = await findSources(paths, (path) => extname(path) === `.${format}` && !!destination?.holds(path));
    await destination?.prepare(identitiesOf(overwrite ? [] : sources));

    const draft = destination?.extension ? new Draft(destination.path) : undefined;
    const breath = breather();
    let separator = "";
    async function onGame({ entry, text, bytes }: Converted): Promise<void> {
      const joined = Buffer.concat([Buffer.from(separator), bytes]);
      if (draft) draft.write(joined);
      else if (destination) destination.write(entry, format, bytes);
      else printFile((separator + text).trimEnd().split(/\r?\n/), joined);
      if (format === "csa") separator = "/\n";
      if (breath.isDue) await breath.take();
    }
    try {
      const { done, failed } = await convertAll(sources, {
        format,
        ply,
        onGame,
        warn: (text) => warn(`tsubame: ${text}`),
      });
      if (done + failed === 0) throw new InputError(`there is no game record in ${paths.join(", ")}`);
      if (failed > 0 && draft)
        throw new InputError(`${failed} of ${done + failed} games failed, so ${out} is not written`);
      draft?.commit();
      if (failed > 0 && done + failed > 1) warn(`tsubame: ${done} converted, ${failed} failed`);
      if (failed > 0) process.exitCode = 1;
    } finally {
      draft?.discard();
    }
  },
});
