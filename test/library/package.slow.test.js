// The packed tarball as a Node project uses it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT, run } from "../support/process.js";
import { installTarball, runWebpack } from "./support.js";

const IMPORT = `import { createEngine } from "tsubame-shogi";`;

let tarball;
beforeAll(() => void (tarball = installTarball()));
afterAll(() => tarball.remove());

const node = (...args) => run(process.execPath, args, { cwd: tarball.project });

test.each([
  ["left idle", "console.log((await engine.search({ depth: 3 })).lines[0].depth)", /^3\n$/],
  ["terminated during a search", "engine.postMessage('go infinite'); engine.terminate()", /^$/],
  ["given raw commands", "engine.addMessageListener(console.log); engine.postMessage('go movetime 200')", /bestmove/],
])("the process ends by itself once the engine is %s", async (_name, code, output) => {
  const script = `${IMPORT} const engine = await createEngine({ options: { Threads: 2 } }); ${code}`;
  const result = await node("--input-type=module", "--stack-trace-limit=5", "-e", script);
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(output) });
});

test.each(["esm", "cjs"])("it survives being bundled for Node as %s", async (format) => {
  tarball.write("app.js", `${IMPORT} createEngine().then((e) => e.legalMoves()).then((m) => console.log(m.length));`);
  const outfile = join(tarball.project, "out", format === "esm" ? "app.mjs" : "app.cjs");
  await build({ entryPoints: [join(tarball.project, "app.js")], bundle: true, platform: "node", format, outfile });
  expect(await node(outfile)).toMatchObject({ status: 0, stdout: "30\n" });
});

test.each([false, true])(
  "a server bundled by webpack runs away from where it was built, as a module: %s",
  async (module) => {
    const built = installTarball();
    built.write(
      "server.js",
      `import { createPool } from "tsubame-shogi";
    createPool({ size: 1 }).then((pool) => pool.reviewGame("▲７六歩", { depth: 1 })).then(({ moves }) => console.log(moves[0].move));`,
    );
    const filename = module ? "[name].mjs" : "[name].cjs";
    const output = { path: join(tarball.project, "out"), filename, module };
    await runWebpack({
      context: built.project,
      entry: "./server.js",
      target: "node20",
      output,
      experiments: { outputModule: module },
    });
    built.remove();
    expect(await node(join(output.path, filename.replace("[name]", "main")))).toMatchObject({
      stderr: "",
      stdout: "7g7f\n",
    });
  },
);

test("its types check a caller", async () => {
  tarball.write(
    "typed.ts",
    `import { createEngine, type Engine, type EngineOptions, type OptionValues, type Score, type UsiOptions } from "tsubame-shogi";
    const engine: Engine = await createEngine({ options: { Threads: 2 } });
    export const score: Score | undefined = (await engine.search({ depth: 3 })).lines[0]?.score;
    await engine.search({ depth: "3" });
    const loose: Record<string, string | number | boolean> = { threads: "2" };
    await engine.setOptions(loose);
    await engine.setOptions({ Threads: "2", Future: true, EnteringKingRule: String(1) });
    export const same = ({ options = {} }: EngineOptions): OptionValues => options;
    const strict: UsiOptions = { Threads: 2, EnteringKingRule: "TryRule", BookMoves: 8 };
    await engine.search({ options: strict });
    export const loss: number | undefined = (await engine.reviewGame("startpos")).moves[0]?.loss;
    await engine.setOptions({ Thraeds: 2 } satisfies UsiOptions);
    await engine.setOptions({ EnteringKingRule: "Try" } satisfies UsiOptions);`,
  );
  const compiler = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  const { lines } = await node(
    compiler,
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--skipDefaultLibCheck",
    "typed.ts",
  );
  expect(lines).toEqual(
    [
      /^typed\.ts\(4,.*'string' is not assignable to type 'number'/,
      /'Thraeds' does not exist/,
      /'"Try"' is not assignable/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("the engine's download is under 150 KB without the network", () => {
  const sizes = ["index.js", "worker.js", "tsubame-single.wasm"].map(
    (name) => gzipSync(readFileSync(join(tarball.installed, "dist", "browser", name))).length,
  );
  expect(sizes[0] + sizes[1] + sizes[2]).toBeLessThan(150_000);
});

test("the package carries the network twice, and the docs", () => {
  const { size } = statSync(join(ROOT, "eval", "tsubame.nnue"));
  const files = readdirSync(tarball.installed, { recursive: true }).map((name) => name.replaceAll(sep, "/"));
  const large = files.filter((name) => statSync(join(tarball.installed, name)).size > size / 2);
  expect(large.sort()).toEqual(["dist/browser/tsubame.nnue", "dist/web/engine/tsubame.nnue.js"]);
  expect(files).toEqual(expect.arrayContaining(["README.ja.md", "docs/commands.md"]));
});

test.each(["browser", "bundler"])("dist/%s carries its licences", (name) => {
  const folder = join(tarball.installed, "dist", name);
  expect(readFileSync(join(folder, "LICENSES.txt"), "utf8")).toMatch(/MIT License[^]*Apache License/);
  for (const script of readdirSync(folder).filter((file) => file.endsWith(".js")))
    expect(readFileSync(join(folder, script), "utf8")).toMatch(/^\/\*! .*@assemblyscript\/loader \(Apache-2\.0\)/);
});
