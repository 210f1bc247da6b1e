//! An [`AdapterRequest`] is one line of JSON, and so is its reply. Both carry the same `id`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::data::Breakdown;
use crate::data::tokens::shortened;
use crate::support::files;

/// How an adapter broke down, with words that complete a sentence such as "the subject …".
pub(crate) type BadAnswer = (Breakdown, String);

pub(crate) trait AdapterRequest: Serialize {
    /// The fields of a reply, apart from `id` and `error`.
    type Reply: DeserializeOwned;
    type Answer;

    /// Checks that `reply` answers this request.
    fn accept(&self, reply: Self::Reply) -> Result<Self::Answer, BadAnswer>;

    /// Names the request in messages.
    fn describe(&self) -> String;

    /// What an adapter must load for this request, such as a grammar. A process that has already
    /// loaded it is preferred.
    fn topic(&self) -> &str {
        ""
    }
}

pub(super) fn to_line(id: u64, request: &impl AdapterRequest) -> String {
    #[derive(Serialize)]
    struct Numbered<R> {
        id: u64,
        #[serde(flatten)]
        request: R,
    }
    serde_json::to_string(&Numbered { id, request }).expect("a request is plain data") + "\n"
}

pub(super) fn read_reply<R: AdapterRequest>(
    id: u64,
    request: &R,
    line: &[u8],
) -> Result<R::Answer, BadAnswer> {
    #[derive(Deserialize)]
    struct Envelope {
        id: u64,
        error: Option<String>,
    }
    let malformed = |cause: &dyn std::error::Error| {
        let line = String::from_utf8_lossy(line);
        (Breakdown::BadReply, format!("sent the malformed reply {:?}: {cause}", shortened(&line)))
    };
    let text = files::decode(line).map_err(|cause| malformed(&cause))?;
    let envelope: Envelope = serde_json::from_str(&text).map_err(|cause| malformed(&cause))?;
    if envelope.id != id {
        return Err((
            Breakdown::BadReply,
            format!("answered request {id} with the id {}", envelope.id),
        ));
    }
    if let Some(error) = envelope.error.filter(|error| !error.is_empty()) {
        return Err((Breakdown::Refusal, format!("answered with an error: {error}")));
    }
    request.accept(serde_json::from_str(&text).map_err(|cause| malformed(&cause))?)
}
