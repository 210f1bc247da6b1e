// The page of a matrix, and of a hunt.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PHONE, open, report, root, style } from "./harness.mjs";

const plainText = `node '${join(root, "adapters/example.mjs")}'`;
const all = await report("all", ["run", join(root, "matrices/all.rhai"), "--subject", plainText]);
const GO = "#matrices/all/:1/go/github-dark";

test("each of 468 failing triples is a cell whose link opens both sides in their colours", async () => {
  const page = await open(all);
  assert.equal(await page.locator(".grids a.differs").count(), 468);
  assert.equal(await page.locator(".tokens").count(), 0, "code is drawn only when it is asked for");
  await page.getByRole("link", { name: "go (github-dark): differs", exact: true }).click();
  assert.equal(page.url(), all + GO);

  await page.reload();
  const [expected, actual] = await page.locator("dialog[open] .tokens").all();
  assert.equal(await style(expected, "background-color"), "rgb(36, 41, 46)");
  assert.equal(await style(expected.locator("mark", { hasText: /^package$/ }), "color"), "rgb(249, 117, 131)");
  assert.equal(await style(actual.locator("mark", { hasText: /^package/ }), "color"), "rgb(225, 228, 232)");
});

test("the dialog closes on a click outside it, but not when a selection ends there", async () => {
  const page = await open(all + GO);
  await page.locator(".explanation").hover();
  await page.mouse.down();
  await page.mouse.move(3, 300);
  await page.mouse.up();
  assert.equal(await page.locator("dialog[open]").count(), 1);
  await page.mouse.click(3, 300);
  await page.waitForURL(`${all}#matrices/all`);
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("by keyboard, the grid is one tab stop and the dialog steps through the failures", async () => {
  const page = await open(all + GO);
  assert.equal(await page.locator('.grids [tabindex="0"]').count(), 1);
  await page.keyboard.press("j");
  await page.locator("dialog h2", { hasText: "go (github-light)" }).waitFor();
  await page.keyboard.press("Escape");
  await page.locator('.grids :focus[title^="go (github-light)"]').waitFor();
  await page.getByLabel("Filter grammars").fill("rust");
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator("dialog[open] h2", { hasText: "rust (github-light)" }).waitFor();
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "hidden" });
});

test("a cell with no triple is not a tick", async () => {
  const html = readFileSync(fileURLToPath(all), "utf8");
  const gapped = all.replace("all.html", "gapped.html");
  writeFileSync(fileURLToPath(gapped), html.replace('{"grammar":"go","theme":"github-dark"', '{"grammar":"other","theme":"github-dark"'));
  const page = await open(gapped + GO);
  assert.match(await page.locator("dialog").innerText(), /No sample of this grammar was compared/);
  assert.deepEqual(await page.locator(".grids .empty").allTextContents(), ["–", "–"]);
});

test("the grid and the dialog fit a phone", async () => {
  const page = await open(all + GO, PHONE);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  assert.ok(await page.locator("dialog").evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
});
