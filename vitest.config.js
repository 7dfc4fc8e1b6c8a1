import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const { version } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

export default defineConfig({
  define: { TSUBAME_VERSION: JSON.stringify(version) },
  test: {
    // Generous, so that a busy machine fails no test: none of them measures speed.
    testTimeout: 120_000,
    hookTimeout: 600_000,
    // By default two cores would get one worker. On more cores, the engines that the tests start use the rest.
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.js"], exclude: ["test/**/*.slow.test.js"] } },
      { extends: true, test: { name: "slow", include: ["test/**/*.slow.test.js"], testTimeout: 600_000 } },
    ],
  },
});
