// The page's data, as the Rust files in the folder above write it.

export interface Suite {
  name: string;
  conforms: boolean;
  summary: string;
  took: string;
  notes: string[];
  cases: Entry[];
  remarks: Entry[];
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
}

export type NumberedLine = [number: number, text: string];

export interface Sides {
  rows: { expected: NumberedLine | null; actual: NumberedLine | null; differs: boolean }[];
  omitted: number;
}

export type Run = [text: string, foreground: number, background: number, flags: number];

export interface Pane {
  id: string;
  text: string;
  screen: { background: number; rows: Run[][] } | null;
}

export interface Timeline {
  steps: Step[];
  culprit: number | null;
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
  causes: CauseGroup[];
  /** What its score does not cover. */
  caveats: string[];
}

export interface Triple {
  grammar: string;
  theme: string;
  sample: string;
  /** Its share of the subject's time. */
  ms: number;
  mismatch: Mismatch | null;
}

export interface CauseGroup {
  title: string;
  pattern: string | null;
  grammars: string[];
  /** Indexes into the matrix's triples. */
  triples: number[];
  is_known: boolean;
}

export interface Hunt extends Highlighters {
  headline: string;
  caveats: string[];
  findings: { link: string; source: string; mismatch: Mismatch }[];
}

export interface Mismatch {
  title: string;
  /** Why it does not fail the run, if it does not. */
  excuse: string | null;
  explanation: string;
  excerpt: Excerpt | null;
}

export interface Excerpt {
  background: string;
  lines: Line[];
  omitted: number;
  /** By the name of the rule. */
  patterns?: Record<string, string>;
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
