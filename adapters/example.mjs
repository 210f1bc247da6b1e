// A complete adapter with no dependencies, for you to copy or port. It makes one token of each word and one of each
// run of spaces. Put your own highlighter in `tokenize`. docs/adapters.md describes the protocol.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const { RHAIFORM_GRAMMARS = "", RHAIFORM_THEMES = "" } = process.env;

/** @type {(folder: string, name: string) => any} Reads a grammar or a theme. */
function readJson(folder, name) {
  return JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
}

/**
 * @param {string} source
 * @param {{ scopeName: string }} grammar
 * @param {{ colors?: Record<string, string> }} theme
 */
function tokenize(source, grammar, theme) {
  const lines = source.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines.map((line) => {
    let end = 0;
    return (line.match(/\s+|\S+/g) ?? []).map((text) => {
      const start = end;
      end += Buffer.byteLength(text); // Offsets are in UTF-8 bytes. `text.length` counts UTF-16 units.
      const color = theme.colors?.["editor.foreground"] ?? "#000000";
      return { start, end, text, scopes: [grammar.scopeName], color, fontStyle: 0 };
    });
  });
}

/** Only "\n" ends a request. `node:readline` would also end it at U+2028, which a source may contain. */
async function* requests() {
  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    yield* lines;
  }
}

for await (const line of requests()) {
  /** @type {{ id: number, grammar: string, themes: string[], source: string }} */
  const { id, grammar: grammarName, themes, source } = JSON.parse(line);
  try {
    const grammar = readJson(RHAIFORM_GRAMMARS, grammarName);
    const results = themes.map((name) => {
      return [name, { tokens: tokenize(source, grammar, readJson(RHAIFORM_THEMES, name)) }];
    });
    console.log(JSON.stringify({ id, themes: Object.fromEntries(results) }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: String(error) }));
  }
}
