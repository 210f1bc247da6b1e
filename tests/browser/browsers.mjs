// Starts the installed browser that TEST_BROWSER names. CHROMIUM and FIREFOX name the programs, if
// they are not `chromium` and `firefox-esr` on the PATH.

import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

/** @param {string} program */
function findProgram(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/** @type {Record<string, (colorScheme: "light" | "dark") => Promise<import("playwright-core").Browser>>} */
const LAUNCHERS = {
  chromium: () => chromium.launch({
    executablePath: findProgram(process.env.CHROMIUM ?? "chromium"),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  }),
  // This channel drives an ordinary Firefox over WebDriver BiDi. Playwright is held at 1.64, because
  // later versions send `emulation.setMediaFeaturesOverride`, which Firefox 153 does not have.
  firefox: (colorScheme) => firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram(process.env.FIREFOX ?? "firefox-esr"),
    // Firefox ignores a page's `permissions` and `colorScheme` options, so these stand in for them.
    firefoxUserPrefs: {
      "dom.events.testing.asyncClipboard": true,
      "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
    },
  }),
};

/** @param {"light" | "dark"} colorScheme */
export function launchBrowser(colorScheme = "light") {
  return LAUNCHERS[process.env.TEST_BROWSER ?? "chromium"](colorScheme);
}
