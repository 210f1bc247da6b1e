// Declares the page's data, which the Rust files in the folder above write.

export interface Suite {
  name: string;
  conforms: boolean;
  summary: string;
  took: string;
  notes: string[];
  cases: Entry[];
  problems: Entry[];
}

export interface Entry {
  link: string;
  name: string;
  status: string;
  remark: string;
  took: string;
  failure: Failure | null;
  warnings: Failure[];
  rerun: string | null;
  recording: { timeline: Timeline; printed: string } | null;
  matrices: Matrix[];
  hunts: Hunt[];
  screen_hunts: ScreenHunt[];
  fields: [name: string, value: string][];
}

export interface Failure {
  message: string;
  values: [name: string, value: string][];
  sides: Sides | null;
  evidence: string | null;
  help: string | null;
  code: Code[];
  pane: Pane | null;
}

export interface Code {
  place: string;
  first_line: number;
  parts: [before: string, span: string, after: string];
  omitted: number;
}

export type NumberedLine = [number: number, text: string];

export interface Sides {
  rows: { expected: NumberedLine | null; actual: NumberedLine | null; differs: boolean }[];
  omitted: number;
  expected_lines: number;
}

export type StyledText = [text: string, style: [foreground: number, background: number, classes: string[]]];

export interface Pane {
  id: string;
  text: string;
  omitted: number;
  has_older_rows: boolean;
  screen: { background: number; rows: StyledText[][] } | null;
}

export interface Timeline {
  steps: Step[];
  failing_step: number | null;
}

export interface Step {
  from_ms: number;
  to_ms: number;
  times: number;
  place: string;
  method: string;
  params: string;
  reply: string;
  is_cut: boolean;
  error: string | null;
  is_clean_up: boolean;
  omitted: number;
}

export interface Highlighters {
  subject: string;
  oracle: string;
}

export interface Matrix extends Highlighters {
  link: string;
  triples: Triple[];
  causes: Cause[];
  /** Sentences on what the score does not cover. */
  caveats: string[];
}

export interface Triple {
  grammar: string;
  theme: string;
  sample: string;
  /** This triple's share of the subject's time. */
  ms: number;
  mismatch: Mismatch | null;
}

export interface Cause {
  title: string;
  pattern: string | null;
  grammars: string[];
  /** Indexes into the matrix's triples. */
  triples: number[];
  is_known: boolean;
  is_never_first: boolean;
}

export interface Hunt extends Highlighters {
  headline: string;
  caveats: string[];
  findings: { link: string; source: string; mismatch: Mismatch }[];
}

export interface Mismatch {
  title: string;
  /** Why it does not fail the run, if it does not. */
  why_allowed: string | null;
  explanation: string;
  excerpt: Excerpt | null;
}

export interface Excerpt {
  background: string;
  lines: Line[];
  omitted: number;
  /** The pattern of each rule under which a token differs. The key is the rule's name. */
  patterns?: Record<string, string>;
  may_lack_rules?: boolean;
}

export interface Line {
  number: number;
  want: Piece[];
  got: Piece[];
  want_details?: PieceDetails[];
  got_details?: PieceDetails[];
}

export type Piece = [text: string, colour: string, fontStyle: number, differs: boolean];

export interface PieceDetails {
  piece: number;
  span: [start: number, end: number];
  scopes: string[];
  rule?: string;
}

export interface ScreenHunt {
  subject: string;
  oracle: string;
  headline: string;
  caveats: string[];
  findings: ScreenFinding[];
}

export interface ScreenFinding {
  link: string;
  name: string;
  input: string;
  held: string | null;
  /** The expected grid and the actual one, unless the terminal gave none. */
  grids: [StyledText[][], StyledText[][]] | null;
  remarks: string[];
  saved_case: string;
}
