// The adapter for vscode-textmate, which is the default oracle.

import { namingBrokenPattern } from "./defects.mjs";
import { memoizeLatest, serve, splitLines } from "./protocol.mjs";
import { applyThemes, loadGrammar, tokenizeLines } from "./textmate.mjs";

/** @import { Request } from "./protocol.mjs" */

const load = memoizeLatest(loadGrammar);

await serve("vscode-textmate", async (/** @type {Request} */ request) => {
  const loaded = await load(request.grammar);
  const lines = splitLines(request.source);
  const tokenized = namingBrokenPattern(request.grammar, () => {
    return tokenizeLines(lines, (line, state) => loaded.grammar.tokenizeLine(line, state));
  });
  return { themes: applyThemes(loaded, request, tokenized) };
});
