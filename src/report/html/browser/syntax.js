// Colours Rhai, and formats JSON. Neither is parsed, so text that was cut short can still be shown,
// and numbers are shown as they were written.

import { element } from "./dom.js";

const RHAI = /(\/\/.*)|("(?:[^"\\\n]|\\.)*"|`[^`]*`)|\b(let|const|fn|if|else|for|in|while|loop|switch|return|throw|try|catch|import|as|true|false)\b/;
const RHAI_KINDS = ["", "comment", "string", "keyword"];
const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
/** An empty map or a short flat array counts as one token, so it stays on one line. */
const JSON_TOKEN = new RegExp(String.raw`\{\}|\[(?:"[^"\\]{0,40}"|[^"[\]{}]){0,40}\]|${JSON_STRING}:?|[{}[\],]|[^\s"{}[\],]+`, "g");
/** Longer JSON is not coloured, because an element for each token would make the page slow. */
const MAX_COLOURED_CHARS = 100_000;
const MAX_INDENT = 40;

/** Splits code into pieces. A piece's kind is its CSS class. @param {string} code */
export function rhaiPieces(code) {
  return code.split(RHAI).flatMap((text, index) => (text ? { text, kind: RHAI_KINDS[index % RHAI_KINDS.length] } : []));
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
    // A pane's text is easier to read with a real line break after each `\n`.
    const broken = token.replace(/(\\n)+"?|\\./g, (escape) => (escape.endsWith("n") ? `${escape}${newLine()}  ` : escape));
    return coloured("string", broken);
  });
  return element("pre", "json", isColoured ? parts : parts.join(""));
}
