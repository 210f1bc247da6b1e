//! A [`Reply`] line, and the checks that its envelope must pass.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::ClientError;
use crate::support::{secrets, text};

pub(super) const PROTOCOL: &str = "nebula.runtime";
pub(super) const VERSION: u16 = 1;

/// The `error` of a reply that is not `ok`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{code}: {message}")]
#[non_exhaustive]
pub struct Refusal {
    /// What to match on, such as `target_not_found`.
    pub code: String,
    /// For people; its wording may change.
    pub message: String,
    /// Depends on the code, and is null when there is nothing to add.
    #[serde(default)]
    pub details: Value,
}

#[derive(Deserialize)]
#[serde(bound = "T: DeserializeOwned")]
struct Envelope<T> {
    protocol: String,
    version: u16,
    id: String,
    ok: bool,
    #[serde(default, deserialize_with = "present")]
    result: Option<T>,
    error: Option<Refusal>,
}

/// Tells `"result": null` from no result at all.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// One line from the runtime, without the token in it.
pub(crate) struct Reply {
    pub(crate) line: String,
    request_id: String,
}

impl Reply {
    pub(super) fn new(line: Vec<u8>, request_id: String) -> Result<Self, ClientError> {
        let line = String::from_utf8(line).map_err(|error| {
            ClientError::malformed(
                "it is not UTF-8",
                &secrets::redact(String::from_utf8_lossy(error.as_bytes())),
            )
        })?;
        Ok(Self { line: secrets::redact(line), request_id })
    }

    /// The line as JSON, whatever it says.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, ClientError> {
        serde_json::from_str(&self.line).map_err(|error| {
            match error.is_eof() && !self.line.is_empty() {
                true => ClientError::Lost(format!(
                    "the reply stops short: {}",
                    text::excerpt(&self.line)
                )),
                false => ClientError::malformed(error, &self.line),
            }
        })
    }

    /// The result of a well-formed reply to this request.
    pub(crate) fn result<T: DeserializeOwned>(&self) -> Result<T, ClientError> {
        let Envelope { protocol, version, id, ok, result, error } = self.json()?;
        // A request that the server could not read is refused under the id "unknown".
        let answers_request = id == self.request_id || (!ok && id == "unknown");
        let flaw = match (ok, result, error) {
            _ if protocol != PROTOCOL || version != VERSION => {
                format!("it is not in {PROTOCOL} version {VERSION}")
            }
            _ if !answers_request => format!("its id is not the request's, `{}`", self.request_id),
            (true, Some(result), None) => return Ok(result),
            (false, _, Some(refusal)) => return Err(ClientError::Refused(refusal)),
            (true, ..) => "`ok` is true, so it needs a `result` and no `error`".to_owned(),
            (false, ..) => "`ok` is false, so it needs an `error`".to_owned(),
        };
        Err(ClientError::malformed(flaw, &self.line))
    }
}
