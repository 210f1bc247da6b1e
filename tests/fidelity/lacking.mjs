// A subject that lacks one feature. It takes the feature out of every grammar and theme, and then runs the oracle.
//
//     node lacking.mjs FEATURE RHAIFORM
//
// Without arguments, it lists the features.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {(key: string, value: any) => any} Reviver */

/** @type {(...keys: string[]) => Reviver} */
const without = (...keys) => (key, value) => (keys.includes(key) ? undefined : value);

/** @type {(keys: string[], pattern: RegExp, text: string) => Reviver} */
const replacing = (keys, pattern, text) => (key, value) => {
  return keys.includes(key) && typeof value === "string" ? value.replace(pattern, text) : value;
};

/** @type {(pattern: RegExp, text: string) => Reviver} */
const inSelectors = (pattern, text) => (key, value) => {
  if (key !== "injections") return value;
  return Object.fromEntries(Object.entries(value).map(([selector, rule]) => [selector.replace(pattern, text), rule]));
};

const PATTERNS = ["match", "begin", "end", "while"];

/** @type {Record<string, Reviver>} */
const REVIVERS = {
  while: without("while"),
  captures: without("captures", "beginCaptures", "endCaptures", "whileCaptures"),
  whileCaptures: without("whileCaptures"),
  "patterns in captures": (key, value) => (/^\d$/.test(key) && value?.name && value.patterns && !value.begin ? { name: value.name } : value),
  contentName: without("contentName"),
  applyEndPatternLast: without("applyEndPatternLast"),
  "several scopes": replacing(["name", "contentName"], / .*/, ""),
  upcase: replacing(["name", "contentName"], /\$\{1:\/upcase\}/, "$$1"),
  "back-reference": replacing(["end", "while"], /\\\d/, "(?!)"),
  "\\G": replacing(PATTERNS, /\\G/g, "(?:)"),
  "\\A": replacing(PATTERNS, /\\A/g, "^"),
  $base: replacing(["include"], /^\$base$/, "$$self"),
  "other grammar": replacing(["include"], /^source.*/, "#absent"),
  "nested repository": (key, value) => (key !== "" && value?.repository ? { ...value, repository: undefined } : value),
  injections: without("injections"),
  "L:": inSelectors(/L:/g, ""),
  "injection order": (key, value) => (key === "injections" ? Object.fromEntries(Object.entries(value).toReversed()) : value),
  "selector negation": inSelectors(/-/g, ""),
  "parent selector": replacing(["scope"], /[^,]* (?=\w)/g, ""),
  "child selector": replacing(["scope"], / > /g, " "),
  "specificity and order": (key, value) => (key === "tokenColors" ? value.toReversed() : value),
  fontStyle: without("fontStyle"),
  "#rrggbbaa": replacing(["foreground"], /^(#\w{6})\w\w$/, "$1"),
  "invalid colour": replacing(["foreground"], /^red$/, "#ff0000"),
};

const [feature, rhaiform] = process.argv.slice(2);
if (!feature) {
  console.log(Object.keys(REVIVERS).join("\n"));
  process.exit();
}
for (const variable of ["RHAIFORM_GRAMMARS", "RHAIFORM_THEMES"]) {
  const folder = process.env[variable] ?? "";
  // The copy goes beside the original, so that it is removed with it.
  const copy = `${folder}-lacking`;
  mkdirSync(copy, { recursive: true });
  for (const file of readdirSync(folder)) {
    writeFileSync(join(copy, file), JSON.stringify(JSON.parse(readFileSync(join(folder, file), "utf8"), REVIVERS[feature])));
  }
  process.env[variable] = copy;
}
spawnSync(rhaiform, ["builtin", "oracle"], { stdio: "inherit" });
