// Tests the page of a matrix, and the page of a hunt.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, copied, editedCopy, folder, hue, isInView, open, report, root, style } from "./harness.mjs";

// In this copy, one rule differs on more lines than a cell shows, and a second rule only after them.
cpSync(join(folder, "toy"), join(folder, "late"), { recursive: true });
writeFileSync(join(folder, "late/testdata/samples/toy.sample"), `${"if\n".repeat(200)}7\n`);
// This sample has so many distinct wrong tokens that the rules of the last ones are not looked up.
writeFileSync(join(folder, "late/testdata/samples/host.sample"), Array.from({ length: 300 }, (_, number) => `${number}\n`).join(""));

const plainText = `node '${join(root, "adapters/example.mjs")}'`;
const [core, late, toy] = await Promise.all([
  report("core", ["run", join(root, "matrices/core.rhai"), "--subject", plainText]),
  report("late", ["run", "matrices/grid.rhai", "--subject", "./subject"], "late"),
  report("toy", ["run", "matrices", "--subject", "./subject"], "toy"),
]);
const GO = "#matrices/core/:1/go/github-dark";

/** Gives the chosen token's expected scopes, its actual scopes and its rule. @param {import("playwright-core").Page} page */
function chosenToken(page) {
  return Promise.all([".want .scopes", ".got .scopes", ".want .rule"].map(async (part) =>
    (await page.locator(`.inspector ${part}`).innerText()).replace(/\s+/g, " ")));
}

test("a matrix has its score, its times, and its failures by cause", async () => {
  const page = await open(toy);
  const matrix = page.locator(".matrix");
  assert.equal(await matrix.locator(".score").innerText(), "1 of 4 triples the same (25%)");
  assert.deepEqual(await matrix.locator(".grids a").allInnerTexts(), ["✗", "!", "✓", "✗"]);
  assert.equal(await matrix.locator(".causes a").first().innerText(), "failed\ntoy#/patterns/0\n2 triples in host, toy\n\\bif\\b");
  await matrix.getByText("The subject's time").click();
  await matrix.locator(".times li", { hasText: /^sound [\d.]+ m?s$/ }).waitFor();

  await matrix.locator(".causes a").first().click();
  await page.reload();
  assert.deepEqual(await page.locator("dialog .triples b").allInnerTexts(), ["host (plain)", "toy (plain)"]);
  await page.locator("dialog .triples a").last().click();
  await page.locator("dialog h2", { hasText: "toy (plain)" }).waitFor();
  assert.equal(await copied(page.locator("dialog .explanation button")),
    "rhaiform minimize testdata/samples/toy.sample --grammar toy --theme plain --subject ./subject");
  assert.equal((await page.locator("dialog").innerText()).match(/rhaiform minimize/g).length, 1);
});

test("every rule that differs is listed, for the matrix and for the cell", async () => {
  const page = await open(toy);
  assert.deepEqual(await page.locator(".causes a").allInnerTexts(), [
    "failed\ntoy#/patterns/0\n2 triples in host, toy\n\\bif\\b",
    "failed\nplain#/tokenColors/1\n1 triple in toy, after another difference\nstring",
    "failed\ntoy#/patterns/1\n1 triple in toy, after another difference\n\\d+",
    "held\nold#/patterns/0\n1 triple in old\n#.*",
  ]);
  await page.getByText("4 causes").waitFor();
  await page.locator(".causes a", { hasText: "toy#/patterns/1" }).click();
  assert.equal((await chosenToken(page))[2], "Rule toy#/patterns/1");
  assert.deepEqual(await page.locator("dialog .rules b").allInnerTexts(), ["toy#/patterns/0", "toy#/patterns/1", "plain#/tokenColors/1"]);
});

