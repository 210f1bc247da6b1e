// A whole adapter with no dependencies, to copy or to port. Its "highlighter" makes one token of
// each word and each gap; put yours in `tokenize`. docs/adapters.md describes the protocol.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const { RHAIFORM_GRAMMARS = "", RHAIFORM_THEMES = "" } = process.env;

/**
 * @param {string} folder
 * @param {string} name
 */
function readPinned(folder, name) {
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
      end += Buffer.byteLength(text); // UTF-8 bytes, which `text.length` is not
      const color = theme.colors?.["editor.foreground"] ?? "#000000";
      return { start, end, text, scopes: [grammar.scopeName], color, fontStyle: 0 };
    });
  });
}

/** Only "\n" ends a request. `node:readline` would also end one at a U+2028 in its source. */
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
  const { id, grammar, themes, source } = JSON.parse(line);
  try {
    const rules = readPinned(RHAIFORM_GRAMMARS, grammar);
    const results = themes.map((theme) => [
      theme,
      { tokens: tokenize(source, rules, readPinned(RHAIFORM_THEMES, theme)) },
    ]);
    console.log(JSON.stringify({ id, themes: Object.fromEntries(results) }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: String(error) }));
  }
}
