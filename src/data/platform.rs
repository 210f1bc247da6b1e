//! The [`Platform`] that a report is from.

use std::env::consts;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) const FAMILIES: [&str; 3] = ["linux", "macos", "windows"];

/// Such as `linux-x86_64`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Platform(String);

impl Platform {
    pub(crate) fn current() -> Self {
        Self(format!("{}-{}", consts::OS, consts::ARCH.replace("aarch64", "arm64")))
    }

    /// The part before the first `-`, in lower case.
    pub(crate) fn family(&self) -> String {
        self.0.split('-').next().unwrap_or_default().to_lowercase()
    }
}

impl FromStr for Platform {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let platform = Self(name.to_owned());
        // The family names a file in the golden folder.
        let family = platform.family();
        let is_word = !family.is_empty() && family.chars().all(|c| c.is_alphanumeric() || c == '_');
        match is_word && !["common", "whitelist", "builtin"].contains(&family.as_str()) {
            true => Ok(platform),
            false => Err("it must start with a family such as linux, macos or windows"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
