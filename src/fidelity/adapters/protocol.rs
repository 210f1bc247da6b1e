//! The lines that go to an adapter and come back: a [`HighlightRequest`] and its [`Answer`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::fidelity::fixture::Highlighted;
use crate::fidelity::token::{check_spans, shortened};

#[derive(Clone, Copy, Serialize)]
pub(crate) struct HighlightRequest<'a> {
    /// Names the source in messages.
    #[serde(skip)]
    pub(crate) sample: &'a str,
    pub(crate) grammar: &'a str,
    pub(crate) themes: &'a [String],
    pub(crate) source: &'a str,
}

/// A reply with exactly the themes asked for, and tokens that are true to the source.
#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) version: String,
    pub(crate) themes: BTreeMap<String, Highlighted>,
}

#[derive(Deserialize)]
struct UncheckedAnswer {
    id: u64,
    error: Option<String>,
    version: Option<String>,
    themes: Option<BTreeMap<String, Highlighted>>,
}

impl HighlightRequest<'_> {
    pub(super) fn to_line(self, id: u64) -> String {
        #[derive(Serialize)]
        struct Numbered<'a> {
            id: u64,
            #[serde(flatten)]
            request: HighlightRequest<'a>,
        }
        serde_json::to_string(&Numbered { id, request: self }).expect("a request is plain data")
            + "\n"
    }

    /// Checks a reply. The error completes a sentence about the adapter.
    pub(super) fn accept(self, id: u64, line: &[u8]) -> Result<Answer, String> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let reply: UncheckedAnswer = serde_json::from_slice(line).map_err(|cause| {
            let line = String::from_utf8_lossy(line);
            format!("sent the malformed reply {:?}: {cause}", shortened(&line))
        })?;
        if reply.id != id {
            return Err(format!("answered request {id} with the id {}", reply.id));
        }
        if let Some(error) = reply.error.filter(|error| !error.is_empty()) {
            return Err(format!("answered with an error: {error}"));
        }
        let mut given = reply.themes.unwrap_or_default();
        let checked = |name: &String| {
            let theme = given.remove(name).ok_or_else(|| format!("left out the theme {name}"))?;
            if theme.ignores(self.source) {
                return Err(format!("returned no tokens for {name}"));
            }
            check_spans(&theme.tokens, self.source)
                .map_err(|bad| format!("gave a wrong span for {name} on {bad}"))?;
            Ok((name.clone(), theme))
        };
        let themes = self.themes.iter().map(checked).collect::<Result<_, _>>()?;
        Ok(Answer { version: reply.version.unwrap_or_default(), themes })
    }
}
