// The adapter for Shiki. It uses Shiki's own bundled grammars and themes, as Shiki's users do, and also returns HTML.

import { buildTokens, importPinned, memoizeLatest, serve, splitLines } from "./protocol.mjs";

/** @import { BundledLanguage, BundledTheme, ThemedToken } from "shiki" */
/** @import { Highlighted, Request, ScopedText, StyleRun } from "./protocol.mjs" */

/** @type {typeof import("shiki")} */
const { createHighlighter } = await importPinned("shiki");

// Shiki embeds and injects whatever languages are loaded, so each grammar gets its own instance.
const load = memoizeLatest((grammar) => createHighlighter({ langs: [grammar], themes: [] }));

/** @type {(line: ThemedToken[]) => ScopedText[]} */
function scopedTextOf(line) {
  return line
    .flatMap((token) => token.explanation ?? [])
    .map(({ content, scopes }) => ({ text: content, scopes: scopes.map(({ scopeName }) => scopeName) }));
}

/** @type {(line: ThemedToken[]) => StyleRun[]} */
function styleRunsOf(line) {
  return line.map(({ offset, color = "", fontStyle = 0 }) => ({ start: offset - line[0].offset, color, fontStyle }));
}

await serve("shiki", async (/** @type {Request} */ { grammar, themes, source }) => {
  const shiki = await load(grammar);
  const lineCount = splitLines(source).length;
  /** @type {ScopedText[][] | undefined} Scopes are the same in every theme, so only the first theme asks for them. */
  let scopedLines;
  /** @type {Record<string, Highlighted>} */
  const results = {};
  for (const theme of /** @type {BundledTheme[]} */ (themes)) {
    await shiki.loadTheme(theme);
    // With a time limit, the tokens would depend on how busy the machine is.
    const options = { lang: /** @type {BundledLanguage} */ (grammar), theme, tokenizeTimeLimit: 0 };
    const lines = shiki
      .codeToTokensBase(source, { ...options, includeExplanation: scopedLines ? false : "scopeName" })
      .slice(0, lineCount);
    scopedLines ??= lines.map(scopedTextOf);
    const tokens = scopedLines.map((pieces, index) => buildTokens(pieces, styleRunsOf(lines[index])));
    results[theme] = { tokens, html: shiki.codeToHtml(source, options) };
  }
  return { themes: results };
});
