//! A [`Score`]: the pass rates of some triples, and their `FIDELITY.md`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::triple::Triple;

const HEADING: &str = "# Fidelity Report\n";

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Score {
    /// This is flattened, so in JSON `total`, `passed` and `rate` are fields of the score.
    #[serde(flatten)]
    pub(crate) overall: Rate,
    pub(crate) grammars: BTreeMap<String, Rate>,
    pub(crate) themes: BTreeMap<String, Rate>,
    /// The grammars with a triple that failed, in order.
    pub(crate) held: Vec<String>,
    pub(crate) html_compared: usize,
    pub(crate) html_not_compared: usize,
    /// Whether every sample passed, by grammar and then theme.
    #[serde(skip)]
    cells: BTreeMap<String, BTreeMap<String, bool>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct Rate {
    pub(crate) total: usize,
    pub(crate) passed: usize,
    /// From 0 to 1, and 0 when there are no triples.
    pub(crate) rate: f64,
}

impl Rate {
    fn count(&mut self, passed: bool) {
        self.total += 1;
        self.passed += usize::from(passed);
        self.rate = self.passed as f64 / self.total as f64;
    }
}

impl Score {
    /// The order of `triples` makes no difference.
    pub(crate) fn of(triples: &[Triple]) -> Self {
        let mut score = Self::default();
        for Triple { grammar, theme, passed, html_compared, .. } in triples {
            score.overall.count(*passed);
            score.grammars.entry(grammar.clone()).or_default().count(*passed);
            score.themes.entry(theme.clone()).or_default().count(*passed);
            score.html_compared += usize::from(*html_compared);
            let row = score.cells.entry(grammar.clone()).or_default();
            *row.entry(theme.clone()).or_insert(true) &= passed;
        }
        let held = score.grammars.iter().filter(|(_, rate)| rate.passed < rate.total);
        score.held = held.map(|(grammar, _)| grammar.clone()).collect();
        score.html_not_compared = triples.len() - score.html_compared;
        score
    }

    /// The score of a subject that passes with each of these grammars and themes.
    pub(crate) fn perfect(grammars: &[String], themes: &[String]) -> Self {
        let triple = |grammar: &String, theme: &String| Triple {
            grammar: grammar.clone(),
            theme: theme.clone(),
            passed: true,
            ..Triple::default()
        };
        let row = |grammar| themes.iter().map(move |theme| triple(grammar, theme));
        Self::of(&Vec::from_iter(grammars.iter().flat_map(row)))
    }

    /// Whether `text` looks like the output of [`Self::markdown`], even if it was edited since.
    pub(crate) fn is_markdown(text: &str) -> bool {
        text.starts_with(HEADING) && text.contains("| Grammar |")
    }

    /// The text of `FIDELITY.md`: a row for each grammar and a column for each theme.
    pub(crate) fn markdown(&self) -> String {
        let Rate { total, passed, rate } = self.overall;
        let headings: String = self.themes.keys().map(|theme| format!(" {theme} |")).collect();
        let mut text = format!(
            "{HEADING}\n**Overall**: {passed} / {total} pass ({:.1}%)\n\n\
             | Grammar |{headings} Status |\n|---------|{}----------|\n",
            rate * 100.0,
            ":---:|".repeat(self.themes.len()),
        );
        for (grammar, row) in &self.cells {
            let cell = |theme| match row.get(theme) {
                Some(true) => " ✅ |",
                Some(false) => " ❌ |",
                None => " — |",
            };
            let cells: String = self.themes.keys().map(cell).collect();
            let status = if self.held.contains(grammar) { "held" } else { "shipping" };
            text += &format!("| {grammar} |{cells} {status} |\n");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failing_sample_holds_its_grammar() {
        let rows = [
            ("go", "light", false),
            ("go", "light", true),
            ("go", "dark", true),
            ("c", "dark", true),
            ("c", "light", true),
            ("lua", "dark", true),
        ];
        let triples = rows.map(|(grammar, theme, passed)| Triple {
            grammar: grammar.into(),
            theme: theme.into(),
            passed,
            html_compared: grammar == "c",
            ..Triple::default()
        });
        let score = Score::of(&triples);
        assert_eq!(score.held, ["go"]);
        assert_eq!((score.grammars["go"].passed, score.themes["dark"].rate), (2, 1.0));
        assert_eq!((score.html_compared, score.html_not_compared), (2, 4));
        let expected = "# Fidelity Report

**Overall**: 5 / 6 pass (83.3%)

| Grammar | dark | light | Status |
|---------|:---:|:---:|----------|
| c | ✅ | ✅ | shipping |
| go | ✅ | ❌ | held |
| lua | ✅ | — | shipping |
";
        assert_eq!(score.markdown(), expected);
    }
}
