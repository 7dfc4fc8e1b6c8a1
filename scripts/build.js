// Builds dist/. `--with NAME` adds a development build of the core, `--only NAME` compiles just the builds named,
// and `--names` keeps function names for a profiler.
import { parseArgs } from "node:util";
import { buildHost } from "./host.js";
import { buildAdapters, buildLibrary, hasBothWasmBuilds } from "./library.js";
import { buildWasm, WASM_BUILDS } from "./wasm.js";
import { buildWeb } from "./web.js";

const { values } = parseArgs({
  options: {
    with: { type: "string", multiple: true, default: [] },
    only: { type: "string", multiple: true },
    names: { type: "boolean", default: false },
  },
});

for (const [name, build] of Object.entries(WASM_BUILDS)) {
  const isWanted = values.only ? values.only.includes(name) : !build.onRequest || values.with.includes(name);
  if (isWanted) await buildWasm(build, values.names);
}
await buildHost();
if (hasBothWasmBuilds()) {
  await buildLibrary();
  await buildWeb();
  await buildAdapters();
}
