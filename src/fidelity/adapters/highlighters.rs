//! [`Highlighters`]: the oracle and any subject, ready to be asked about one project's grammars.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::adapter::Adapter;
use super::pool::{AdapterKey, AdapterPool};
use super::process::AdapterProcess;
use super::protocol::{Answer, HighlightRequest};
use crate::Deadline;
use crate::fidelity::error::{FidelityError, NoAnswer};
use crate::fidelity::fixture::Highlighted;
use crate::fidelity::pins::{NpmPins, Packages};
use crate::fidelity::progress::OnProgress;
use crate::support::files;

const MAX_CAUSE_BYTES: usize = 2048;

/// It lasts for one piece of work, and may be shared between threads.
pub(crate) struct Highlighters<'a> {
    pool: &'a AdapterPool,
    pub(in crate::fidelity) packages: Packages,
    pub(in crate::fidelity) oracle: Adapter,
    /// How long an adapter may take over one request, its start included.
    pub(in crate::fidelity) request_limit: Duration,
    pub(in crate::fidelity) fixture_cache: PathBuf,
    pub(in crate::fidelity) deadline: Deadline,
}

impl<'a> Highlighters<'a> {
    /// `project` is the folder with `adapters/` in it. Its packages are installed if need be.
    pub(in crate::fidelity) fn new(
        pool: &'a AdapterPool,
        project: &Path,
        oracle: &Adapter,
        request_limit: Duration,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, FidelityError> {
        let pins = NpmPins::of_project(&project.join("adapters"))?;
        Ok(Self {
            pool,
            packages: Packages::install(&pins, on_progress, deadline)?,
            oracle: oracle.clone(),
            request_limit,
            fixture_cache: files::cache_dir().join("fixtures"),
            deadline: deadline.clone(),
        })
    }

    /// Highlights one source.
    pub(crate) fn highlight(
        &self,
        adapter: &Adapter,
        grammar: &str,
        theme: &str,
        source: &str,
    ) -> Result<Highlighted, FidelityError> {
        self.packages.grammars().select(&[grammar.into()])?;
        let themes = &self.packages.themes().select(&[theme.into()])?;
        let source = &source.replace("\r\n", "\n");
        let request = HighlightRequest { sample: "the source", grammar, themes, source };
        let mut answer = self.ask_subject(adapter, request)??;
        Ok(answer.themes.pop_first().expect("an answer has the themes asked for").1)
    }

    pub(in crate::fidelity) fn ask_oracle(
        &self,
        request: HighlightRequest<'_>,
    ) -> Result<Result<Answer, NoAnswer>, FidelityError> {
        self.ask("oracle", &self.oracle, request)
    }

    pub(in crate::fidelity) fn ask_subject(
        &self,
        subject: &Adapter,
        request: HighlightRequest<'_>,
    ) -> Result<Result<Answer, NoAnswer>, FidelityError> {
        self.ask("subject", subject, request)
    }

    /// The inner error concerns this request alone; after the outer one there is no going on.
    fn ask(
        &self,
        role: &str,
        adapter: &Adapter,
        request: HighlightRequest<'_>,
    ) -> Result<Result<Answer, NoAnswer>, FidelityError> {
        let key = AdapterKey::new(adapter, &self.packages.key);
        let mut process = match self.pool.take(&key, request.grammar) {
            Some(process) => process,
            None => AdapterProcess::start(adapter, &self.packages)?,
        };
        Ok(match process.ask(request, self.request_limit, &self.deadline)? {
            Ok(answer) => {
                self.pool.put_back(key, request.grammar, process);
                Ok(answer)
            }
            Err(cause) => Err(NoAnswer {
                who: format!("the {role} `{adapter}`"),
                sample: request.sample.into(),
                grammar: request.grammar.into(),
                themes: request.themes.into(),
                cause: cause[..cause.floor_char_boundary(MAX_CAUSE_BYTES)].into(),
                stderr: process.stop(),
            }),
        })
    }
}
