//! The [`Settings`] that the command line makes for scripts.

use std::time::Duration;

use crate::fidelity::MatrixSettings;
use crate::golden::UsedSnapshotFiles;
use crate::nebula::{ExternalInstance, Launch};
use crate::support::interrupt::Interrupt;

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) target: Target,
    /// Replaces the default time limits of cases and matrices.
    pub(crate) timeout: Option<Duration>,
    pub(crate) matrices: MatrixSettings,
    /// Warnings are failures.
    pub(crate) is_strict: bool,
    pub(crate) update_snapshots: bool,
    pub(crate) used_snapshots: UsedSnapshotFiles,
    /// The seed of all the scripts' random choices.
    pub(crate) seed: u64,
    pub(crate) interrupt: Interrupt,
}

/// What `app()` stands for.
#[derive(Clone)]
pub(crate) enum Target {
    Launch(Launch),
    Attach(ExternalInstance),
}

impl Target {
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Launch(launch) => launch.executable.label.clone(),
            Self::Attach(live) => format!("the live instance on port {}", live.endpoint.port),
        }
    }

    pub(crate) fn launch(&self) -> Option<&Launch> {
        if let Self::Launch(launch) = self { Some(launch) } else { None }
    }

    /// The key of its list of known bugs.
    pub(crate) fn kind_name(&self) -> &'static str {
        if self.is_builtin() { "builtin" } else { "app" }
    }

    pub(crate) fn is_builtin(&self) -> bool {
        self.launch().is_some_and(|launch| launch.executable.is_builtin)
    }

    /// The shell that a launched app is asked for: by its settings, or else by `$SHELL`.
    pub(crate) fn asked_shell(&self) -> Option<String> {
        let launch = self.launch()?;
        // Nebula on Windows does not look at the variable, which Git Bash sets.
        let obeys_variable = cfg!(unix) || launch.executable.is_builtin;
        let variable =
            std::env::var("SHELL").ok().filter(|shell| obeys_variable && !shell.is_empty());
        launch.settings.get("shell").cloned().or(variable)
    }
}
