// The page of a run of cases, in every state that a case can be in.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { COMMIT, PHONE, copied, focused, folder, open, report, root, style } from "./harness.mjs";

cpSync(join(root, "tests/outputs/misbehaving"), join(folder, "misbehaving"), { recursive: true });
writeFileSync(join(folder, "attempted"), "no");
const [cases, misbehaving, explored, strict] = await Promise.all([
  report("cases", ["run", "cases", "--retries", "1"]),
  report("misbehaving", ["run", "misbehaving"]),
  report("explored", ["explore", "model.rhai", "--seed", "1", "--jobs", "1", "--save", "found.rhai"]),
  report("strict", ["run", "cases/idle.rhai", "--strict"]),
]);
const FAILURES = ["history", "chatty", "menu", "sizes[100% <wide>]", "(goldens)"].map((name) => `cases/${name}`);

/** Opens the page at the link of one row, and gives that row. @param {string} name */
async function openRow(name, options = {}) {
  const page = await open(`${cases}#cases/${name}`, options);
  return { page, row: page.locator(".entry[open]") };
}

test("the first screen says what ran and names every failure, with no script", async () => {
  const page = await open(cases, { javaScriptEnabled: false });
  assert.equal(await page.locator("h1").innerText(), "Does not conform");
  assert.deepEqual(await page.locator(".failures b").allInnerTexts(), FAILURES);
  const last = await page.locator(".failures li").last().boundingBox();
  assert.ok(last.y + last.height < page.viewportSize().height);

  const started = await page.locator("time").innerText();
  assert.match(started, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
  assert.ok(Date.now() - Date.parse(started) < 600_000);
  const facts = await page.locator(".facts").innerText();
  for (const fact of [/Platform\n(linux|macos)-/, RegExp(`Commit\n${COMMIT}`), /Target\nthe built-in runtime/, /App version\n\S*\d/]) {
    assert.match(facts, fact);
  }
  assert.deepEqual(await page.locator(".notices .status").allInnerTexts(), ["warning", "known failure", "flaky"]);
});

test("each failure's link opens it, on a click and on a fresh load", async () => {
  const page = await open(cases);
  for (const name of FAILURES) {
    await page.locator(".failures a", { hasText: name }).click();
    await page.locator(".entry[open] > :focus", { hasText: name.slice("cases/".length) }).waitFor();
  }
  const link = await copied(page.locator(".entry", { hasText: "sizes[100%" }).getByRole("button", { name: "Copy link" }));
  const row = (await open(link)).locator(".entry[open]");
  assert.match(await row.innerText(), /with size = 100% <wide>/);
  assert.match(await row.locator(".timeline").innerText(), /"lines":11/);
  assert.doesNotMatch(await row.locator(".timeline").innerText(), /"lines":5/, "that is the other variant's");

  await page.goto(`${cases}#cases/gone`);
  await page.getByText("This page has nothing at #cases/gone").waitFor();
});

test("a failure has its span, a command that reruns it, and its pane in colour", async () => {
  const { page, row } = await openRow("history");
  assert.equal(await row.locator(".code mark").innerText(), 'to_contain("never")');
  const rerun = row.locator(".actions .command button");
  assert.equal(await copied(rerun), "rhaiform run cases/history.rhai");
  assert.equal(await row.locator(".printed").innerText(), "the numbers are there\n");

  const [red, wide] = [/^red$/, /^中$/].map((hasText) => row.locator(".screen span", { hasText }));
  assert.deepEqual([await style(red, "color"), await style(red, "font-weight")], ["rgb(205, 0, 0)", "700"]);
  assert.equal(await style(wide, "background-color"), "rgb(1, 2, 200)");
  assert.equal(Math.round(1.5 * (await wide.boundingBox()).width), Math.round((await red.boundingBox()).width));

  const light = await style(page.locator("body"), "background-color");
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await style(page.locator("body"), "background-color"), light);
});

test("copying works without the clipboard API, as on a server without TLS", async () => {
  const { page, row } = await openRow("menu");
  await page.evaluate("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard");
  await row.locator(".actions .command button").click();
  assert.match(await page.evaluate("kept.readText()"), /^rhaiform run cases\/menu.rhai/);
});

