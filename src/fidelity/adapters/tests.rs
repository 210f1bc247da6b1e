//! Real adapters, and one that misbehaves as its source says.

use std::time::Duration;

use super::adapter::Adapter;
use super::highlighters::Highlighters;
use super::protocol::{HighlightRequest, Highlights};
use crate::fidelity::error::FidelityError;
use crate::fidelity::testing::TestProject;
use crate::search::{SearchError, Side};
use crate::{Deadline, Stopped};

const MISBEHAVING: &str = r##"
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
const flood = async (stream) => { for (;;) await new Promise((go) => stream.write("x".repeat(1 << 20), go)); };
for await (const line of createInterface({ input: process.stdin })) {
  const { id, source } = JSON.parse(line);
  const reply = (tokens, more) => console.log(JSON.stringify({ id, themes: { nord: { tokens } }, ...more }));
  const token = (end) => ({ start: 0, end, text: source, scopes: [], color: "#000", fontStyle: 0 });
  writeSync(2, `evidence ${source}\n`);
  switch (source) {
    case "error": reply([], { error: "no such grammar" }); break;
    case "crash": process.exit(3);
    case "panic": process.stderr.write("the reason\n" + "a frame\n".repeat(2000), () => process.exit(101)); break;
    case "hang": process.stdout.write("{"); break;
    case "chatter": console.log("Loading..."); break;
    case "deep": console.log("[".repeat(100000)); break;
    case "id": reply([], { id: 99 }); break;
    case "theme": reply([], { themes: {} }); break;
    case "nothing": reply([[]]); break;
    case "é😀": reply([[token(source.length)]]); break;
    case "stderr": await flood(process.stderr);
    case "stdout": await flood(process.stdout);
    default: reply([[token(source.length)]], { version: String(process.pid) });
  }
}"##;

fn ask(
    (highlighters, adapter): (&Highlighters<'_>, &Adapter),
    grammar: &str,
    source: &str,
) -> Result<Highlights, String> {
    let request = HighlightRequest { sample: "a.txt", grammar, themes: &["nord".into()], source };
    request
        .send(&mut highlighters.connect(Side::Subject, adapter))
        .unwrap()
        .map_err(|failure| failure.to_string())
}

#[test]
fn a_misbehaving_adapter_fails_one_request_and_is_replaced() {
    let project = TestProject::new();
    let (adapter, highlighters) = (project.adapter(MISBEHAVING), project.highlighters());
    let asked = (&highlighters, &adapter);
    let mut pid = ask(asked, "go", "fine").unwrap().version;
    assert_eq!(ask(asked, "go", "fine").unwrap().version, pid);
    for (source, cause) in [
        ("error", "answered with an error: no such grammar"),
        ("crash", "ended with exit code 3"),
        ("panic", "the reason\na frame"),
        ("chatter", "malformed reply \"Loading...\""),
        ("deep", "malformed reply"),
        ("id", "with the id 99"),
        ("theme", "left out the theme nord"),
        ("nothing", "returned no tokens"),
        ("é😀", "UTF-16 units"),
        ("stderr", "limit of 64 MiB"),
        ("stdout", "limit of 32 MiB"),
    ] {
        let message = ask(asked, "go", source).unwrap_err();
        assert!(message.starts_with("a.txt (go, nord): the subject `node "), "{message}");
        assert!(message.contains(cause) && message.len() < 5000, "{message}");
        assert!(source == "stderr" || message.contains(&format!("evidence {source}")), "{message}");
        let next = ask(asked, "go", "fine").unwrap().version;
        assert_ne!(std::mem::replace(&mut pid, next.clone()), next);
    }
}

#[test]
fn a_hang_ends_at_the_request_limit_or_at_the_deadline() {
    let project = TestProject::new();
    let (adapter, moment) = (project.adapter(MISBEHAVING), Duration::from_millis(200));
    let mut highlighters = project.highlighters();
    highlighters.request_limit = moment;
    let message = ask((&highlighters, &adapter), "go", "hang").unwrap_err();
    assert!(message.contains("limit of 0.2 s"), "{message}");

    (highlighters.request_limit, highlighters.deadline) = (Duration::MAX, Deadline::after(moment));
    let request =
        HighlightRequest { sample: "", grammar: "go", themes: &["nord".into()], source: "hang" };
    let stopped = request.send(&mut highlighters.connect(Side::Subject, &adapter));
    assert!(matches!(stopped, Err(FidelityError::Stopped(Stopped::TimedOut(_)))), "{stopped:?}");
}

#[test]
fn a_command_that_cannot_start_is_not_a_failed_request() {
    let project = TestProject::new();
    let request =
        HighlightRequest { sample: "", grammar: "go", themes: &["nord".into()], source: "" };
    let error = request
        .send(&mut project.highlighters().connect(Side::Subject, &"shikki".parse().unwrap()))
        .unwrap_err();
    assert!(matches!(error, FidelityError::Search(SearchError::CannotStart { .. })));
    assert!(error.to_string().ends_with("did you mean `shiki`?"), "{error}");
}

#[test]
fn every_adapter_splits_lines_alike_and_counts_in_bytes() {
    let project = TestProject::new();
    let example = project.adapter(include_str!("../../../adapters/example.mjs"));
    for adapter in [Adapter::VscodeTextmate, Adapter::Shiki, example] {
        let highlighters = project.highlighters();
        let asked = (&highlighters, &adapter);
        let tokens = |source| ask(asked, "ini", source).unwrap().themes["nord"].tokens.clone();
        assert!(tokens("").is_empty(), "{adapter}");
        assert_eq!(tokens("a=1"), tokens("a=1\n"), "{adapter}");
        let lines = tokens("é😀x\n\nb\rc\u{2028}d\n");
        let ends = Vec::from_iter(lines.iter().map(|line| line.last().map(|token| token.end)));
        assert_eq!(ends, [Some(7), None, Some(7)], "{adapter}");
        assert_eq!(lines[0][0].scopes[0], "source.ini", "{adapter}");
        assert!(ask(asked, "absent", "a").unwrap_err().contains("answered with an error"));
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_requests() {
    let project = TestProject::new();
    for adapter in [Adapter::VscodeTextmate, Adapter::Shiki] {
        let highlighters = project.highlighters();
        let asked = (&highlighters, &adapter);
        let fenced = "```ini\na=1\n```\n";
        let first = ask(asked, "markdown", fenced).unwrap().themes;
        let embeds = first["nord"].tokens[1].len() > 1;
        assert_eq!(embeds, adapter == Adapter::VscodeTextmate);
        ask(asked, "ini", "a=1").unwrap();
        assert_eq!(ask(asked, "markdown", fenced).unwrap().themes, first);
    }
}
