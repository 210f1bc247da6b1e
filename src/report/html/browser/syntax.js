// Colours Rhai, and lays out JSON. Neither is parsed, so text that was cut short still shows, and a
// number keeps its spelling.

import { element } from "./dom.js";

const RHAI = /(\/\/.*)|("(?:[^"\\\n]|\\.)*"|`[^`]*`)|\b(let|const|fn|if|else|for|in|while|loop|switch|return|throw|try|catch|import|as|true|false)\b/;
const RHAI_KINDS = ["", "comment", "string", "keyword"];
const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
/** An empty map or a short flat array counts as one token, and so keeps to one line. */
const JSON_TOKEN = new RegExp(String.raw`\{\}|\[(?:"[^"\\]{0,40}"|[^"[\]{}]){0,40}\]|${JSON_STRING}:?|[{}[\],]|[^\s"{}[\],]+`, "g");
/** Beyond this, an element for each token would make the page slow. */
const MAX_COLOURED_CHARS = 100_000;
const MAX_INDENT = 40;

/** @param {string} code */
export function colouredRhai(code) {
  return code.split(RHAI).map((part, index) => {
    const kind = RHAI_KINDS[index % RHAI_KINDS.length];
    return part && kind ? element("span", kind, part) : part;
  });
}

/** Anything but a JSON map or array is shown as it is. @param {string} json */
export function formattedJson(json) {
  if (!/^[{[]/.test(json)) return element("pre", "json", json);
  const isColoured = json.length <= MAX_COLOURED_CHARS;
  /** @param {string} kind @param {string} text */
  const coloured = (kind, text) => (isColoured ? element("span", kind, text) : text);
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.max(0, Math.min(depth, MAX_INDENT)))}`;
  const parts = (json.match(JSON_TOKEN) ?? []).flatMap((token) => {
    if (token === "{" || token === "[") depth += 1;
    if (token === "}" || token === "]") depth -= 1;
    if (token === "{" || token === "[" || token === ",") return token + newLine();
    if (token === "}" || token === "]") return newLine() + token;
    if (!token.startsWith('"')) return token;
    if (token.endsWith('":')) return [coloured("key", token), " "];
    // A pane's text reads best with its lines apart.
    const broken = token.replace(/(\\n)+"?|\\./g, (escape) => (escape.endsWith("n") ? `${escape}${newLine()}  ` : escape));
    return coloured("string", broken);
  });
  return element("pre", "json", isColoured ? parts : parts.join(""));
}
