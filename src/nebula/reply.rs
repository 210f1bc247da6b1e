//! A [`Reply`] line, and the checks that its envelope must pass.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::client_error::{ClientError, Refusal};
use crate::support::text;

pub(super) const PROTOCOL: &str = "nebula.runtime";
pub(super) const VERSION: u16 = 1;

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

#[derive(Deserialize)]
#[expect(dead_code, reason = "a script reads these; here they only have to be present")]
struct EventFrame {
    protocol: String,
    version: u16,
    event: String,
    revision: u64,
    data: IgnoredAny,
}

/// Distinguishes `"result": null` from a missing `result`.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// One line from the runtime.
pub(crate) struct Reply {
    pub(crate) line: String,
    request_id: String,
}

impl Reply {
    pub(super) fn new(line: Vec<u8>, request_id: String) -> Result<Self, ClientError> {
        let line = String::from_utf8(line).map_err(|error| {
            ClientError::malformed("it is not UTF-8", &String::from_utf8_lossy(error.as_bytes()))
        })?;
        Ok(Self { line, request_id })
    }

    /// Parses the line as JSON, without checking the envelope.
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

    /// Like [`Self::json`], but requires an object. Serde would also fill a struct from an array.
    fn object<T: DeserializeOwned>(&self) -> Result<T, ClientError> {
        match self.line.trim_start().chars().next() {
            Some('{') => self.json(),
            Some(_) => Err(ClientError::malformed("it is not a JSON object", &self.line)),
            None => Err(ClientError::Malformed("it is an empty line".into())),
        }
    }

    /// Checks that the line is a well-formed event frame.
    pub(super) fn into_event(self) -> Result<Self, ClientError> {
        let EventFrame { protocol, version, .. } = self.object()?;
        self.check_protocol(&protocol, version).map(|()| self)
    }

    fn check_protocol(&self, protocol: &str, version: u16) -> Result<(), ClientError> {
        let foreign = || format!("it is not in {PROTOCOL} version {VERSION}");
        match (protocol, version) {
            (PROTOCOL, VERSION) => Ok(()),
            _ => Err(ClientError::malformed(foreign(), &self.line)),
        }
    }

    /// Checks that the line is a well-formed reply to this request, and returns its result.
    pub(crate) fn result<T: DeserializeOwned>(&self) -> Result<T, ClientError> {
        let Envelope { protocol, version, id, ok, result, error } = self.object()?;
        self.check_protocol(&protocol, version)?;
        // A request that the server could not read is refused under the id "unknown".
        let answers_request = id == self.request_id || (!ok && id == "unknown");
        let flaw = match (ok, result, error) {
            _ if !answers_request => format!("its id is not the request's, `{}`", self.request_id),
            (true, Some(result), None) => return Ok(result),
            (false, _, Some(refusal)) => return Err(ClientError::Refused(refusal)),
            (true, ..) => "`ok` is true, so it needs a `result` and no `error`".to_owned(),
            (false, ..) => "`ok` is false, so it needs an `error`".to_owned(),
        };
        Err(ClientError::malformed(flaw, &self.line))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::*;

    const REPLIES: [&str; 2] = [
        r#"{"protocol":"nebula.runtime","version":1,"id":"r1","ok":true,"result":{"a":["é",1e3]}}"#,
        r#"{"protocol":"nebula.runtime","version":1,"id":"r1","ok":false,"error":{"code":"c","message":""}}"#,
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_reply_gives_a_result_only_if_its_envelope_is_whole(
            reply in prop::sample::select(&REPLIES[..]),
            edits in prop::collection::vec(
                (any::<prop::sample::Index>(), 0..6_usize, prop::string::bytes_regex(r#"(?-u)[\[\]{}",:\\ 01\xff]{0,3}|null|true"#).unwrap()),
                0..3,
            ),
        ) {
            let mut line = reply.as_bytes().to_vec();
            for (place, length, patch) in edits {
                let start = place.index(line.len());
                line.splice(start..line.len().min(start + length), patch);
            }
            let read = Reply::new(line.clone(), "r1".into()).and_then(|reply| reply.result::<Value>());
            if let Ok(result) = read {
                let whole: Value = serde_json::from_slice(&line).unwrap();
                prop_assert!(whole["ok"] == true && whole["id"] == "r1" && whole["version"] == 1);
                prop_assert_eq!(&whole["result"], &result);
            }
        }
    }
}
