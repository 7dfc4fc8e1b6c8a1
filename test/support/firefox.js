// An ordinary Firefox, which Playwright drives by WebDriver BiDi. playwright-core is pinned, since later releases
// send a command that Firefox ESR 153 lacks.
import { findProgram } from "./chromium.js";

const firefoxPath = process.env.FIREFOX_PATH ?? findProgram(["firefox-esr", "firefox", "firefox.exe"]);
const QUIET_PREFERENCES = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "ui.prefersReducedMotion": 1,
};

/** For `skipIf`. CI never skips: there, a missing browser fails. */
export const lacksFirefox = !firefoxPath && !process.env.CI;

/**
 * Options for tests that start the engine. While it is driven, Firefox hangs in about one `new Worker` in thirty that a
 * worker calls. Without a driver it has not been seen to, and test/runtimes/firefox.slow.test.js has no retries.
 */
export const DRIVEN_FIREFOX = { retry: 2 };

/** A headless browser, which the caller closes. */
export async function launchFirefox() {
  if (!firefoxPath) throw new Error("Firefox is not on PATH: install it, or set FIREFOX_PATH");
  const { firefox } = await import("playwright-core");
  return firefox.launch({ channel: "moz-firefox", executablePath: firefoxPath, firefoxUserPrefs: QUIET_PREFERENCES });
}
