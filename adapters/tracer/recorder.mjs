// Records which rule vscode-textmate applies where. It has no API for that, so this wraps a few
// methods of its version 9, and is the only file that does. Only `tampering` changes the tokens.

import { loadGrammar, reachableFrom, textmate } from "../textmate.mjs";
import { markRules } from "./rules.mjs";

/** @import { OnigString } from "vscode-oniguruma" */
/** @import { ITokenizeLineResult, StateStack } from "vscode-textmate" */
/** @import { Rule } from "./rules.mjs" */

/**
 * @typedef {{ start: number, end: number }} Range In UTF-16 units.
 * @typedef {{ _name: string | null, retokenizeCapturedWithRuleId: number } | null} CompiledCapture
 * @typedef {object} CompiledRule
 * @property {number} id
 * @property {Rule} [$location] Absent from a rule that only lists others.
 * @property {string | null} _name
 * @property {CompiledCapture[]} [captures]
 * @property {CompiledCapture[]} [beginCaptures]
 * @property {CompiledCapture[]} [endCaptures]
 * @property {CompiledCapture[]} [whileCaptures]
 * @property {string} [debugEndRegExp]
 * @property {string} [debugWhileRegExp]
 * @property {number[]} [patterns]
 * @property {boolean} [hasMissingPatterns]
 *
 * @typedef {object} Frame An open rule, or the grammar itself.
 * @property {Frame | null} parent
 * @property {number} ruleId
 * @property {string | null} endRule Its `end` or `while`, if that had back-references to fill in.
 * @property {boolean} beginRuleCapturedEOL Whether `\G` matches at the start of the next line.
 * @property {{ getScopeNames(): string[] }} contentNameScopesList
 *
 * @typedef {"start" | "end" | "while"} Part Which of a rule's patterns; `start` is `match` or `begin`.
 * @typedef {object} Step One pattern that won.
 * @property {CompiledRule} rule
 * @property {Part} part
 * @property {Range[]} groups
 * @property {Frame} frame The innermost that was open.
 * @property {string} [unmatched] Such as `$2`, if a scope name has it and that group is empty.
 *
 * @typedef {object} Scan One search for the next pattern.
 * @property {CompiledRule} host The rule whose children were tried.
 * @property {number[]} candidates Their ids.
 * @property {string[]} patterns Theirs, as they were compiled for this scan.
 * @property {Frame} frame
 * @property {number} from
 * @property {number} limit Where the text ended, which inside a capture is before the line does.
 * @property {boolean} passedText Whether it skipped or matched any text inside the host.
 *
 * @typedef {{ ruleId: number, captureIndices: Range[] } | null} Found
 * @typedef {(scan: Omit<Scan, "limit" | "passedText">, found: Found, text: OnigString) => Found} Tamper
 *
 * @typedef {ITokenizeLineResult & { steps: Step[], scans: Scan[] }} TracedLine
 * @typedef {Awaited<ReturnType<typeof loadTraced>>} Traced
 */

const [END_ID, WHILE_ID] = [-1, -2];

/** @type {{ length: number, steps: Step[], scans: Scan[] } | undefined} The line being recorded. */
let log;
/** @type {Frame} */
let frame;
/** @type {CompiledRule} */
let host;
/** @type {Step | undefined} An `end` that matched, but that an injection may still beat. */
let pendingEnd;
/** @type {Step | undefined} The step whose scope name was asked for last. */
let naming;
/** @type {Tamper | undefined} */
let tamper;

/** @type {WeakMap<Range[], Step>} */
const stepOfGroups = new WeakMap();
const wrapped = new WeakSet();

/**
 * Has `listener` see each call of a method while a line is recorded. If it returns anything, that is the result.
 * @param {any} owner
 * @param {string} method
 * @param {(self: any, result: any, ...parameters: any[]) => unknown} listener
 */
function after(owner, method, listener) {
  const original = owner[method];
  if (!original || wrapped.has(original)) return;
  owner[method] = function (/** @type {any[]} */ ...parameters) {
    const result = original.apply(this, parameters);
    const other = log && listener(this, result, ...parameters);
    return other === undefined ? result : other;
  };
  wrapped.add(owner[method]);
}

/** @param {Step} step */
function record(step) {
  log?.steps.push(step);
  stepOfGroups.set(step.groups, step);
}

after(Object.getPrototypeOf(textmate.INITIAL), "getRule", (self) => {
  if (pendingEnd) record(pendingEnd);
  [frame, pendingEnd] = [self, undefined];
});

