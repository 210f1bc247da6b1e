//! The lines that go to an adapter and come back: a [`HighlightRequest`] and its [`Highlights`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::fidelity::error::Breakdown;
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
#[derive(Debug, Default)]
pub(crate) struct Highlights {
    pub(crate) version: String,
    pub(crate) themes: BTreeMap<String, Highlighted>,
    /// What the tracer adds.
    pub(crate) trace: Option<Box<RawValue>>,
}

/// How an adapter broke down, and words that complete a sentence about it.
pub(super) type Complaint = (Breakdown, String);

#[derive(Deserialize)]
struct AdapterReply {
    id: u64,
    error: Option<String>,
    version: Option<String>,
    themes: Option<BTreeMap<String, Highlighted>>,
    trace: Option<Box<RawValue>>,
}

impl HighlightRequest<'_> {
    /// `extra` has further fields, or is `()`.
    pub(super) fn to_line(self, id: u64, extra: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Numbered<'a, E> {
            id: u64,
            #[serde(flatten)]
            request: HighlightRequest<'a>,
            #[serde(flatten)]
            extra: E,
        }
        serde_json::to_string(&Numbered { id, request: self, extra })
            .expect("a request is plain data")
            + "\n"
    }

    pub(super) fn accept(self, id: u64, line: &[u8]) -> Result<Highlights, Complaint> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let reply: AdapterReply = serde_json::from_slice(line).map_err(|cause| {
            let line = String::from_utf8_lossy(line);
            (
                Breakdown::BadReply,
                format!("sent the malformed reply {:?}: {cause}", shortened(&line)),
            )
        })?;
        if reply.id != id {
            return Err((
                Breakdown::BadReply,
                format!("answered request {id} with the id {}", reply.id),
            ));
        }
        if let Some(error) = reply.error.filter(|error| !error.is_empty()) {
            return Err((Breakdown::Refusal, format!("answered with an error: {error}")));
        }
        let mut given = reply.themes.unwrap_or_default();
        let checked = |name: &String| {
            let theme = given
                .remove(name)
                .ok_or_else(|| (Breakdown::BadReply, format!("left out the theme {name}")))?;
            if theme.ignores(self.source) {
                return Err((Breakdown::BadTokens, format!("returned no tokens for {name}")));
            }
            check_spans(&theme.tokens, self.source).map_err(|bad| {
                (Breakdown::BadTokens, format!("gave a wrong span for {name} on {bad}"))
            })?;
            Ok((name.clone(), theme))
        };
        let themes = self.themes.iter().map(checked).collect::<Result<_, _>>()?;
        Ok(Highlights { version: reply.version.unwrap_or_default(), themes, trace: reply.trace })
    }
}
