// Says which rule of a theme gives a token its style.

import { loadRaw, readTheme } from "../textmate.mjs";

/** @import { Rule } from "./rules.mjs" */

/**
 * Asks vscode-textmate itself which rule wins, with a theme whose colours are the rules' numbers.
 * @param {string} theme
 * @param {"foreground" | "fontStyle"} setting
 * @param {string[]} scopes
 * @returns {Promise<Rule>}
 */
export async function themeRule(theme, setting, [scopeName = "source", ...inner]) {
  const rules = readTheme(theme).settings;
  const numbered = rules.map(({ scope, settings }, index) => {
    const value = settings?.[setting];
    const isSet = setting === "foreground" ? /^#[\da-f]{3,8}$/i.test(value ?? "") : typeof value === "string";
    return { scope, settings: settings && (isSet ? { foreground: `#${String(index).padStart(6, "0")}` } : {}) };
  });
  const patterns = [{ match: "x", name: inner.join(" ") }];
  const { registry, grammar, dispose } = await loadRaw([/** @type {any} */ ({ scopeName, patterns })]);
  registry.setTheme({ settings: numbered });
  const metadata = grammar.tokenizeLine2("x", null).tokens[1];
  const index = Number(registry.getColorMap()[(metadata >>> 15) & 511].slice(1));
  dispose();
  if (index > 0) {
    const pattern = [rules[index].scope ?? ""].flat().join(", ");
    return { name: `${theme}#/tokenColors/${index - 1}`, pattern, traits: [] };
  }
  const isMissing = setting === "foreground" && !rules[0].settings.foreground;
  const traits = isMissing ? ["no value in this theme, so the default is #000000"] : [];
  return { name: `${theme}#/colors/editor.foreground`, pattern: "", traits };
}