/** @type {(scanner: any, found: any, text: OnigString, from: number) => Found | undefined} */
function onScan(scanner, found, text, from) {
  if (!log) return;
  const scan = { host, candidates: scanner.rules, patterns: scanner.regExps, frame, from };
  if (tamper) return tamper(scan, found, text);
  const groups = found?.captureIndices;
  if (scanner.rules[0] === WHILE_ID) {
    if (found) record({ rule: host, part: "while", groups, frame: frameOf(host) });
    return;
  }
  const ends = found?.ruleId === END_ID;
  if (ends) pendingEnd = { rule: host, part: "end", groups, frame };
  const limit = Math.min(text.content.length, log.length);
  const passedText = from < limit && (!found || groups[0][ends ? "start" : "end"] > from);
  log.scans.push({ ...scan, limit, passedText });
}

/** @type {Frame} The state that the line began in, in which `while` patterns are tried. */
let lineStart;

/** @param {CompiledRule} rule */
function frameOf(rule) {
  let open = lineStart;
  while (open.parent && open.ruleId !== rule.id) open = open.parent;
  return open;
}

/** @type {(rule: any, name: string | null, text: string | null, groups: Range[] | null) => void} */
function onName(rule, _name, _text, groups) {
  if (!groups) return;
  if (!stepOfGroups.has(groups)) {
    pendingEnd = undefined;
    record({ rule, part: "start", groups, frame });
  }
  naming = stepOfGroups.get(groups);
  if (!rule._nameIsCapturing && !rule._contentNameIsCapturing) return;
  for (const [, number] of `${rule._name} ${rule._contentName}`.matchAll(/\$\{?(\d+)/g)) {
    const group = groups[Number(number)];
    if (naming && !(group?.end > group?.start)) naming.unmatched = `$${number}`;
  }
}

/** @param {any} rule */
function watchRule(rule) {
  const prototype = Object.getPrototypeOf(rule);
  for (const method of ["getName", "getContentName"]) after(prototype, method, onName);
  for (const method of ["compileAG", "compileWhileAG"]) {
    after(prototype, method, (self, scanner) => {
      host = self;
      after(Object.getPrototypeOf(scanner), "findNextMatchSync", onScan);
    });
  }
}

/** @param {object} scopes */
function watchScopes(scopes) {
  const prototype = Object.getPrototypeOf(scopes);
  after(prototype, "pushAttributed", (self, pushed) => {
    for (let scope = pushed; scope !== self; scope = scope.parent) scope.step = naming;
  });
  after(prototype, "getScopeNames", (self, names) => {
    names.innermost = self;
  });
}

/**
 * The step that gave each of a recorded token's scopes. The grammar's own scope has none.
 * @param {string[]} scopes
 */
export function stepsBehind(scopes) {
  /** @type {(Step | undefined)[]} */
  const steps = [];
  for (let scope = /** @type {any} */ (scopes).innermost; scope; scope = scope.parent) {
    steps.unshift(scope.step);
  }
  return steps;
}

/**
 * Names a step's pattern, such as `go#/repository/strings/patterns/0 end`.
 * @param {Step} step
 */
export function stepName({ rule, part }) {
  return `${rule.$location?.name}${part === "start" ? "" : ` ${part}`}`;
}

/**
 * The id of a step's pattern among a scan's candidates.
 * @param {Step} step
 */
export function patternId({ rule, part }) {
  return { start: rule.id, end: END_ID, while: WHILE_ID }[part];
}

/**
 * The step that a scan would have taken, had it found this.
 * @type {(traced: Traced, scan: Scan, found: NonNullable<Found>) => Step}
 */
export function stepFor({ compiled }, { host, frame }, { ruleId, captureIndices: groups }) {
  if (ruleId === END_ID) return { rule: host, part: "end", groups, frame };
  return { rule: compiled[ruleId], part: "start", groups, frame };
}

/**
 * Does `work` with `change` deciding what each scan finds.
 * @template T
 * @param {Tamper} change
 * @param {() => T} work
 */
export function tampering(change, work) {
  tamper = change;
  try {
    return work();
  } finally {
    tamper = undefined;
  }
}

/** @param {string} name */
export async function loadTraced(name) {
  reachableFrom(name).forEach(markRules);
  const loaded = await loadGrammar(name);
  const grammar = /** @type {any} */ (loaded.grammar);
  // The first line compiles the rules.
  watchScopes(grammar.tokenizeLine("", null).ruleStack.contentNameScopesList);
  /** @type {CompiledRule[]} By id. */
  const compiled = grammar._ruleId2desc;
  compiled.filter(Boolean).forEach(watchRule);

  /** @type {(line: string, state: StateStack) => TracedLine} */
  const traceLine = (line, state) => {
    const recording = { length: line.length, steps: [], scans: [] };
    [log, lineStart, pendingEnd] = [recording, /** @type {any} */ (state), undefined];
    try {
      return { ...grammar.tokenizeLine(line, state), steps: recording.steps, scans: recording.scans };
    } finally {
      log = undefined;
    }
  };
  return { ...loaded, name, compiled, traceLine };
}
