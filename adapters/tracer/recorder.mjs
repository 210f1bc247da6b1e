// Records the scans and steps of vscode-textmate. It has no API for that, so this file wraps private methods of its
// version 9. No other file does. The wrappers never change the tokens, except inside `withScanOverride`.

import { namingBrokenPattern } from "../defects.mjs";
import { loadGrammar, textmate, withDependencies } from "../textmate.mjs";
import { labelRules } from "./rules.mjs";

/** @import { OnigString } from "vscode-oniguruma" */
/** @import { ITokenizeLineResult, StateStack } from "vscode-textmate" */
/** @import { Rule } from "./rules.mjs" */

/**
 * These types describe vscode-textmate's private objects, so their field names are not ours to choose.
 * @typedef {{ start: number, end: number }} Range
 * @typedef {{ ruleId: number, captureIndices: Range[] }} Match
 * @typedef {{ _name: string | null, retokenizeCapturedWithRuleId: number } | null} CompiledCapture
 * @typedef {object} CompiledRule
 * @property {number} id
 * @property {Rule} [$location] The label from `labelRules`. A plain list of patterns has none.
 * @property {string | null} _name
 * @property {CompiledCapture[]} [captures]
 * @property {CompiledCapture[]} [beginCaptures]
 * @property {CompiledCapture[]} [endCaptures]
 * @property {CompiledCapture[]} [whileCaptures]
 * @property {string} [debugEndRegExp]
 * @property {string} [debugWhileRegExp]
 * @property {number[]} [patterns] The ids of its children.
 * @property {boolean} [hasMissingPatterns] Whether some child could not be resolved.
 *
 * @typedef {object} Frame An entry in the stack of open rules. The outermost frame is the grammar itself.
 * @property {Frame | null} parent
 * @property {number} ruleId
 * @property {string | null} endRule Its `end` or `while` pattern with the back-references filled in, if it has any.
 * @property {boolean} beginRuleCapturedEOL Whether `\G` matches at the start of the next line.
 * @property {{ getScopeNames(): string[] }} contentNameScopesList
 */

/**
 * @typedef {"start" | "end" | "while"} Part One of a rule's patterns. `start` stands for `match` or `begin`.
 * @typedef {object} Step A match that was applied.
 * @property {CompiledRule} rule
 * @property {Part} part
 * @property {Range[]} groups What each group matched. Group 0 is the whole match.
 * @property {Frame} frame The innermost frame at the time.
 * @property {string} [emptyGroupInName] A reference such as `$2` in a scope name, if that group matched no text.
 *
 * @typedef {object} Scan One search for the next match.
 * @property {CompiledRule} container The rule whose children were tried.
 * @property {number[]} candidates The ids of the patterns that were tried.
 * @property {string[]} patterns The regex of each candidate, as it was compiled for this scan.
 * @property {Frame} frame
 * @property {number} from Where the search began.
 * @property {number} limit Where the text ended. That is the end of the line, or of the capture being tokenized.
 * @property {boolean} consumedText Whether it skipped or matched any text, not counting the container's `end`.
 *
 * @typedef {Omit<Scan, "limit" | "consumedText">} ScanInput
 * @typedef {(scan: ScanInput, match: Match | null, text: OnigString) => Match | null} ScanOverride
 * @typedef {ITokenizeLineResult & { steps: Step[], scans: Scan[] }} TracedLine
 * @typedef {Awaited<ReturnType<typeof loadTracedGrammar>>} TracedGrammar
 */

/** Among a scan's candidates, these ids stand for the container's own `end` and `while` patterns. */
const [END_ID, WHILE_ID] = [-1, -2];

/** @type {{ length: number, startFrame: Frame, steps: Step[], scans: Scan[] } | undefined} The line being traced. */
let recording;
/** @type {Frame} */
let currentFrame;
/** @type {CompiledRule} */
let currentContainer;
/** @type {Step | undefined} The step whose scopes are being pushed. */
let currentStep;
/** @type {Step | undefined} An `end` that has matched. It is not recorded yet, because an injection may still win. */
let pendingEnd;
/** @type {ScanOverride | undefined} */
let scanOverride;

/** @type {WeakMap<Range[], Step>} vscode-textmate passes one array of groups around, so the array identifies a step. */
const stepsByGroups = new WeakMap();
const wrappers = new WeakSet();

/**
 * Calls `hook` after each call of a method, while a line is being traced. If `hook` returns a value, that value
 * replaces the method's result. A method is wrapped only once.
 * @type {(owner: any, method: string, hook: (self: any, result: any, ...parameters: any[]) => unknown) => void}
 */
function hookAfter(owner, method, hook) {
  const original = owner[method];
  if (!original || wrappers.has(original)) return;
  owner[method] = function (/** @type {any[]} */ ...parameters) {
    const result = original.apply(this, parameters);
    const replacement = recording && hook(this, result, ...parameters);
    return replacement === undefined ? result : replacement;
  };
  wrappers.add(owner[method]);
}

/** @param {Step} step */
function record(step) {
  recording?.steps.push(step);
  stepsByGroups.set(step.groups, step);
}

// vscode-textmate asks the innermost frame for its rule before each scan, and again when it applies an `end`.
hookAfter(Object.getPrototypeOf(textmate.INITIAL), "getRule", (frame) => {
  if (pendingEnd) record(pendingEnd);
  pendingEnd = undefined;
  currentFrame = frame;
});

