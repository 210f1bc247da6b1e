//! [`Highlighters`]: the oracle and any subject, ready to be asked about one project's grammars.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::adapter::Adapter;
use super::folders::AdapterFolders;
use super::pool::HighlighterPool;
use super::protocol::HighlightRequest;
use crate::Deadline;
use crate::fidelity::error::FidelityError;
use crate::fidelity::fixture::Highlighted;
use crate::fidelity::inputs::{InputKind, ProjectInputs};
use crate::search::{AdapterKey, CacheSection, Connection, OnProgress, Side};

/// It lasts for one piece of work, and may be shared between threads.
pub(crate) struct Highlighters<'a> {
    pool: &'a HighlighterPool,
    pub(in crate::fidelity) inputs: Arc<ProjectInputs>,
    pub(in crate::fidelity) oracle: Adapter,
    /// The timeout for one request, including the time that the adapter takes to start.
    pub(in crate::fidelity) request_limit: Duration,
    pub(in crate::fidelity) fixture_cache: PathBuf,
    pub(in crate::fidelity) deadline: Deadline,
}

impl<'a> Highlighters<'a> {
    /// `project` is the folder with `matrices/` in it.
    pub(in crate::fidelity) fn new(
        pool: &'a HighlighterPool,
        project: &Path,
        oracle: &Adapter,
        request_limit: Duration,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, FidelityError> {
        let inputs = pool.inputs(project, deadline, on_progress)?;
        let fixture_cache = inputs.npm.cache.section(CacheSection::Fixtures);
        let (oracle, deadline) = (oracle.clone(), deadline.clone());
        Ok(Self { pool, inputs, oracle, request_limit, fixture_cache, deadline })
    }

    pub(crate) fn has_themes(&self, names: &[String]) -> bool {
        self.inputs.themes.select(names).is_ok()
    }

    /// The names of the grammars or themes in one folder, of which there must be some.
    pub(crate) fn names_in(
        &self,
        kind: InputKind,
        folder: &Path,
    ) -> Result<Vec<String>, FidelityError> {
        self.inputs.names_in(kind, folder)
    }

    /// Highlights one source.
    pub(crate) fn highlight(
        &self,
        side: Side,
        adapter: &Adapter,
        grammar: &str,
        theme: &str,
        source: &str,
    ) -> Result<Highlighted, FidelityError> {
        self.inputs.grammars.select(&[grammar.into()])?;
        let themes = &self.inputs.themes.select(&[theme.into()])?;
        let source = &source.replace("\r\n", "\n");
        let request = HighlightRequest { sample: "the source", grammar, themes, source };
        let mut answer = request.send(&mut self.connect(side, adapter))??;
        Ok(answer.themes.pop_first().expect("an answer has the themes asked for").1)
    }

    /// Fails on a name that is no grammar or theme of the project.
    pub(crate) fn check_names(
        &self,
        grammars: &[String],
        themes: &[String],
    ) -> Result<(), FidelityError> {
        let lists = [(&self.inputs.grammars, grammars), (&self.inputs.themes, themes)];
        lists
            .iter()
            .filter(|(_, names)| !names.is_empty())
            .try_for_each(|(catalogue, names)| catalogue.select(names).map(drop))
    }

    /// The command that starts the oracle, for callers that talk to it directly.
    pub(crate) fn oracle_command(&self) -> Result<Command, FidelityError> {
        Ok(self.oracle.command(Side::Oracle, &self.inputs, &self.folders(), &self.deadline)?)
    }

    /// Installs the packages that `adapter` needs now, while progress can be shown.
    pub(crate) fn prepare(
        &self,
        adapter: &Adapter,
        on_progress: OnProgress<'_>,
    ) -> Result<(), FidelityError> {
        if adapter.script().is_some() {
            self.inputs.npm.node_modules(&self.deadline, on_progress)?;
        }
        Ok(())
    }

    pub(in crate::fidelity) fn connect(&self, side: Side, adapter: &Adapter) -> Connection<'_> {
        self.connect_to(side, adapter, self.folders())
    }

    fn folders(&self) -> AdapterFolders {
        let ProjectInputs { grammars, themes, .. } = &*self.inputs;
        AdapterFolders { grammars: grammars.folder.clone(), themes: themes.folder.clone() }
    }

    /// Like [`Self::connect`], with other grammars and themes than the project's.
    pub(in crate::fidelity) fn connect_to(
        &self,
        side: Side,
        adapter: &Adapter,
        folders: AdapterFolders,
    ) -> Connection<'_> {
        let identity = format!("{adapter:?} {} {folders:?}", self.inputs.key);
        let key = AdapterKey::new(side, adapter.to_string(), identity, &adapter.files());
        let (adapter, Self { inputs, deadline, .. }) = (adapter.clone(), self);
        let command = move || adapter.command(side, inputs, &folders, deadline);
        Connection::new(&self.pool.adapters, key, self.request_limit, deadline, command)
    }
}
