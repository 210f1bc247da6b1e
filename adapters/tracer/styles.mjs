// Finds the rule of a theme that gives a token its style.

import { decodeStyle, loadRawGrammars, readTheme } from "../textmate.mjs";

/** @import { Rule } from "./rules.mjs" */

/**
 * To avoid copying vscode-textmate's selector logic, this replaces each rule's colour with the rule's index. It then
 * highlights one token that has these scopes, and reads the winning index from that token's colour.
 * @type {(theme: string, setting: "foreground" | "fontStyle", scopes: string[]) => Promise<Rule>}
 */
export async function findThemeRule(theme, setting, [scopeName = "source", ...innerScopes]) {
  const rules = readTheme(theme).settings;
  const numbered = rules.map(({ scope, settings }, index) => {
    const value = settings?.[setting];
    const isSet = setting === "foreground" ? /^#[\da-f]{3,8}$/i.test(value ?? "") : typeof value === "string";
    return { scope, settings: settings && (isSet ? { foreground: `#${String(index).padStart(6, "0")}` } : {}) };
  });
  const patterns = [{ match: "x", name: innerScopes.join(" ") }];
  const { registry, grammar, dispose } = await loadRawGrammars([/** @type {any} */ ({ scopeName, patterns })]);
  registry.setTheme({ settings: numbered });
  const { color } = decodeStyle(grammar.tokenizeLine2("x", null).tokens[1], registry.getColorMap());
  dispose();
  // Rule 0 is the default colour, which `readTheme` puts before the theme's `tokenColors`.
  const index = Number(color.slice(1));
  if (index > 0) {
    const pattern = [rules[index].scope ?? ""].flat().join(", ");
    return { name: `${theme}#/tokenColors/${index - 1}`, pattern, traits: [], features: [] };
  }
  const isMissing = setting === "foreground" && !rules[0].settings.foreground;
  const traits = isMissing ? ["no value in this theme, so the default is #000000"] : [];
  return { name: `${theme}#/colors/editor.foreground`, pattern: "", traits, features: [] };
}
