// The baseline for `generate all`: one process loads every grammar, and gets both scopes and styles for each theme.
// Usage: node generate.mjs PACKAGE_JSON SAMPLES_DIR OUTPUT_DIR

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";

const [manifest, samples, out] = process.argv.slice(2);
const loadPackage = createRequire(manifest);
const textmate = loadPackage("vscode-textmate");
const oniguruma = loadPackage("vscode-oniguruma");
const modules = join(dirname(manifest), "node_modules");

/** @param {string[]} path */
const readJson = (...path) => JSON.parse(readFileSync(join(modules, ...path), "utf8"));

await oniguruma.loadWASM(readFileSync(join(modules, "vscode-oniguruma/release/onig.wasm")));
const files = readdirSync(join(modules, "tm-grammars/grammars"));
const byName = new Map(files.map((file) => [basename(file, ".json"), readJson("tm-grammars/grammars", file)]));
const byScope = new Map([...byName.values()].map((grammar) => [grammar.scopeName, grammar]));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (/** @type {string} */ scope) => byScope.get(scope),
});
for (const scope of byScope.keys()) await registry.loadGrammar(scope);
const themes = ["github-dark", "github-light"].map((name) => readJson("tm-themes/themes", `${name}.json`));

mkdirSync(out, { recursive: true });
for (const file of readdirSync(samples)) {
  const grammar = await registry.loadGrammar(byName.get(basename(file, ".sample")).scopeName);
  const lines = readFileSync(join(samples, file), "utf8").replace(/\n$/, "").split("\n");
  const results = themes.map((theme) => {
    registry.setTheme({ settings: theme.tokenColors });
    let [scoped, styled] = [{ ruleStack: textmate.INITIAL, tokens: [] }, { ruleStack: textmate.INITIAL, tokens: [] }];
    return lines.map((line) => {
      scoped = grammar.tokenizeLine(line, scoped.ruleStack);
      styled = grammar.tokenizeLine2(line, styled.ruleStack);
      return [scoped.tokens, [...styled.tokens]];
    });
  });
  writeFileSync(join(out, `${file}.json`), JSON.stringify(results, null, 2));
}
