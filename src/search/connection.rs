//! A [`Connection`] has one adapter process to itself, and replaces it after any breakdown.

use std::process::Command;
use std::time::Duration;

use super::error::{NoAnswer, SearchError};
use super::pool::{AdapterKey, AdapterPool};
use super::process::AdapterProcess;
use super::request::AdapterRequest;
use crate::Deadline;
use crate::support::text;

const MAX_BEHAVIOUR_CHARS: usize = 2000;

/// Its process comes from the pool with the first request, and goes back when this is dropped.
pub(crate) struct Connection<'a> {
    pool: &'a AdapterPool,
    deadline: &'a Deadline,
    key: AdapterKey,
    command: Box<dyn Fn() -> Result<Command, SearchError> + Send + 'a>,
    /// The process, with the topic of its last request.
    process: Option<(AdapterProcess, String)>,
    /// How long the adapter may take over one request, including its start.
    pub(crate) limit: Duration,
}

impl<'a> Connection<'a> {
    /// `command` is called whenever a new process is needed.
    pub(crate) fn new(
        pool: &'a AdapterPool,
        key: AdapterKey,
        limit: Duration,
        deadline: &'a Deadline,
        command: impl Fn() -> Result<Command, SearchError> + Send + 'a,
    ) -> Self {
        Self { pool, deadline, key, command: Box::new(command), process: None, limit }
    }

    /// The inner error concerns this request alone. After the outer one, no more can be sent.
    pub(crate) fn ask<R: AdapterRequest>(
        &mut self,
        request: &R,
    ) -> Result<Result<R::Answer, NoAnswer>, SearchError> {
        let side = self.key.side;
        let own = self.process.take().map(|(process, _)| process);
        let mut process = match own.or_else(|| self.pool.take(&self.key, request.topic())) {
            Some(process) => process,
            None => AdapterProcess::start(side, &self.key.name, (self.command)()?)?,
        };
        let earlier = process.take_stderr();
        self.pool.log(side, &earlier);
        let (breakdown, behaviour) = match process.ask(request, self.limit, self.deadline) {
            Ok(Ok(answer)) => {
                self.process = Some((process, request.topic().into()));
                return Ok(Ok(answer));
            }
            Ok(Err(bad_answer)) => bad_answer,
            Err(stopped) => {
                self.pool.log(side, &process.stop());
                return Err(stopped.into());
            }
        };
        let stderr = process.stop();
        self.pool.log(side, &stderr);
        let stderr = if stderr.is_empty() { earlier } else { stderr };
        Ok(Err(NoAnswer {
            side,
            adapter: self.key.name.clone(),
            request: request.describe(),
            breakdown,
            behaviour: text::clip(&behaviour, MAX_BEHAVIOUR_CHARS),
            stderr: text::both_ends(&String::from_utf8_lossy(&stderr)),
        }))
    }
    /// Stops its process, which would otherwise be kept for later requests.
    pub(crate) fn stop(&mut self) {
        if let Some((process, _)) = self.process.take() {
            self.pool.log(self.key.side, &process.stop());
        }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        if let Some((process, topic)) = self.process.take() {
            self.pool.put_back(self.key.clone(), topic, process);
        }
    }
}
