// Makes reports with the real binary, and opens them in headless Chromium. RHAIFORM names the
// binary, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.RHAIFORM ?? join(root, "target/debug/rhaiform");
export const PHONE = { viewport: { width: 375, height: 700 } };
export const COMMIT = "0123abc";

/** A copy of `project/`, where the runs are made. */
export const folder = mkdtempSync(join(tmpdir(), "rhaiform-browser-"));
cpSync(join(root, "tests/browser/project"), folder, { recursive: true });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
/** Script errors, alerts and network requests, of which no test may have any. @type {unknown[]} */
const incidents = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(incidents.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Starts a command that is to end with exit 1, and gives the address of its page.
 * @param {string} name
 * @param {string[]} args
 * @param {string} subfolder of the project, to start it in
 * @returns {Promise<string>}
 */
export function report(name, args, subfolder = "") {
  const html = join(folder, `${name}.html`);
  const env = { ...process.env, SHELL: "/bin/bash", RHAIFORM: binary, GITHUB_ACTIONS: "", GITHUB_SHA: COMMIT, ATTEMPTED: join(folder, "attempted") };
  return new Promise((resolve, reject) => {
    execFile(binary, [...args, "--html", html, "--output", `${name}.json`], { cwd: join(folder, subfolder), env }, (error, stdout, stderr) =>
      error?.code === 1 ? resolve(pathToFileURL(html).href) : reject(new Error(stdout + stderr)));
  });
}

/** @param {string} address @param {import("playwright-core").BrowserContextOptions} options */
export async function open(address, options = {}) {
  const page = await browser.newPage({ offline: true, permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.on("pageerror", (error) => incidents.push(error));
  page.on("dialog", (alert) => incidents.push(alert.message()) && alert.dismiss());
  page.on("request", (request) => request.url().startsWith("file:") || incidents.push(request.url()));
  await page.goto(address);
  return page;
}

/** Presses a copy button, and gives what it copied. @param {import("playwright-core").Locator} button */
export async function copied(button) {
  // It says "Copied" only for a moment, which polling on a busy machine could miss.
  const watch = await button.evaluateHandle((node) => {
    const { MutationObserver } = node.ownerDocument.defaultView;
    return { said: new Promise((resolve) => new MutationObserver(() => resolve(node.textContent)).observe(node, { childList: true })) };
  });
  await button.click();
  assert.equal(await watch.evaluate(({ said }) => said), "Copied");
  return button.page().evaluate(() => navigator.clipboard.readText());
}

/** @param {import("playwright-core").Locator} locator @param {string} property */
export function style(locator, property) {
  return locator.evaluate((node, name) => node.ownerDocument.defaultView.getComputedStyle(node).getPropertyValue(name), property);
}

/** The text of what has the focus, with its spaces made plain. @param {import("playwright-core").Page} page */
export async function focused(page) {
  return (await page.locator(":focus").innerText()).replace(/\s+/g, " ");
}