test("a rule is listed even if it differs only after the lines that the cell shows", async () => {
  const page = await open(`${late}#matrices/grid/:1/toy/plain`);
  assert.match(await page.locator("dialog").innerText(), /toy#\/patterns\/0 first on line 1 [^]*toy#\/patterns\/1 in a part that is left out/);
  assert.match(await page.locator(".matrix").textContent(), /Left out: the rules of the last differences in 1 triple\./);
});

test("the expected scopes are green, and the actual scopes are red", async () => {
  const page = await open(`${toy}#matrices/grid/:1/toy/plain`);
  const hues = ["keyword.toy", "word.toy"].map((scope) => hue(page.locator(".scopes").getByText(scope, { exact: true })));
  assert.deepEqual(await Promise.all(hues), ["green", "red"]);
});

test("a link to a cell, a cause or a finding that the page lacks gives a notice in view", async () => {
  const page = await open(toy, PHONE);
  for (const link of ["#matrices/grid/:1/gone/plain", "#matrices/grid/:1/:cause/gone", "#matrices/search/:hunt-1/toy/gone"]) {
    await page.goto(toy + link);
    const notice = page.getByText(`This page has nothing at ${link}`);
    await notice.waitFor({ timeout: 10_000 });
    assert.ok(await isInView(notice), link);
    assert.ok(await isInView(page.locator(".entry > :focus")), "the notice does not cover the row");
  }
  await page.goto(`${toy}#matrices/grid/:1/toy/plain`);
  await page.getByText("This page has nothing").waitFor({ state: "hidden" });
});

test("by keyboard, the focused token is never under the dialog's header", async () => {
  const page = await open(`${toy}#matrices/grid/:1/toy/plain`, PHONE);
  const tokens = page.locator("dialog .tokens").first().locator("mark");
  await tokens.first().focus();
  // The reader scrolls until the first line has just gone behind the header, and then moves on.
  await tokens.first().evaluate((token) => {
    const dialog = token.closest("dialog");
    const distance = token.getBoundingClientRect().bottom - dialog.querySelector(".dialog-head").getBoundingClientRect().bottom;
    for (const box of [dialog, dialog.lastElementChild]) box.scrollTop += distance + 10;
  });
  assert.equal(await isInView(tokens.nth(1)), false);
  await page.keyboard.press("ArrowRight");
  assert.ok(await isInView(page.locator("dialog mark:focus")));
});

test("every token that differs has both scopes and its rule", async () => {
  const page = await open(`${toy}#matrices/grid/:1/toy/plain`);
  const keyword = ["source.toy keyword.toy", "source.toy word.toy", "Rule toy#/patterns/0"];
  const number = ["source.toy constant.toy", "source.toy number.toy", "Rule toy#/patterns/1"];
  const colour = ["source.toy string.toy", "source.toy string.toy", "Rule plain#/tokenColors/1"];
  const [expected, actual] = await page.locator("dialog .tokens").all();
  await expected.locator("mark").first().focus();
  for (const token of [...Array(5).fill(keyword), number, colour, ...Array(6).fill(keyword), number]) {
    assert.deepEqual(await chosenToken(page), token);
    await page.keyboard.press("ArrowRight");
  }
  await actual.locator("mark", { hasText: "'text'" }).click();
  assert.deepEqual(await chosenToken(page), colour);
  assert.match(await page.locator(".inspector").innerText(), /#007700[^]*#0000CC/);
});

test("a finding of a hunt has a link, its smallest source and its rule, and a held one its reason", async () => {
  const page = await open(`${toy}#matrices/search`);
  await page.locator(".findings a", { hasText: "StyleMismatch in plain#/tokenColors/1" }).click();
  await page.reload();
  assert.equal(await copied(page.locator("dialog .copyable button")), "''");
  assert.deepEqual(await chosenToken(page), ["source.toy string.toy", "source.toy string.toy", "Rule plain#/tokenColors/1"]);
  await page.keyboard.press("Escape");
  await page.locator(".findings a", { hasText: /^held/ }).click();
  await page.locator("dialog[open]", { hasText: "This does not fail the run: nobody uses it" }).waitFor();
});

test("each failing triple is a cell whose link opens both sides in their colours", async () => {
  const page = await open(core);
  assert.equal(await page.locator(".grids a.differs").count(), 64);
  assert.equal(await page.locator(".tokens").count(), 0, "code is drawn only when it is asked for");
  await page.getByRole("link", { name: "go (github-dark): differs", exact: true }).click();
  assert.equal(page.url(), core + GO);

  await page.reload();
  const [expected, actual] = await page.locator("dialog[open] .tokens").all();
  assert.equal(await style(expected, "background-color"), "rgb(36, 41, 46)");
  assert.equal(await style(expected.locator("mark", { hasText: /^package$/ }), "color"), "rgb(249, 117, 131)");
  assert.equal(await style(actual.locator("mark", { hasText: /^package/ }), "color"), "rgb(225, 228, 232)");
});

test("the dialog closes on a click outside it, but not when a selection ends there", async () => {
  const page = await open(core + GO);
  await page.locator(".explanation").hover();
  await page.mouse.down();
  await page.mouse.move(3, 300);
  await page.mouse.up();
  assert.equal(await page.locator("dialog[open]").count(), 1);
  await page.mouse.click(3, 300);
  await page.waitForURL(`${core}#matrices/core`);
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("by keyboard, the grid is one tab stop and the dialog steps through the failures", async () => {
  const page = await open(core + GO);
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
  const withGap = editedCopy(core, '{"grammar":"go","theme":"github-dark"', '{"grammar":"other","theme":"github-dark"');
  const page = await open(withGap + GO);
  assert.match(await page.locator("dialog").innerText(), /No sample of this grammar was compared/);
  assert.deepEqual(await page.locator(".grids .empty").allTextContents(), ["–", "–"]);
});

test("the grid and the dialog fit a phone", async () => {
  const page = await open(core + GO, PHONE);
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth), 0);
  assert.ok(await page.locator("dialog, dialog > div").evaluateAll((boxes) => boxes.every((box) => box.scrollWidth <= box.clientWidth)));
});
