import { packagePath } from "../../node/paths.ts";
import { listen } from "../../tools/serve/listen.ts";
import { createSiteServer } from "../../tools/serve/site-server.ts";
import { defineCommand, print } from "../command.ts";
import { oneText, wholeNumber } from "../flags/values.ts";

export default defineCommand({
  command: "serve",
  describe: "Serve the analysis board to a browser",
  builder: (parser) =>
    parser.options({
      port: { ...wholeNumber("--port", "The port; 0 takes any free one", 0, 65535), default: 8181 },
      host: { ...oneText("The address to listen on; 0.0.0.0 lets other devices in"), default: "127.0.0.1" },
    }),
  async handler({ host, port }) {
    const url = await listen(createSiteServer(packagePath("dist", "web")), host, port);
    print(`The board is at ${url}`, "Press Ctrl+C to stop.");
  },
});
