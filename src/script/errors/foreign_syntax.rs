//! What people who know Python or JavaScript write, and what Rhai has instead.

use std::sync::LazyLock;

use regex::Regex;

use crate::data::Location;

const EXPECT: &str = "a check is written `expect(a).to_equal(b);` or `expect(a).to_be_true();`";

/// Patterns for a line without its strings and comments. The one that matches nearest to the error wins.
const SYNTAX: &[(&str, &str)] = &[
    (r##"#([^{"#]|$)"##, "a comment starts with `//`"),
    (r"\b(and|or)\b|\bnot\s+[\w(]", "Rhai writes `and`, `or` and `not` as `&&`, `||` and `!`"),
    (r#"(^|[^#$])\{\s*(""|\w+)\s*:[^:]"#, "a map starts with `#{`, as in `#{ k: 1 }`"),
    (r"(\)|[(=,]\s*\w+)\s*=>|\blambda\b", "a closure is written `|| …` or `|x| …`"),
    (r"\bassert\b", EXPECT),
    (r"[=!]==", "Rhai writes these as `==` and `!=`"),
    (r"\belif\b", "Rhai writes this as `else if`"),
    (r"\b(await|async)\b", "every call waits for its result, so leave `await` and `async` out"),
    (r#"\bf"""#, "put values into text with backticks: `pane ${id}`"),
    (r"\bconsole\.log\b", "Rhai writes this as `print(…)`"),
    (r"^\s*(if|for|while|else)\b[^{]*:\s*$", "a block goes between `{` and `}`"),
];

const WORDS: &[(&[&str], &str)] = &[
    (&["null", "nil", "None", "undefined"], "()"),
    (&["function", "def", "func"], "fn"),
    (&["var"], "let"),
    (&["match"], "switch"),
    (&["True"], "true"),
    (&["False"], "false"),
];

/// Functions and properties, by their names in snake case.
const FUNCTIONS: &[(&[&str], &str)] = &[
    (&["to_be", "to_eq", "to_strict_equal", "equal", "equals"], "to_equal"),
    (&["to_be_truthy"], "to_be_true"),
    (&["to_be_falsy"], "to_be_false"),
    (&["to_be_greater_than"], "to_be_above"),
    (&["to_be_less_than"], "to_be_below"),
    (&["to_be_greater_than_or_equal"], "to_be_at_least"),
    (&["to_be_less_than_or_equal"], "to_be_at_most"),
    (&["to_match_object"], "to_include"),
    (&["to_throw"], "expect_error"),
    (&["length", "size"], "len"),
    (&["includes"], "contains"),
    (&["startswith"], "starts_with"),
    (&["endswith"], "ends_with"),
    (&["splitlines"], "lines"),
    (&["strip"], "trim"),
    (&["str"], "to_string"),
    (&["int"], "parse_int"),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    SYNTAX.iter().map(|(pattern, _)| Regex::new(pattern).expect("valid")).collect()
});
static NOT_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"("(\\.|[^"\\])*"|`[^`]*`)|//.*"#).expect("valid"));

/// The next step for code that does not compile, if its line shows a habit from another language.
pub(super) fn in_line(at: &Location) -> Option<&'static str> {
    let line = at.source.text.lines().nth(at.line - 1)?;
    let without_text = |code| {
        NOT_CODE.replace_all(code, |found: &regex::Captures| found.get(1).map_or("", |_| "\"\""))
    };
    let before: String = line.chars().take(at.column - 1).collect();
    let (code, error_at) = (without_text(line), without_text(&before).len());
    let found = PATTERNS.iter().zip(SYNTAX).flat_map(|(pattern, (_, help))| {
        pattern.find_iter(&code).map(move |found| (found.range(), *help))
    });
    let distance =
        |range: &std::ops::Range<usize>| error_at.abs_diff(error_at.clamp(range.start, range.end));
    found
        .min_by_key(|(range, _)| distance(range))
        .filter(|(range, _)| distance(range) <= 12)
        .map(|(_, help)| help)
}

pub(super) fn in_word(word: &str) -> Option<String> {
    let (_, own) = WORDS.iter().find(|(foreign, _)| foreign.contains(&word))?;
    Some(format!("Rhai writes this as `{own}`"))
}

/// The next step for a function or property that has another name here, among those `known`.
pub(in crate::script) fn in_name(name: &str, known: &[&str]) -> Option<String> {
    if name.starts_with("assert") {
        return Some(EXPECT.into());
    }
    let snake = |c: char| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase());
    let name: String = name.chars().flat_map(snake).collect();
    let listed = FUNCTIONS.iter().find(|(foreign, _)| foreign.contains(&name.as_str()));
    let own = listed.map(|(_, own)| own).or_else(|| known.iter().find(|known| **known == name))?;
    Some(format!("did you mean `{own}`?"))
}
