// The page of a hunt for wrong screens.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, report, root, style } from "./harness.mjs";

// The example adapter knows no colours, and a hunt always replays the start of its corpus.
const options = { subject: `node '${join(root, "adapters/screens/example.mjs")}'`, corpus: "../corpus", seconds: 0.1 };
for (const name of ["cases", "corpus"]) mkdirSync(join(folder, "screens", name), { recursive: true });
writeFileSync(join(folder, "screens/corpus/blue"), "\x1b[44m<b>");
writeFileSync(join(folder, "screens/cases/hunt.rhai"), `hunt_screens(#${JSON.stringify(options)} + #{ families: #{ text: ["a"] } });`);
const address = await report("screens", ["run", "cases"], "screens");

test("a finding shows both grids in colour, with the cell that differs marked", async () => {
  const page = await open(address);
  await page.locator(".findings a", { hasText: "SGR 40-47" }).click();
  const [expected, actual] = await page.locator("dialog .grids .wrong-cell").all();
  assert.equal(await expected.innerText(), "x");
  assert.equal(await style(expected, "background-color"), "rgb(0, 0, 205)");
  assert.equal(await style(actual, "background-color"), "rgb(0, 0, 0)");
});
