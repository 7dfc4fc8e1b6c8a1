import { resolve } from "node:path";
import { Engine } from "../../engine/engine.ts";
import { installLauncher } from "../../tools/launcher/install.ts";
import { applyGuiPresets } from "../../tools/launcher/presets.ts";
import { launcherWarnings } from "../../tools/launcher/script.ts";
import { packagePath } from "../../node/paths.ts";
import { nodePlatform } from "../../node/platform.ts";
import { defineCommand, print, warn } from "../command.ts";
import { usiExtensions } from "../extensions.ts";

export default defineCommand({
  command: "launcher [dir]",
  describe: "Write the file that a shogi GUI registers as its engine",
  builder: (parser) => parser.positional("dir", { describe: "The folder to write to", type: "string", default: "." }),
  handler({ dir }) {
    const { options } = new Engine(nodePlatform(), usiExtensions());
    const paths = { node: process.execPath, entry: packagePath("bin", "tsubame.js"), folder: resolve(dir) };
    const { launcher, labels, presets, keptPresets } = installLauncher(paths, options.all);
    print(
      "Register this file in your GUI:",
      `  ${launcher}`,
      keptPresets ? "Your option presets are kept:" : "To change the defaults of options, edit:",
      `  ${presets}`,
      "Japanese option labels:",
      `  ${labels}`,
    );
    const warnings = launcherWarnings(process.platform, paths).map((warning) => `warning: ${warning}`);
    for (const notice of [...warnings, ...applyGuiPresets(presets, options)]) warn(`tsubame: ${notice}`);
  },
});
