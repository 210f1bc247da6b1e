// The default oracle.

import { keepLast, serve, splitLines } from "./protocol.mjs";
import { applyThemes, loadGrammar, scopePass } from "./textmate.mjs";

/** @import { Request } from "./protocol.mjs" */

const load = keepLast(loadGrammar);

await serve("vscode-textmate", async (/** @type {Request} */ request) => {
  const loaded = await load(request.grammar);
  const lines = splitLines(request.source);
  const scoped = scopePass(lines, (line, state) => loaded.grammar.tokenizeLine(line, state));
  return { themes: applyThemes(loaded, request, scoped) };
});
