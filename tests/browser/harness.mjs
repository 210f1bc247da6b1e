// Makes reports with the real binary, which RHAIFORM names, and opens them in a headless browser.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchBrowser } from "./browsers.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.RHAIFORM ?? join(root, "target/debug/rhaiform");
export const PHONE = { viewport: { width: 375, height: 700 } };
export const COMMIT = "0123abc";

/** The commands run in this copy of `project/`. */
export const folder = mkdtempSync(join(tmpdir(), "rhaiform-browser-"));
cpSync(join(root, "tests/browser/project"), folder, { recursive: true });

const browser = await launchBrowser();
/** A script error, an alert or a network request fails the test in which it happens. @type {unknown[]} */
const pageErrors = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(pageErrors.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs a command that must end with exit code 1, and gives the address of its page.
 * @param {string} name
 * @param {string[]} args
 * @param {string} subfolder is the folder of the project in which the command runs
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

/**
 * Writes a changed copy of a page, and gives the copy's address.
 * @param {string} address
 * @param {string | RegExp} old must be in the page
 * @param {string} replacement
 */
export function editedCopy(address, old, replacement) {
  const html = readFileSync(fileURLToPath(address), "utf8");
  const edited = html.replace(old, replacement);
  assert.notEqual(edited, html);
  const copy = address.replace(/\.html$/, "-edited.html");
  writeFileSync(fileURLToPath(copy), edited);
  return copy;
}

/** @param {string} address @param {import("playwright-core").BrowserContextOptions} options */
export async function open(address, options = {}) {
  const page = await browser.newPage({ offline: true, permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.on("pageerror", (error) => pageErrors.push(error));
  page.on("dialog", (alert) => pageErrors.push(alert.message()) && alert.dismiss());
  page.on("request", (request) => request.url().startsWith("file:") || pageErrors.push(request.url()));
  await page.goto(address);
  return page;
}

/** Presses a copy button, and gives what it copied. @param {import("playwright-core").Locator} button */
export async function copied(button) {
  // The button says "Copied" only for a moment, and polling on a busy machine could miss that.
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

/** Says whether an element's background is more "green" or more "red". @param {import("playwright-core").Locator} locator */
export async function hue(locator) {
  const [red, green] = (await style(locator, "background-color")).match(/\d+/g).map(Number);
  return { 1: "green", 0: "neither", "-1": "red" }[Math.sign(green - red)];
}

/** Says whether the middle of an element is on the screen, with nothing over it. @param {import("playwright-core").Locator} locator */
export function isInView(locator) {
  return locator.evaluate((node) => {
    const [{ x, y, width, height }] = node.getClientRects();
    return node.contains(node.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** Gives the part of the page's address from `#` on. @param {import("playwright-core").Page} page */
export function addressHash(page) {
  return page.evaluate("location.hash");
}

/** Gives the text of the focused element, with each run of white space as one space. @param {import("playwright-core").Page} page */
export async function focused(page) {
  return (await page.locator(":focus").innerText()).replace(/\s+/g, " ");
}
