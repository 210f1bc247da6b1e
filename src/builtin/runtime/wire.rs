//! The protocol's frames: parses an [`Incoming`] line, and formats replies and events.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::error::ApiError;

pub(super) const PROTOCOL: &str = "nebula.runtime";
pub(super) const VERSION: u16 = 1;
pub(super) const APP_VERSION: &str =
    concat!(env!("CARGO_PKG_VERSION"), " (rhaiform built-in runtime)");
/// This includes the newline.
pub(super) const MAX_LINE_BYTES: usize = 131_072;

const UNKNOWN_ID: &str = "unknown";
/// Frames are built by joining text, so that a cached result is never serialised again.
const FRAME_START: &str = r#"{"protocol":"nebula.runtime","version":1"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request<'a> {
    #[serde(borrow)]
    protocol: Cow<'a, str>,
    version: u16,
    #[serde(borrow)]
    pub(super) id: Cow<'a, str>,
    #[serde(borrow)]
    token: Cow<'a, str>,
    #[serde(borrow)]
    pub(super) method: Cow<'a, str>,
    #[serde(borrow, default = "no_params")]
    pub(super) params: &'a RawValue,
}

fn no_params<'a>() -> &'a RawValue {
    serde_json::from_str("{}").expect("an empty object is JSON")
}

pub(super) enum Incoming<'a> {
    Request(Request<'a>),
    /// The server sends this frame, and calls no method.
    Answered(String),
    /// The server closes the connection without sending anything.
    Ignored,
}

impl<'a> Incoming<'a> {
    /// The order of these checks is part of the protocol.
    pub(super) fn parse(line: &'a [u8], token: &str) -> Self {
        let line = match str::from_utf8(line) {
            Err(error) if error.error_len().is_some() => return Self::Ignored,
            // Reading stops at the limit, which may fall inside a character.
            _ if line.len() > MAX_LINE_BYTES => {
                let message = format!("a request is at most {MAX_LINE_BYTES} bytes");
                return Self::refused(UNKNOWN_ID, ApiError::new("request_too_large", message));
            }
            Err(_) => return Self::Ignored,
            Ok(line) => line.trim(),
        };
        if !line.starts_with('{') {
            return Self::legacy(line, token);
        }
        match serde_json::from_str::<Request>(line) {
            Err(error) => Self::malformed(line, token, &error),
            Ok(request) if request.token != token => Self::Ignored,
            Ok(request) if request.protocol != PROTOCOL || request.version != VERSION => {
                let message = format!("this runtime speaks {PROTOCOL} version {VERSION}");
                let error = ApiError::new("protocol_version_mismatch", message)
                    .with_details(json!({ "supported_versions": [VERSION] }));
                Self::refused(&request.id, error)
            }
            Ok(request) => Self::Request(request),
        }
    }

    fn legacy(line: &str, token: &str) -> Self {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["PING" | "ATTACH", given] if given == token => Self::Answered("OK\n".to_owned()),
            _ => Self::Ignored,
        }
    }

    fn malformed(line: &str, token: &str, error: &serde_json::Error) -> Self {
        match serde_json::from_str::<Value>(line) {
            Err(error) => Self::refused(UNKNOWN_ID, ApiError::new("invalid_request", error)),
            Ok(envelope) if envelope["token"] != token => Self::Ignored,
            Ok(envelope) => {
                let id = envelope["id"].as_str().unwrap_or(UNKNOWN_ID);
                Self::refused(id, ApiError::new("invalid_request", error))
            }
        }
    }

    fn refused(id: &str, error: ApiError) -> Self {
        Self::Answered(failure(id, &error))
    }
}

/// `result` is JSON text.
pub(super) fn success(id: &str, result: &str) -> String {
    [FRAME_START, r#","id":"#, &json!(id).to_string(), r#","ok":true,"result":"#, result, "}\n"]
        .concat()
}

pub(super) fn failure(id: &str, error: &ApiError) -> String {
    format!("{FRAME_START},\"id\":{},\"ok\":false,\"error\":{}}}\n", json!(id), json!(error))
}

/// `snapshot` is JSON text.
pub(super) fn event(revision: u64, snapshot: &str) -> String {
    format!(
        "{FRAME_START},\"event\":\"runtime.snapshot\",\"revision\":{revision},\"data\":{snapshot}}}\n"
    )
}
