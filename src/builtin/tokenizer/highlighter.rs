//! [`Ferriki`] tokenizes a source once for its scopes, and once more per theme for its styles.

use std::iter;
use std::rc::Rc;

use ferriki_textmate::{EncodedTokenAttributes, Grammar, GrammarConfiguration, SyncRegistry};
use serde::Serialize;

use super::pinned::{PinnedFolders, TokenizerError};

const NO_TIME_LIMIT: u64 = 0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StyledSpan<'a> {
    start: usize,
    end: usize,
    text: &'a str,
    scopes: Rc<[String]>,
    color: String,
    font_style: i32,
}

/// A token before it has a style. ferriki counts in UTF-16 units, and the protocol in bytes.
struct ScopedSpan {
    first_unit: usize,
    start: usize,
    end: usize,
    scopes: Rc<[String]>,
}

pub(super) struct Ferriki {
    pinned: PinnedFolders,
    last: Option<LoadedGrammar>,
}

/// A registry that holds one grammar and those that it includes. Only one is kept at a time, so
/// that memory does not grow.
struct LoadedGrammar {
    name: String,
    registry: SyncRegistry,
    grammar: Rc<Grammar>,
    /// The registry's current theme. Setting a theme takes longer than tokenizing a short source.
    theme: Option<String>,
}

impl Ferriki {
    pub(super) fn new(pinned: PinnedFolders) -> Self {
        Self { pinned, last: None }
    }

    /// Returns the tokens of each line, for each of `themes`.
    pub(super) fn highlight<'a>(
        &mut self,
        grammar: &str,
        themes: &[String],
        source: &'a str,
    ) -> Result<Vec<Vec<Vec<StyledSpan<'a>>>>, TokenizerError> {
        let loaded = match self.last.take().filter(|last| last.name == grammar) {
            Some(last) => last,
            None => self.load(grammar)?,
        };
        let LoadedGrammar { registry, grammar, theme: current, .. } = self.last.insert(loaded);
        let lines: Vec<&str> = source.split_terminator('\n').collect();
        let spans = scope_pass(grammar, &lines)?;
        let themed = |theme: &String| {
            if current.take().as_ref() != Some(theme) {
                registry.set_theme(Some(self.pinned.theme(theme)?), None)?;
            }
            *current = Some(theme.clone());
            style_pass(grammar, &lines, &spans)
        };
        themes.iter().map(themed).collect()
    }

    fn load(&mut self, name: &str) -> Result<LoadedGrammar, TokenizerError> {
        let mut registry = SyncRegistry::new(None, None)?;
        let scope = self.pinned.register(name, &mut registry)?;
        // Prefilters take longer to build than a sample takes to scan.
        let configuration = GrammarConfiguration::default().with_regex_prefilter(false);
        let grammar = registry.grammar_for_scope_name(&scope, configuration)?;
        let grammar = grammar.expect("the scope was just registered");
        Ok(LoadedGrammar { name: name.into(), registry, grammar, theme: None })
    }
}

fn scope_pass(grammar: &Grammar, lines: &[&str]) -> Result<Vec<Vec<ScopedSpan>>, TokenizerError> {
    let mut state = None;
    let scan = |line: &&str| {
        let result = grammar.tokenize_line(line, state.take(), NO_TIME_LIMIT)?;
        state = Some(result.rule_stack);
        let offsets: Vec<usize> =
            line.char_indices().flat_map(|(at, c)| iter::repeat_n(at, c.len_utf16())).collect();
        let byte_at = |unit| offsets.get(unit).copied().unwrap_or(line.len());
        let spans = result.tokens.into_iter().map(|token| ScopedSpan {
            first_unit: token.start_index,
            start: byte_at(token.start_index),
            end: byte_at(token.end_index),
            scopes: token.scopes.into(),
        });
        Ok(spans.filter(|span| span.start < span.end).collect())
    };
    lines.iter().map(scan).collect()
}

fn style_pass<'a>(
    grammar: &Grammar,
    lines: &[&'a str],
    spans: &[Vec<ScopedSpan>],
) -> Result<Vec<Vec<StyledSpan<'a>>>, TokenizerError> {
    let colors = grammar.color_map();
    let mut state = None;
    let scan = |(line, spans): (&&'a str, &Vec<ScopedSpan>)| {
        let result = grammar.tokenize_line2(line, state.take(), NO_TIME_LIMIT)?;
        state = Some(result.rule_stack);
        let (runs, _) = result.tokens.as_chunks::<2>();
        let styled = |span: &ScopedSpan| {
            let begun = runs.partition_point(|&[start, _]| start as usize <= span.first_unit);
            let style = EncodedTokenAttributes::new(runs[..begun].last().map_or(0, |run| run[1]));
            StyledSpan {
                start: span.start,
                end: span.end,
                text: &line[span.start..span.end],
                scopes: Rc::clone(&span.scopes),
                color: colors.get(style.foreground() as usize).cloned().unwrap_or_default(),
                font_style: style.font_style().bits(),
            }
        };
        Ok(spans.iter().map(styled).collect())
    };
    lines.iter().zip(spans).map(scan).collect()
}
