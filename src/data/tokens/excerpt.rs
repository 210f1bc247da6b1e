//! An [`Excerpt`]: the lines around a triple's differences, to be drawn in their real colours.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    /// The theme's editor background.
    pub(crate) background: String,
    /// The first lines that differ, with one more on each side. Their numbers may skip.
    pub(crate) lines: Vec<ExcerptLine>,
    /// How many lines that differ are left out.
    pub(crate) omitted: usize,
    /// The pattern of each rule under which a token differs, whether that token is shown or not.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) patterns: BTreeMap<String, String>,
    /// Whether so many tokens differ that the rules of the last ones were not looked up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) may_lack_rules: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExcerptLine {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) differs: bool,
    pub(crate) want: Vec<Piece>,
    pub(crate) got: Vec<Piece>,
    /// For each piece of `want` that differs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) want_details: Vec<PieceDetails>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) got_details: Vec<PieceDetails>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PieceDetails {
    /// Which piece, from 0.
    pub(crate) piece: usize,
    /// Its token's bytes in the line.
    #[serde(default)]
    pub(crate) span: (usize, usize),
    /// Outermost first. `…` stands for those that are cut.
    pub(crate) scopes: Vec<String>,
    /// The grammar rule that produced an expected token, or the theme rule that gave it its style.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<String>,
    /// Which token of its line it is.
    #[serde(skip)]
    pub(crate) token: usize,
}

/// Text, colour, font style, and whether the other side has no such token. An array in JSON.
///
/// The colour is whatever the adapter sent, so it is not safe to put in CSS unchecked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Piece(pub(crate) String, pub(crate) String, pub(crate) u8, pub(crate) bool);
