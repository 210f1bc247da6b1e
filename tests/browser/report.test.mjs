// The HTML report in headless Chromium. RHAIFORM names the binary, and CHROMIUM the browser if it
// is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "rhaiform-browser-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Opens the page of a failing run. `incidents` gathers script errors, alerts and network requests.
 * @param {string[]} args
 */
async function openReport(...args) {
  const html = join(folder, "report.html");
  const binary = process.env.RHAIFORM ?? join(root, "target/debug/rhaiform");
  const env = { ...process.env, SHELL: "/bin/bash", GITHUB_ACTIONS: "" };
  const run = spawnSync(binary, ["run", ...args, "--html", html], { cwd: folder, env, encoding: "utf8" });
  assert.equal(run.status, 1, run.stdout + run.stderr);

  const page = await browser.newPage({ offline: true });
  /** @type {unknown[]} */
  const incidents = [];
  page.on("pageerror", (error) => incidents.push(error));
  page.on("dialog", (alert) => incidents.push(alert.message()) && alert.dismiss());
  page.on("request", (request) => request.url().startsWith("file:") || incidents.push(request.url()));
  await page.goto(pathToFileURL(html).href);
  return { page, incidents };
}

test("a failed case shows its span, requests and screen, all as text, in light and dark", async () => {
  cpSync(join(root, "tests/outputs/misbehaving"), join(folder, "suite"), { recursive: true });
  const { page, incidents } = await openReport("suite");
  assert.deepEqual(await page.locator(".case > summary > b").allTextContents(), ["failed", "passed", "skipped", "failed", "failed"]);

  const failed = page.locator(".case").last();
  assert.equal(await failed.locator("mark").textContent(), 'to_contain("never")');
  assert.match(await failed.locator(".screen").innerText(), /^<script>alert\(1\)<\/script>$/m);
  const request = failed.locator(".step", { hasText: "pane.prompt" }).last();
  await request.locator("summary").click();
  assert.match(await request.innerText(), /waits_in_vain\.rhai:2[^]*"ok":true/);
  assert.equal(await page.locator("img").count(), 0);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  assert.deepEqual(incidents, []);
});

test("each of 468 failing triples is a cell that opens both sides in their colours", async () => {
  const subject = `node '${join(root, "adapters/example.mjs")}'`;
  const { page, incidents } = await openReport(join(root, "matrices/all.rhai"), "--subject", subject);
  assert.equal(await page.locator(".grids button").count(), 468);
  assert.equal(await page.locator(".tokens").count(), 0, "code is drawn only when it is asked for");

  await page.getByRole("button", { name: "go (github-dark)", exact: true }).click();
  const [expected, actual] = await page.locator("dialog .tokens").all();
  assert.match(await expected.getAttribute("style") ?? "", /rgb\(36, 41, 46\)/);
  assert.match(await expected.locator("mark", { hasText: /^package$/ }).getAttribute("style") ?? "", /rgb\(249, 117, 131\)/);
  assert.match(await actual.locator("mark", { hasText: /^package$/ }).getAttribute("style") ?? "", /rgb\(225, 228, 232\)/);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.deepEqual(incidents, []);
});
