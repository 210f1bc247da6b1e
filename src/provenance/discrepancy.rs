//! A [`Discrepancy`]: one way in which a project is not what its lock says.

use std::path::PathBuf;

use miette::Diagnostic;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error, Diagnostic)]
#[diagnostic(
    code(rhaiform::lock::differs),
    help("if that is intended, run `rhaiform generate`, then `rhaiform lock`")
)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Discrepancy {
    #[error("{section}: {name} has changed ({})", path.display())]
    Changed { section: &'static str, name: String, path: PathBuf },
    #[error(
        "{section}: {name} differs only in its line ends ({}); mark it `-text` in .gitattributes \
         and check it out again", path.display()
    )]
    LineEnds { section: &'static str, name: String, path: PathBuf },
    #[error("{section}: {name} is in the lock, but missing")]
    Missing { section: &'static str, name: String },
    #[error("{section}: {name} is unexpected: the lock does not have it")]
    Unexpected { section: &'static str, name: String },
    #[error("submodules: {name} has moved from {locked} to {found}")]
    MovedSubmodule { name: String, locked: String, found: String },
    #[error("submodules: {name} has the URL {found} in .gitmodules, but the lock has {locked}")]
    SubmoduleUrl { name: String, locked: String, found: String },
    #[error("artifacts: {name} is locked at {locked}, but described at {found}")]
    MovedArtifact { name: String, locked: String, found: String },
    #[error("packages: {name} is {found}, but the lock has {locked}")]
    Package { name: String, locked: String, found: String },
    #[error("module: the lock is for `{locked}`, not `{found}`")]
    Module { locked: String, found: String },
    #[error("bundles: {} is not byte-identical to {}", core.display(), full.display())]
    BundleDiffers { core: PathBuf, full: PathBuf },
    #[error("bundles: {} is not in the full bundle", core.display())]
    BundleLacks { core: PathBuf },
    #[error("index: {} lists {name}, which has no file", index.display())]
    OnlyInIndex { index: PathBuf, name: String },
    #[error("index: {} does not list {name}", index.display())]
    NotInIndex { index: PathBuf, name: String },
    #[error("index: {} has version {found}, and not 1", index.display())]
    IndexVersion { index: PathBuf, found: String },
    #[error("notices: {} does not name {name}", file.display())]
    NotInNotices { file: PathBuf, name: String },
    #[error("{section}: the lock has this section, but nothing describes it, so it is unchecked")]
    Uncovered { section: String },
    #[error("there is nothing at {place}, which is described as pinned")]
    NothingThere { place: String },
}
