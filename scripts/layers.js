// The order of the source's folders, and the lint rule that holds imports to it, type-only ones included.
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** A folder imports only from those before it. A subfolder that is not listed belongs to its parent. */
const SOURCE = [
  ...["base", "shogi", "wasm", "engine", "usi", "records", "review", "node"],
  ...["shared", "node", "browser", "adapters"].map((name) => `library/${name}`),
  ...[
    "kit",
    "arena",
    "match",
    "tune",
    "suite",
    "train",
    "book",
    "analyze",
    "report",
    "convert",
    "openings",
    "mate",
    "launcher",
    "csa",
    "serve",
  ].map((name) => `tools/${name}`),
  ...["tools/league", "tools/queue", "cli"],
].map((name) => `src/${name}/`);
const BOARD = [
  "model/",
  "text/",
  "storage/",
  "engine/",
  "controls/",
  "board/",
  "panels/",
  "dialogs/",
  "coach/",
  "",
].map((name) => `web/${name}`);
const LAYERS = [...SOURCE, ...BOARD];

/** All of src/ that the board may use. */
const OPEN_TO_BOARD = /^src\/((base|shogi|records|review)\/|library\/(browser\/index|shared\/types)\.ts$)/;
/** ShogiHome tests its adapter in Node. */
const MAY_USE_NODE = /^src\/((node|library\/node|tools|cli)\/|library\/adapters\/shogihome\.ts$)/;

/** @param {string} file */
function layerOf(file) {
  return LAYERS.findIndex((folder) => file.startsWith(folder) && (folder !== "web/" || dirname(file) === "web"));
}

/** Why `file`, a path from the root, may not import `specifier`. @param {string} file @param {string} specifier */
function layerFault(file, specifier) {
  const own = layerOf(file);
  if (own < 0) return `${dirname(file)} has no place in scripts/layers.js`;
  if (specifier.startsWith("node:") && !MAY_USE_NODE.test(file)) return `${LAYERS[own]} must run without Node`;
  if (!specifier.startsWith(".")) return undefined;
  const target = fromRoot(resolve(ROOT, dirname(file), specifier));
  const other = layerOf(target);
  const isClosed = file.startsWith("web/") && target.startsWith("src/") && !OPEN_TO_BOARD.test(target);
  const needsNode = MAY_USE_NODE.test(target) && !MAY_USE_NODE.test(file);
  return other < 0 || other > own || isClosed || needsNode ? `${LAYERS[own]} may not import ${target}` : undefined;
}

/** @param {string} path */
function fromRoot(path) {
  return relative(ROOT, path).replaceAll(sep, "/");
}

/** @type {import("eslint").Rule.RuleModule} */
export const layersRule = {
  create: (context) => ({
    /** @param {import("eslint").Rule.Node & { value: unknown }} node */
    ":matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType) > Literal.source"(
      node,
    ) {
      const fault = layerFault(fromRoot(context.filename), String(node.value));
      if (fault) context.report({ node, message: `${fault}: see docs/architecture.md` });
    },
  }),
};