test("the timeline folds a wait, and the reply behind the failure is whole and formatted", async () => {
  const { row } = await openRow("history");
  assert.match(await row.locator(".labels").innerText(), /^Start\nDuration\n/);
  const wait = await row.locator(".step", { hasText: "history.rhai:8" }).allInnerTexts();
  assert.equal(wait.length, 2);
  assert.match(wait[1], /^[\d.]+ m?s\n[\d.]+ m?s\npane\.read ×\d+/);
  assert.match(await row.locator(".divider + .step").innerText(), /pane\.procs/, "the clean-up is set apart");

  const reply = await row.locator(".culprit .json").innerText();
  assert.match(reply, /\n {2}"result": \{\n {4}"[^]* 899 900[^]*\n\}$/);
  assert.equal(JSON.parse(await copied(row.locator(".culprit .copy"))).ok, true);
  await row.locator(".step.marked ~ .step summary").click();
  await row.locator(".step[open] .json", { hasText: '"root_pid"' }).waitFor();
});

test("the timeline marks what it left out, and can be filtered", async () => {
  const { row } = await openRow("chatty");
  assert.match(await row.locator(".culprit").innerText(), /pane\.exec[^]*"stdout": "from a program/);
  const leftOut = Number((await row.locator(".omitted").innerText()).match(/^(\d+) requests left out here/)[1]);
  assert.equal(leftOut + (await row.locator(".step", { hasText: "chatty.rhai:4" }).count()), 250);
  await row.getByLabel("Filter requests").fill("EXEC");
  assert.equal(await row.locator(".step:visible").count(), 1);
  assert.match(await row.innerText(), /the filter hides 199 of 200 rows/);
});

test("a snapshot's two sides are aligned", async () => {
  const { row } = await openRow("menu");
  const lines = await row.locator(".sides tbody tr").evaluateAll((rows) => rows.map((one) => [1, 3].map((index) => one.cells[index].textContent)));
  assert.deepEqual(lines, [
    ["File", "File"], ["Edit", "Edit "], ["Selection", ""], ["Go", ""], ["View", "View"], ["", "Window"], ["Help", "Help"],
  ]);
  assert.deepEqual(await row.locator("ins").allTextContents(), [" ", "Window"]);
});

test("known failures, warnings, flaky cases, skips and goldens each say why", async () => {
  const page = await open(cases);
  const reasons = {
    "known": /known failure\s+known\s+tabs lose their names[^]*"build"/,
    "idle": /passed[^]*warning[^]*cases\/idle\.rhai:1/,
    "unsteady": /passed on attempt 2[^]*the first attempt[^]*"lines":11/,
    "remote": /Skipped: no SSH host is set/,
    "boots": /Recorded\s+tabs\s+1/,
    "(goldens)": /common\.json: cases\.boots\.tabs/,
  };
  for (const [name, reason] of Object.entries(reasons)) {
    const row = page.locator(".entry", { has: page.getByText(name, { exact: true }) });
    await row.locator("> summary").click();
    await row.locator(".body").waitFor();
    assert.match(await row.innerText(), reason);
  }
});

test("a finding of explore has its seed, the saved case, its requests and the command that runs it", async () => {
  const page = await open(explored);
  assert.match(await page.locator(".facts").innerText(), /Seed\n1\b/);
  assert.match(await page.locator(".failures").innerText(), /model[^]*expected the label/);
  const row = page.locator(".entry[open]");
  assert.match(await row.locator(".evidence").innerText(), /Shrunk to 2 steps/);
  assert.match(await row.locator(".code").innerText(), /A second name is not kept[^]*rename\("<b>"\)/);
  assert.match(await row.locator(".culprit .json").innerText(), /"label": "<b>"/);
  assert.match(await row.locator(".step.marked").innerText(), /found\.rhai:7/);
  assert.equal(await copied(row.locator(".command button")), "rhaiform run found.rhai");
});

test("the command that reruns a failure has the flags that made it one", async () => {
  const page = await open(strict);
  assert.equal(await page.locator(".entry[open] .actions code").innerText(), "rhaiform run cases/idle.rhai --strict");
});

test("the rows can be filtered, and a link gets past the filter", async () => {
  const page = await open(cases);
  const shown = () => page.locator(".entry:visible > summary > b").allInnerTexts();
  await page.getByRole("button", { name: "warning 1" }).click();
  assert.deepEqual(await shown(), ["idle"]);
  await page.getByRole("button", { name: "failed 5" }).click();
  await page.keyboard.press("/");
  await page.keyboard.type("sizes");
  assert.deepEqual(await shown(), ["sizes[100% <wide>]"]);
  await page.locator(".failures a").first().click();
  await page.locator(".entry:visible", { hasText: "history" }).waitFor();
});

test("by keyboard, the second failure is two tab stops away and a timeline is one", async () => {
  const page = await open(cases);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator(".entry[open] > :focus", { hasText: "chatty" }).waitFor();
  let stops = 0;
  for (; !(await focused(page)).includes("idle"); stops += 1) await page.keyboard.press("Tab");
  assert.ok(stops < 15, `${stops} tab stops in one failure`);

  await page.keyboard.press("j");
  assert.match(await focused(page), /^failed menu/);
  await page.keyboard.press("k");
  await page.locator('[id="cases/chatty"] .marked summary').focus();
  await page.keyboard.press("ArrowUp");
  assert.match(await focused(page), /"lines":250/);
});

test("at phone width nothing is wider than the screen, and no name is squeezed", async () => {
  const page = await open(cases, PHONE);
  await page.locator(".entry").evaluateAll((rows) => rows.forEach((row) => (row.open = true)));
  await page.locator(".sides").waitFor();
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  const heights = await page.locator("nav b, .entry > summary > b").evaluateAll((names) => names.map((name) => name.offsetHeight));
  assert.ok(Math.max(...heights) < 50, `${heights}`);
});

test("users' text stays text", async () => {
  const page = await open(misbehaving);
  assert.match(await page.locator(".failures").innerText(), /throws/);
  await page.locator(".entry").evaluateAll((rows) => rows.forEach((row) => (row.open = true)));
  await page.locator(".screen", { hasText: "<script>alert(1)</script>" }).first().waitFor();
  assert.match(await page.locator("main").innerText(), /<\/script><img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("img").count(), 0);
});
