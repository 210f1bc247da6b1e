// Tests the page of a run of cases, with a case in every possible state.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser } from "./browsers.mjs";
import { COMMIT, PHONE, addressHash, copied, editedCopy, focused, folder, hue, isInView, open, report, root, style } from "./harness.mjs";

cpSync(join(root, "tests/outputs/misbehaving"), join(folder, "misbehaving"), { recursive: true });
writeFileSync(join(folder, "attempted"), "no");
writeFileSync(join(folder, "long/script.rhai"), `${"// Padding.\n".repeat(70)}expect(1).to_equal(2);\n${"// Padding.\n".repeat(70)}`);
const snapshot = Array.from({ length: 100 }, (_, index) => `item ${index}`);
mkdirSync(join(folder, "long/snapshots"));
writeFileSync(join(folder, "long/snapshots/list.items.txt"), `${snapshot.join("\n")}\n`);
writeFileSync(join(folder, "long/list.rhai"), `expect(${JSON.stringify(snapshot.with(0, "other").join("\n"))}).to_match_snapshot("items");`);
const [cases, long, misbehaving, explored, strict] = await Promise.all([
  report("cases", ["run", "cases", "--retries", "1"]),
  report("long", ["run", "long"]),
  report("misbehaving", ["run", "misbehaving"]),
  report("explored", ["explore", "model.rhai", "--seed", "1", "--jobs", "1", "--save", "found.rhai"]),
  report("strict", ["run", "cases/idle.rhai", "--strict"]),
]);
const FAILURES = ["history", "chatty", "menu", "sizes[100% <wide>]", "(goldens)"].map((name) => `cases/${name}`);

/** Opens a page at the link of one row, and gives that row. @param {string} address */
async function openRow(address, options = {}) {
  const page = await open(address, options);
  return { page, row: page.locator(".entry[open]") };
}

test("the first screen says what ran and names every failure, with no script", async () => {
  const page = await open(editedCopy(cases, /<script type="module">[^]*<\/script>/, ""));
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
  assert.doesNotMatch(await row.locator(".timeline").innerText(), /"lines":5/, "that request belongs to the other variant");
});

test("a link to a case that the page lacks gives a notice, which is in view wherever the reader is", async () => {
  const { page } = await openRow(`${cases}#cases/menu`, PHONE);
  await page.goto(`${cases}#cases/gone`);
  const notice = page.getByText("This page has nothing at #cases/gone");
  await notice.waitFor();
  assert.ok(await isInView(notice));
});

test("the address names the row that was last opened by its header, and never a closed one", async () => {
  const { page } = await openRow(`${cases}#cases/history`);
  const header = (/** @type {string} */ name) => page.locator(`[id="cases/${name}"] > summary`);
  await header("menu").click();
  assert.equal(await addressHash(page), "#cases/menu");
  await header("chatty").press("Enter");
  assert.equal(await addressHash(page), "#cases/chatty");
  await header("history").click();
  assert.equal(await addressHash(page), "#cases/chatty");
  await header("chatty").click();
  assert.equal(await addressHash(page), "#cases/menu");
  await header("menu").click();
  assert.equal(await addressHash(page), "");
});

