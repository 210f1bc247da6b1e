// Shiki as its users get it, with its own bundled grammars and themes. It renders HTML too.

import { importPinned, keepLast, serve, splitLines, styleLine } from "./protocol.mjs";

/** @import { BundledLanguage, BundledTheme, ThemedToken } from "shiki" */
/** @import { Highlighted, Piece, Request, Run } from "./protocol.mjs" */

/** @type {typeof import("shiki")} */
const { createHighlighter } = await importPinned("shiki");

// Shiki embeds and injects whatever languages are loaded, so each grammar gets its own instance.
const load = keepLast((grammar) => createHighlighter({ langs: [grammar], themes: [] }));

/**
 * @param {ThemedToken[]} line
 * @returns {Piece[]}
 */
function piecesOf(line) {
  return line
    .flatMap((token) => token.explanation ?? [])
    .map(({ content, scopes }) => ({
      text: content,
      scopes: scopes.map(({ scopeName }) => scopeName),
    }));
}

/**
 * @param {ThemedToken[]} line
 * @returns {Run[]}
 */
function runsOf(line) {
  return line.map(({ offset, color = "", fontStyle = 0 }) => ({
    start: offset - line[0].offset,
    color,
    fontStyle,
  }));
}

await serve("shiki", async (/** @type {Request} */ { grammar, themes, source }) => {
  const shiki = await load(grammar);
  const lineCount = splitLines(source).length;
  /** @type {Piece[][] | undefined} */
  let pieces;
  /** @type {Record<string, Highlighted>} */
  const results = {};
  for (const theme of /** @type {BundledTheme[]} */ (themes)) {
    await shiki.loadTheme(theme);
    // With a time limit, the tokens would depend on how busy the machine is.
    const options = { lang: /** @type {BundledLanguage} */ (grammar), theme, tokenizeTimeLimit: 0 };
    const lines = shiki
      .codeToTokensBase(source, { ...options, includeExplanation: pieces ? false : "scopeName" })
      .slice(0, lineCount);
    pieces ??= lines.map(piecesOf);
    const tokens = pieces.map((line, index) => styleLine(line, runsOf(lines[index])));
    results[theme] = { tokens, html: shiki.codeToHtml(source, options) };
  }
  return { themes: results };
});
