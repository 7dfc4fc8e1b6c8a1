// The library's worker in Node.
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import { loadCore, nodePlatform } from "../node/platform.ts";
import { download } from "./download.ts";
import type { Start } from "./messages.ts";
import { serveLibrary, type Services } from "./server.ts";
import type { MemoryFiles } from "./settings.ts";

function open({ build, maxMemoryMegabytes }: Start, files: MemoryFiles): Services {
  const platform = nodePlatform(loadCore(build, maxMemoryMegabytes));
  const readNetwork = async (name: string) => {
    const bytes = files.get(name) ?? (/^(https?|data):/i.test(name) ? await download(name) : undefined);
    return bytes ? { name, bytes } : platform.readNetwork(name.startsWith("file:") ? fileURLToPath(name) : name);
  };
  return { platform: { ...platform, readNetwork }, extensions: [] };
}

parentPort?.on(
  "message",
  serveLibrary((message) => parentPort?.postMessage(message), open),
);
