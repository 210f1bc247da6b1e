//! [`NamedPuppets`]: the puppet programs that an instance's panes find first on their `PATH`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use crate::Deadline;
use crate::puppet::{Puppet, PuppetError, PuppetFolder, PuppetProgram};
use crate::support::files;

/// They last through restarts of the app, which may start them again by itself.
#[derive(Default)]
pub(super) struct NamedPuppets(BTreeMap<String, PuppetProgram>);

impl NamedPuppets {
    pub(super) fn install(names: &BTreeSet<String>) -> Result<Self, PuppetError> {
        if names.is_empty() {
            return Ok(Self::default());
        }
        let folder = PuppetFolder::new()?;
        let programs = names.iter().map(|name| Ok((name.clone(), folder.install(name)?)));
        programs.collect::<Result<_, _>>().map(Self)
    }

    /// The folders that go first on the `PATH`.
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        self.0.values().map(|program| files::parent(program.path()).to_owned()).collect()
    }

    pub(super) fn next(
        &mut self,
        name: &str,
        timeout: Duration,
        deadline: &Deadline,
    ) -> Result<Puppet, PuppetError> {
        let program = self.0.get_mut(name).ok_or_else(|| PuppetError::Unknown(name.into()))?;
        program.next_puppet(timeout, deadline)?.ok_or_else(|| PuppetError::NotStarted {
            which: format!("the puppet `{name}`"),
            waited: timeout,
            help: "nothing ran that command, or the pane's PATH leads to another program of that name",
        })
    }

    /// Those that nobody asked for have ended with their launch, and must not pass for new ones.
    pub(super) fn forget_waiting(&mut self) {
        self.0.values_mut().for_each(PuppetProgram::forget_waiting);
    }
}
