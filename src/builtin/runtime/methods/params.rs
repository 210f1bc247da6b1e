//! Parses and validates the params of a request.

use std::time::Duration;

use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;

use crate::builtin::runtime::error::{ApiError, Result};

pub(super) const MAX_TEXT_BYTES: usize = 32_768;

pub(super) fn parse<'a, T: Deserialize<'a>>(params: &'a RawValue) -> Result<T> {
    // Serde would also fill a struct from an array.
    if !params.get().starts_with('{') {
        return Err(ApiError::invalid_params("`params` must be an object"));
    }
    serde_json::from_str(params.get()).map_err(ApiError::invalid_params)
}

/// The params of a method that takes a pane and nothing else.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Target {
    pub(super) window_id: Option<u64>,
    pub(super) pane_id: u64,
}

/// An integer from 1 to `MAX`. A `#[serde(default)]` field that is left out gets `DEFAULT`.
#[derive(Clone, Copy)]
pub(super) struct Within<const MAX: usize, const DEFAULT: usize>(pub(super) usize);

impl<const MAX: usize, const DEFAULT: usize> Default for Within<MAX, DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

impl<'de, const MAX: usize, const DEFAULT: usize> Deserialize<'de> for Within<MAX, DEFAULT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match usize::deserialize(deserializer)? {
            number if (1..=MAX).contains(&number) => Ok(Self(number)),
            number => Err(de::Error::custom(format!("{number} is not from 1 to {MAX}"))),
        }
    }
}

pub(super) type ReadLines = Within<2000, 120>;
pub(super) type TimeoutMs = Within<86_400_000, 30_000>;

impl TimeoutMs {
    pub(super) fn duration(self) -> Duration {
        Duration::from_millis(self.0 as u64)
    }
}

/// For `#[serde(default = "yes")]`.
pub(super) fn yes() -> bool {
    true
}

pub(super) fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(ApiError::invalid_params(otherwise)) }
}

/// Refuses a `field` that is over `max_bytes`, or has a control character that is not `allowed`.
pub(super) fn check_text(field: &str, text: &str, max_bytes: usize, allowed: &str) -> Result<()> {
    if text.len() > max_bytes {
        return Err(ApiError::invalid_params(format!("`{field}` is over {max_bytes} bytes")));
    }
    match text.chars().find(|&found| found.is_control() && !allowed.contains(found)) {
        Some(found) => {
            Err(ApiError::invalid_params(format!("`{field}` may not contain {found:?}")))
        }
        None => Ok(()),
    }
}