test("a long pane says how many lines are left out, and whether older ones were never read", async () => {
  const paneText = async (/** @type {string} */ name) => {
    const { row } = await openRow(`${long}#long/${name}`);
    await row.getByText("What it last held").click();
    await row.locator(".aside .screen").waitFor();
    return row.locator(".aside").innerText();
  };
  const lost = await paneText("lost");
  const [, omitted, firstShown] = lost.match(/Left out: the first (\d+) lines of what was read[^]*?line-(\d+)/) ?? assert.fail(lost);
  assert.equal(Number(omitted) + 1, Number(firstShown));
  assert.doesNotMatch(lost, /older rows/);
  assert.match(await paneText("early"), /Left out: the pane's older rows, which were not read\.\s+line-/);
});

test("a long script and a long snapshot say what is left out", async () => {
  const script = (await openRow(`${long}#long/script`)).row;
  assert.match(await script.innerText(), /Left out: 21 more lines of this script/);
  const list = (await openRow(`${long}#long/list`)).row;
  assert.equal(await list.locator(".sides tr").last().textContent(), "59 equal lines");
});

test("lost lines are counted in the headline, and waiting is suggested only if the end is yet to come", async () => {
  const { page, row } = await openRow(`${long}#long/lost`);
  assert.equal(await row.locator(".message").innerText(), "the history: 11 of 600 lines are missing");
  assert.match(await page.locator(".failures").innerText(), /11 of 600 lines are missing/);
  assert.doesNotMatch(await row.locator(".problem").innerText(), /extra|eventually/);
  assert.match(await (await openRow(`${long}#long/early`)).row.locator(".problem").innerText(), /1 of \d+ items is missing[^]*eventually/);
});

test("a failure has its span, a command that reruns it, and its pane in colour", async () => {
  const { row } = await openRow(`${cases}#cases/history`);
  assert.equal(await row.locator(".code mark").innerText(), 'to_contain("never")');
  const rerun = row.locator(".actions .command button");
  assert.equal(await copied(rerun), "rhaiform run cases/history.rhai");
  assert.equal(await row.locator(".printed").innerText(), "the numbers are there\n");

  const [red, wide] = [/^red$/, /^中$/].map((hasText) => row.locator(".screen span", { hasText }));
  assert.deepEqual([await style(red, "color"), await style(red, "font-weight")], ["rgb(205, 0, 0)", "700"]);
  assert.equal(await style(wide, "background-color"), "rgb(1, 2, 200)");
  assert.equal(Math.round(1.5 * (await wide.boundingBox()).width), Math.round((await red.boundingBox()).width));
});

test("the page follows the reader's choice of light or dark", async (context) => {
  const darkBrowser = await launchBrowser("dark");
  context.after(() => darkBrowser.close());
  const [light, dark] = [await open(cases), await darkBrowser.newPage({ colorScheme: "dark" })];
  await dark.goto(cases);
  assert.notEqual(await style(dark.locator("body"), "background-color"), await style(light.locator("body"), "background-color"));
});

test("copying works without the clipboard API, as on a server without TLS", async () => {
  const { page, row } = await openRow(`${cases}#cases/menu`);
  await page.evaluate("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard");
  await row.locator(".actions .command button").click();
  assert.match(await page.evaluate("kept.readText()"), /^rhaiform run cases\/menu.rhai/);
});

test("the timeline folds a wait, and the reply behind the failure is whole and formatted", async () => {
  const { row } = await openRow(`${cases}#cases/history`);
  assert.match(await row.locator(".labels").innerText(), /^Start\nDuration\n/);
  const wait = await row.locator(".step", { hasText: "history.rhai:8" }).allInnerTexts();
  assert.equal(wait.length, 2);
  assert.match(wait[1], /^[\d.]+ m?s\n[\d.]+ m?s\npane\.read ×\d+/);
  assert.match(await row.locator(".divider + .step").innerText(), /pane\.procs/, "the clean-up is set apart");

  const reply = await row.locator(".failing-reply .json").innerText();
  assert.match(reply, /\n {2}"result": \{\n {4}"[^]* 899 900[^]*\n\}$/);
  assert.equal(JSON.parse(await copied(row.locator(".failing-reply .copy"))).ok, true);
  await row.locator(".step.marked ~ .step summary").click();
  await row.locator(".step[open] .json", { hasText: '"root_pid"' }).waitFor();
});

test("the timeline marks what it left out, and can be filtered", async () => {
  const { row } = await openRow(`${cases}#cases/chatty`);
  assert.match(await row.locator(".failing-reply").innerText(), /pane\.exec[^]*"stdout": "from a program/);
  const leftOut = Number((await row.locator(".omitted").innerText()).match(/^(\d+) requests left out here/)[1]);
  assert.equal(leftOut + (await row.locator(".step", { hasText: "chatty.rhai:4" }).count()), 250);
  await row.getByLabel("Filter requests").fill("EXEC");
  assert.equal(await row.locator(".step:visible").count(), 1);
  assert.match(await row.innerText(), /the filter hides 199 of 200 rows/);
});

test("a snapshot's two sides are aligned", async () => {
  const { row } = await openRow(`${cases}#cases/menu`);
  const lines = await row.locator(".sides tbody tr").evaluateAll((rows) => rows.map((one) => [1, 3].map((index) => one.cells[index].textContent)));
  assert.deepEqual(lines, [
    ["File", "File"], ["Edit", "Edit "], ["Selection", ""], ["Go", ""], ["View", "View"], ["", "Window"], ["Help", "Help"],
  ]);
  assert.deepEqual(await row.locator(".sides mark.wrong").allTextContents(), [" ", "Window"]);
});

test("the expected side of a snapshot is green, and the actual side is red", async () => {
  const { row } = await openRow(`${cases}#cases/menu`);
  const hues = ["Selection", "Window"].map((text) => hue(row.locator(".sides").getByText(text, { exact: true })));
  assert.deepEqual(await Promise.all(hues), ["green", "red"]);
});

test("known failures, warnings, flaky cases, skips and goldens each say why", async () => {
  const page = await open(cases);
  const reasons = {
    "known": /known failure\s+known\s+tabs lose their names[^]*"build"/,
    "idle": /passed[^]*warning[^]*cases\/idle\.rhai:3/,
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
  const row = page.locator(".entry[open]");
  assert.match(await row.locator(".evidence").innerText(), /Shrunk to 2 steps/);
  assert.match(await row.locator(".code").innerText(), /A second name is not kept[^]*rename\("<b>"\)/);
  assert.match(await row.locator(".failing-reply .json").innerText(), /"label": "<b>"/);
  assert.match(await row.locator(".step.marked").innerText(), /found\.rhai:7/);
  assert.equal(await copied(row.locator(".help button")), "rhaiform run found.rhai");
  assert.equal(await copied(row.getByRole("button", { name: "Copy script" })), readFileSync(join(folder, "found.rhai"), "utf8"));
});

test("a finding of explore has its rule as the headline", async () => {
  const page = await open(explored);
  assert.match(await page.locator(".failures").innerText(), /model\s+broken rule: A second name is not kept\./);
  assert.match(await page.locator(".message").innerText(), /^broken rule: A second name is not kept\.\nexpected the label/);
});

test("a finding of explore shows its script once and its command once", async () => {
  const text = await (await open(explored)).locator(".entry[open]").innerText();
  const times = ["let nebula = start_app();", "rhaiform run found.rhai"].map((part) => text.split(part).length - 1);
  assert.deepEqual(times, [1, 1]);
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
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth), 0);
  const heights = await page.locator("nav b, .entry > summary > b").evaluateAll((names) => names.map((name) => name.offsetHeight));
  assert.ok(Math.max(...heights) < 50, `${heights}`);
});

test("at phone width the timeline's labels are whole, each on one line", async () => {
  const { row } = await openRow(`${cases}#cases/history`, PHONE);
  const broken = await row.locator(".labels > :visible").evaluateAll((labels) => labels.filter((label) => {
    const range = label.ownerDocument.createRange();
    range.selectNodeContents(label);
    return range.getClientRects().length > 1 || label.scrollWidth > label.clientWidth;
  }).map((label) => label.textContent));
  assert.deepEqual(broken, []);
});

test("at phone width a script shows the start of its lines as well as the failing span", async () => {
  const { row } = await openRow(`${long}#long/early`, PHONE);
  const code = row.locator(".code");
  assert.equal(await code.evaluate((box) => box.scrollLeft), 0);
  await code.evaluate((box) => box.scrollIntoView());
  assert.ok(await isInView(code.locator("mark")));
});

test("users' text stays text", async () => {
  const page = await open(misbehaving);
  assert.match(await page.locator(".failures").innerText(), /throws/);
  await page.locator(".entry").evaluateAll((rows) => rows.forEach((row) => (row.open = true)));
  await page.locator(".screen", { hasText: "<script>alert(1)</script>" }).first().waitFor();
  assert.match(await page.locator("main").innerText(), /<\/script><img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("img").count(), 0);
});
