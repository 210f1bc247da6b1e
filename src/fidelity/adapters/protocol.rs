//! What goes to a highlighter's adapter and comes back: a [`HighlightRequest`] and its [`Highlights`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::data::Breakdown;
use crate::data::tokens::{check_spans, shortened};
use crate::fidelity::error::Answered;
use crate::fidelity::fixture::Highlighted;
use crate::search::{AdapterRequest, BadAnswer, Connection};

/// Long sources are sent with fewer themes per request, to keep the reply small. This is the most
/// that the source's length times the number of themes may be.
const MAX_THEMED_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct HighlightRequest<'a> {
    /// Names the source in messages.
    #[serde(skip)]
    pub(crate) sample: &'a str,
    pub(crate) grammar: &'a str,
    pub(crate) themes: &'a [String],
    pub(crate) source: &'a str,
}

/// A reply with exactly the themes asked for, and tokens whose text is that of the source.
#[derive(Debug, Default)]
pub(crate) struct Highlights {
    pub(crate) version: String,
    pub(crate) themes: BTreeMap<String, Highlighted>,
    /// What the tracer adds.
    pub(crate) trace: Option<Box<RawValue>>,
}

impl HighlightRequest<'_> {
    pub(crate) fn send(self, connection: &mut Connection<'_>) -> Answered<Highlights> {
        let at_once = (MAX_THEMED_BYTES / self.source.len().max(1)).max(1);
        let mut whole = Highlights::default();
        for themes in self.themes.chunks(at_once) {
            match (HighlightRequest { themes, ..self }).send_with(connection, &())? {
                Ok(part) => {
                    whole.version = part.version;
                    whole.themes.extend(part.themes);
                }
                Err(no_answer) => return Ok(Err(no_answer)),
            }
        }
        Ok(Ok(whole))
    }

    /// Sends it as one request, with the fields of `extra` added.
    pub(crate) fn send_with(
        self,
        connection: &mut Connection<'_>,
        extra: &impl Serialize,
    ) -> Answered<Highlights> {
        Ok(connection.ask(&ExtendedRequest { request: self, extra })?)
    }
}

#[derive(Serialize)]
struct ExtendedRequest<'a, E> {
    #[serde(flatten)]
    request: HighlightRequest<'a>,
    #[serde(flatten)]
    extra: E,
}

#[derive(Deserialize)]
struct HighlightReply {
    version: Option<String>,
    themes: Option<BTreeMap<String, Highlighted>>,
    trace: Option<Box<RawValue>>,
}

impl<E: Serialize> AdapterRequest for ExtendedRequest<'_, E> {
    type Reply = HighlightReply;
    type Answer = Highlights;

    fn accept(&self, reply: HighlightReply) -> Result<Highlights, BadAnswer> {
        let HighlightRequest { themes, source, .. } = self.request;
        let mut given = reply.themes.unwrap_or_default();
        let checked = |name: &String| {
            let theme = given
                .remove(name)
                .ok_or_else(|| (Breakdown::BadReply, format!("left out the theme {name}")))?;
            if theme.has_no_tokens_for(source) {
                return Err((Breakdown::BadTokens, format!("returned no tokens for {name}")));
            }
            check_spans(&theme.tokens, source).map_err(|bad| {
                (Breakdown::BadTokens, format!("gave a wrong span for {name} on {bad}"))
            })?;
            Ok((name.clone(), theme))
        };
        let themes = themes.iter().map(checked).collect::<Result<_, _>>()?;
        Ok(Highlights { version: reply.version.unwrap_or_default(), themes, trace: reply.trace })
    }

    fn describe(&self) -> String {
        let HighlightRequest { sample, grammar, themes, .. } = self.request;
        let separator = if themes.is_empty() { "" } else { ", " };
        format!("{sample} ({grammar}{separator}{})", shortened(&themes.join(", ")))
    }

    fn topic(&self) -> &str {
        self.request.grammar
    }
}
