import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { converse, ROOT } from "../support/process.js";

export const MIDDLE_GAME = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 90";
export const MATE_IN_ONE = "4k4/9/4P4/8r/9/9/9/9/9 b Gr2b3g4s4n4l17p 1";
/** Its one move is too poor for any search to choose. */
export const ODD_BOOK = `#YANEURAOU-DB2016 1.00
sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
1i1h none 0 10 1
`;

/** Raw USI with anything that has `postMessage` and `addMessageListener`. */
export function talkTo(engine) {
  return converse((onLine) => {
    engine.addMessageListener(onLine);
    return (line) => engine.postMessage(line);
  });
}

/** A project with the packed tarball in its node_modules. Its dependencies are links, so no registry is needed. */
export function installTarball() {
  const project = mkdtempSync(join(tmpdir(), "tsubame-"));
  const modules = join(project, "node_modules");
  const packed = execFileSync("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", project], {
    cwd: ROOT,
    encoding: "utf8",
    shell: process.platform === "win32",
  });
  mkdirSync(modules);
  execFileSync("tar", ["-xzf", JSON.parse(packed)[0].filename], { cwd: project });
  const installed = join(modules, "tsubame-shogi");
  renameSync(join(project, "package"), installed);
  const link = (...names) => {
    for (const name of names.filter((name) => !existsSync(join(modules, name)))) {
      mkdirSync(dirname(join(modules, name)), { recursive: true });
      symlinkSync(join(ROOT, "node_modules", name), join(modules, name), "junction");
    }
  };
  link(...Object.keys(JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).dependencies));
  const write = (name, text) => writeFileSync(join(project, name), text);
  write("package.json", JSON.stringify({ type: "module", dependencies: { "tsubame-shogi": "*" } }));
  return { project, installed, write, link, remove: () => rmSync(project, { recursive: true, force: true }) };
}

/** A production build, which must give no error and no warning. */
export async function runWebpack(config) {
  const { default: webpack } = await import("webpack");
  const stats = await promisify(webpack)({ mode: "production", performance: false, ...config });
  if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString("errors-warnings"));
}
