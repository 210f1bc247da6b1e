//! A [`Shard`]: one machine's share of a matrix's grammars.

use std::fmt;
use std::str::FromStr;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

/// Written `I/N`, with `I` from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    index: usize,
    count: usize,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("`{0}` is not a shard; write I/N with I from 1 to N, such as 2/4")]
#[diagnostic(code(rhaiform::shard::name), help("the second of four shards is 2/4"))]
pub(crate) struct BadShard(String);

impl Shard {
    pub(crate) fn index(self) -> usize {
        self.index
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    /// Whether the item at `position` is in this shard. Items are assigned round-robin, which
    /// spreads out related grammars that are all slow.
    pub(crate) fn takes(self, position: usize) -> bool {
        position % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { index: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| BadShard(text.into()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Self, BadShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_i_of_n_is_a_shard() {
        assert_eq!("2/3".parse::<Shard>().unwrap().to_string(), "2/3");
        for text in ["0/2", "3/2", "1/0", "1", "a/b", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
