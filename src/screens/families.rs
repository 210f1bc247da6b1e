//! The [`Families`] of sequences, which a script gives as lists of templates.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

use super::error::ScreenHuntError;
use super::piece::{InputPiece, NUMBER_END, NUMBER_START, Relative};
use crate::data::screens::as_script_text;

/// How often a template is filled in to look for mistakes in its choices.
const TRIALS: usize = 20;
const MAX_TEMPLATE_BYTES: usize = 4096;

static INNERMOST_BRACES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{[^{}]*\}").expect("the pattern is valid"));

/// There is at least one, and none is empty.
pub(crate) struct Families(Vec<(String, Vec<String>)>);

impl Families {
    /// Those of `all` that are named in `chosen`, or all of them if it is empty.
    pub(crate) fn new(
        mut all: BTreeMap<String, Vec<String>>,
        chosen: &[String],
    ) -> Result<Self, ScreenHuntError> {
        if let Some(name) = chosen.iter().find(|name| !all.contains_key(*name)) {
            let known = Vec::from_iter(all.into_keys()).join(", ");
            return Err(ScreenHuntError::UnknownFamily { name: name.clone(), known });
        }
        all.retain(|name, _| chosen.is_empty() || chosen.contains(name));
        if all.is_empty() {
            return Err(ScreenHuntError::nothing_compared("there are no families", "list one"));
        }
        let mut random = Rng::with_seed(0);
        for (family, templates) in &all {
            let bad = |flaw| ScreenHuntError::BadFamily { family: family.clone(), flaw };
            if templates.is_empty() {
                return Err(bad("is empty".into()));
            }
            for template in templates {
                (0..TRIALS)
                    .try_for_each(|_| fill_in(template, &mut random).map(drop))
                    .map_err(bad)?;
            }
        }
        Ok(Self(all.into_iter().collect()))
    }

    /// The name and the templates of one of them.
    pub(super) fn pick(&self, random: &mut Rng) -> &(String, Vec<String>) {
        &self.0[random.usize(..self.0.len())]
    }
}

/// Makes the choices in `template`. The error completes a sentence about its family.
pub(super) fn fill_in(template: &str, random: &mut Rng) -> Result<Vec<InputPiece>, String> {
    if template.len() > MAX_TEMPLATE_BYTES {
        return Err(format!("has a text that is over the limit of {MAX_TEMPLATE_BYTES} bytes"));
    }
    let mut text = template.to_owned();
    while let Some(braces) = INNERMOST_BRACES.find(&text).map(|found| found.range()) {
        let filling = match &text[braces.start + 1..braces.end - 1] {
            "row" => number_near_an_end("rows", random),
            "column" => number_near_an_end("columns", random),
            number if Relative::parse(number).is_some() => relative(number),
            choices if choices.contains('|') => {
                random.choice(Vec::from_iter(choices.split('|'))).unwrap_or_default().to_owned()
            }
            other => return Err(format!("has {{{}}}, which means nothing", as_script_text(other))),
        };
        text.replace_range(braces, &filling);
    }
    InputPiece::split(&text).collect::<Option<_>>().ok_or_else(|| {
        format!("has an unfinished sequence or a stray number in \"{}\"", as_script_text(template))
    })
}

fn relative(number: &str) -> String {
    format!("{NUMBER_START}{number}{NUMBER_END}")
}

/// Terminals go wrong at the edges, and with a number that is left out, is 0 or is too large.
fn number_near_an_end(length: &str, random: &mut Rng) -> String {
    const NEAR_THE_START: [&str; 12] = ["", "", "1", "1", "2", "2", "2", "3", "3", "4", "0", "999"];
    const NEAR_THE_END: [&str; 6] = ["-2", "-1", "-1", "", "", "+1"];
    match random.usize(..NEAR_THE_START.len() + NEAR_THE_END.len()) {
        index if index < NEAR_THE_START.len() => NEAR_THE_START[index].into(),
        index => relative(&format!("{length}{}", NEAR_THE_END[index - NEAR_THE_START.len()])),
    }
}