/** @type {(scanner: any, match: any, text: OnigString, from: number) => Match | null | undefined} */
function onScan(scanner, match, text, from) {
  if (!recording) return;
  const container = currentContainer;
  const scan = { container, candidates: scanner.rules, patterns: scanner.regExps, frame: currentFrame, from };
  if (scanOverride) return scanOverride(scan, match, text);
  const groups = match?.captureIndices;
  if (scanner.rules[0] === WHILE_ID) {
    // The `while` patterns are checked first on a line, for the rules that were open when the line began.
    let frame = recording.startFrame;
    while (frame.parent && frame.ruleId !== container.id) frame = frame.parent;
    if (match) record({ rule: container, part: "while", groups, frame });
    return;
  }
  const isEnd = match?.ruleId === END_ID;
  if (isEnd) pendingEnd = { rule: container, part: "end", groups, frame: currentFrame };
  const limit = Math.min(text.content.length, recording.length);
  const consumedText = from < limit && (!match || (isEnd ? groups[0].start : groups[0].end) > from);
  recording.scans.push({ ...scan, limit, consumedText });
}

/**
 * vscode-textmate asks a rule for its scope name only when it applies that rule, so this records the `start` steps.
 * It then asks each capture, with the same `groups`.
 * @type {(rule: any, name: string | null, text: string | null, groups: Range[] | null) => void}
 */
function onScopeName(rule, _name, _text, groups) {
  if (!groups) return;
  if (!stepsByGroups.has(groups)) {
    pendingEnd = undefined;
    record({ rule, part: "start", groups, frame: currentFrame });
  }
  currentStep = stepsByGroups.get(groups);
  if (!rule._nameIsCapturing && !rule._contentNameIsCapturing) return;
  for (const [, number] of `${rule._name} ${rule._contentName}`.matchAll(/\$\{?(\d+)/g)) {
    const group = groups[Number(number)];
    if (currentStep && !(group?.end > group?.start)) currentStep.emptyGroupInName = `$${number}`;
  }
}

/** @param {CompiledRule} rule An instance of the class to hook. vscode-textmate does not export its classes. */
function hookRuleClass(rule) {
  const prototype = Object.getPrototypeOf(rule);
  for (const method of ["getName", "getContentName"]) hookAfter(prototype, method, onScopeName);
  // Right before each scan, one of these methods returns the container's scanner.
  for (const method of ["compileAG", "compileWhileAG"]) {
    hookAfter(prototype, method, (container, scanner) => {
      currentContainer = container;
      hookAfter(Object.getPrototypeOf(scanner), "findNextMatchSync", onScan);
    });
  }
}

/**
 * Links each scope to the step that pushed it, and each array of scope names to its stack, for `stepsOfScopes`.
 * @param {object} scopeStack An instance of the class to hook.
 */
function hookScopeStackClass(scopeStack) {
  const prototype = Object.getPrototypeOf(scopeStack);
  hookAfter(prototype, "pushAttributed", (oldTop, newTop) => {
    for (let scope = newTop; scope !== oldTop; scope = scope.parent) scope.step = currentStep;
  });
  hookAfter(prototype, "getScopeNames", (top, names) => {
    names.stack = top;
  });
}

/**
 * Returns the step that pushed each of a traced token's scopes. No step pushes the grammar's own scope.
 * @type {(scopes: string[]) => (Step | undefined)[]}
 */
export function stepsOfScopes(scopes) {
  const steps = [];
  for (let scope = /** @type {any} */ (scopes).stack; scope; scope = scope.parent) steps.unshift(scope.step);
  return steps;
}

/** @type {(step: Step) => string} Names a step's pattern, such as `go#/repository/strings/patterns/0 end`. */
export function stepName({ rule, part }) {
  return `${rule.$location?.name}${part === "start" ? "" : ` ${part}`}`;
}

/** @type {(step: Step) => number} Returns the id that a step's pattern has among a scan's candidates. */
export function candidateId({ rule, part }) {
  return { start: rule.id, end: END_ID, while: WHILE_ID }[part];
}

/** @type {(grammar: TracedGrammar, scan: Scan, match: Match) => Step} Returns the step that would apply `match`. */
export function stepForMatch({ rulesById }, { container, frame }, { ruleId, captureIndices: groups }) {
  if (ruleId === END_ID) return { rule: container, part: "end", groups, frame };
  return { rule: rulesById[ruleId], part: "start", groups, frame };
}

/**
 * While `work` runs, `override` decides what each scan finds.
 * @type {<T>(override: ScanOverride, work: () => T) => T}
 */
export function withScanOverride(override, work) {
  scanOverride = override;
  try {
    return work();
  } finally {
    scanOverride = undefined;
  }
}

/** @param {string} name */
export async function loadTracedGrammar(name) {
  withDependencies(name).forEach(labelRules);
  const loaded = await loadGrammar(name);
  const grammar = /** @type {any} */ (loaded.grammar);
  // vscode-textmate compiles the rules when it tokenizes its first line, so this has to come first.
  const { ruleStack } = namingBrokenPattern(name, () => grammar.tokenizeLine("", null));
  hookScopeStackClass(ruleStack.contentNameScopesList);
  /** @type {CompiledRule[]} */
  const rulesById = grammar._ruleId2desc;
  rulesById.filter(Boolean).forEach(hookRuleClass);

  /** @type {(line: string, state: StateStack) => TracedLine} */
  const traceLine = (line, state) => {
    recording = { length: line.length, startFrame: /** @type {any} */ (state), steps: [], scans: [] };
    pendingEnd = undefined;
    try {
      return { ...grammar.tokenizeLine(line, state), steps: recording.steps, scans: recording.scans };
    } finally {
      recording = undefined;
    }
  };
  return { ...loaded, name, rulesById, traceLine };
}
