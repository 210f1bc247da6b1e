//! An [`Endpoint`] is the port and token that a running Nebula publishes in `runtime.port`.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fmt};

use miette::Diagnostic;

use crate::FileError;
use crate::support::blame::{Blame, Blamed};
use crate::support::{files, secrets};

const PORT_FILE: &str = "runtime.port";
pub(super) const ENDPOINT_VARIABLE: &str = "PEBREL_RUNTIME_ENDPOINT";
pub(super) const CONFIG_DIR_VARIABLES: [&str; 2] = ["PEBREL_CONFIG_DIR", "NEBULA_CONFIG_DIR"];

/// No usable endpoint was found.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[diagnostic(
    code(rhaiform::runtime::not_found),
    help("a running Nebula keeps runtime.port in its config folder")
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is described by its message")]
pub enum DiscoveryError {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    // The text is left out of the message, since it may hold a token.
    #[error("{place} is not a port from 1 to 65535 followed by a token of 32 hex digits")]
    Malformed { place: String },
    #[error("no running Nebula was found: there is no {PORT_FILE} in {searched}")]
    NotRunning { searched: String },
}

impl Blamed for DiscoveryError {
    fn blame(&self) -> Blame {
        match self {
            Self::Unreadable(error) => error.blame(),
            Self::Malformed { .. } | Self::NotRunning { .. } => Blame::Script,
        }
    }

    /// An instance that is still starting may not have written `runtime.port` yet.
    fn can_retry(&self) -> bool {
        true
    }
}

/// Registers for redaction the token of the terminal that rhaiform itself is running in.
pub(crate) fn hide_inherited_token() {
    let _ = env::var(ENDPOINT_VARIABLE).map(|record| record.parse::<Endpoint>());
}

/// The loopback port and token of one running instance.
#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint {
    pub(crate) port: u16,
    pub(super) token: String,
}

impl Endpoint {
    /// Reads `runtime.port` in an instance's config folder.
    pub fn read(config_dir: &Path) -> Result<Self, DiscoveryError> {
        let path = config_dir.join(PORT_FILE);
        Self::parse(&files::read_text(&path)?, path.display())
    }

    fn parse(record: &str, place: impl fmt::Display) -> Result<Self, DiscoveryError> {
        let mut fields = record.split_whitespace();
        let port = fields.next().and_then(|port| port.parse().ok()).filter(|&port| port != 0);
        let token = fields
            .next()
            .filter(|token| token.len() == 32 && token.bytes().all(|b| b.is_ascii_hexdigit()));
        let (port, token) = port
            .zip(token)
            .ok_or_else(|| DiscoveryError::Malformed { place: place.to_string() })?;
        secrets::register(token);
        Ok(Self { port, token: token.to_owned() })
    }
}

impl FromStr for Endpoint {
    type Err = DiscoveryError;

    /// Parses `<port> <token>`, ignoring any further fields.
    fn from_str(record: &str) -> Result<Self, Self::Err> {
        Self::parse(record, "the endpoint")
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint").field("port", &self.port).finish_non_exhaustive()
    }
}

/// An instance that somebody else started.
#[derive(Debug, Clone)]
pub(crate) struct ExternalInstance {
    pub(crate) endpoint: Endpoint,
    pub(crate) config_dir: Option<PathBuf>,
}

impl ExternalInstance {
    pub(crate) fn in_folder(config_dir: &Path) -> Result<Self, DiscoveryError> {
        Ok(Self { endpoint: Endpoint::read(config_dir)?, config_dir: Some(config_dir.to_owned()) })
    }

    /// Looks where Nebula's own client does: the endpoint variable, then the config folders.
    pub(crate) fn discover() -> Result<Self, DiscoveryError> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        if let Some(record) = variable(ENDPOINT_VARIABLE).filter(|record| record != "resident") {
            let endpoint = Endpoint::parse(&record.to_string_lossy(), ENDPOINT_VARIABLE)?;
            return Ok(Self { endpoint, config_dir: None });
        }
        let folders = match CONFIG_DIR_VARIABLES.into_iter().find_map(variable) {
            Some(folder) => vec![PathBuf::from(folder)],
            None => default_config_dirs(),
        };
        match folders.iter().find(|folder| folder.join(PORT_FILE).exists()) {
            Some(folder) => Self::in_folder(folder),
            None => {
                let searched: Vec<_> =
                    folders.iter().map(|folder| folder.display().to_string()).collect();
                Err(DiscoveryError::NotRunning { searched: searched.join(" or ") })
            }
        }
    }
}

fn default_config_dirs() -> Vec<PathBuf> {
    let names = if cfg!(target_os = "linux") { ["pebrel", "nebula"] } else { ["Pebrel", "Nebula"] };
    let base = dirs::config_dir().unwrap_or_else(env::temp_dir);
    names.iter().map(|name| base.join(name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "0123456789abcdef0123456789abcdef";

    #[test]
    fn fields_after_the_token_are_ignored() {
        for record in [format!("4100 {TOKEN}"), format!(" 4100\t{TOKEN} 1 more\r\n")] {
            let endpoint: Endpoint = record.parse().unwrap();
            assert_eq!((endpoint.port, endpoint.token.as_str()), (4100, TOKEN));
        }
    }

    #[test]
    fn a_malformed_record_is_refused_without_showing_its_token() {
        for record in
            ["", "4100", "4100 abc", &format!("0 {TOKEN}"), &format!("70000 {TOKEN}"), TOKEN]
        {
            let error = record.parse::<Endpoint>().unwrap_err();
            assert!(!format!("{error} {error:?}").contains(TOKEN));
        }
    }
}
