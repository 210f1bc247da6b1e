//! How each of the engine's typed errors is thrown in a script, and with which next step.

use super::refusals;
use super::thrown::{Thrown, halt};
use crate::fidelity::FidelityError;
use crate::model::Problem;
use crate::nebula::{DriverError, LaunchError, NotAnId};
use crate::process::ProcessError;
use crate::provenance::{HashError, ProvenanceError};
use crate::{FileError, Stopped};

impl From<Stopped> for Thrown {
    fn from(_: Stopped) -> Self {
        halt()
    }
}

impl From<FileError> for Thrown {
    fn from(error: FileError) -> Self {
        Problem::new(error)
            .help("a relative path starts from the folder of the script that names it")
            .into()
    }
}

impl From<ProcessError> for Thrown {
    fn from(error: ProcessError) -> Self {
        let help = match error {
            ProcessError::Stopped(stopped) => return stopped.into(),
            ProcessError::Start { .. } => {
                "the first item must be a program on PATH, or a path; no shell is involved"
            }
            ProcessError::Failed { .. } => "send long output to a file instead",
        };
        Problem::new(error).lasting().help(help).into()
    }
}

impl From<DriverError> for Thrown {
    fn from(error: DriverError) -> Self {
        match error {
            DriverError::Stopped(_) | DriverError::Launch(LaunchError::Stopped(_)) => halt(),
            other => refusals::of_driver(other).into(),
        }
    }
}

impl From<NotAnId> for Thrown {
    fn from(error: NotAnId) -> Self {
        DriverError::from(error).into()
    }
}

impl From<HashError> for Thrown {
    fn from(error: HashError) -> Self {
        match error {
            HashError::Stopped(stopped) => stopped.into(),
            HashError::File(file) => file.into(),
            other => Problem::mistake(other).into(),
        }
    }
}

impl From<FidelityError> for Thrown {
    fn from(error: FidelityError) -> Self {
        let help = match error {
            FidelityError::Stopped(stopped) => return stopped.into(),
            FidelityError::Provenance(error) => return error.into(),
            FidelityError::NoNode { .. } | FidelityError::Install { .. } => {
                "only matrices need Node; `rhaiform run cases` does without"
            }
            FidelityError::CannotStart { .. } => {
                "--subject and --oracle take builtin, vscode-textmate, shiki or a command line"
            }
            FidelityError::MissingSample { .. } => {
                "add a sample, or take the grammar out of the matrix"
            }
            FidelityError::OracleFailed { .. } => {
                "the oracle failed, so this says nothing about the subject"
            }
            _ => "nothing was compared; put that right and run it again",
        };
        let problem = if error.prevents_checking() {
            Problem::cannot_check(error)
        } else {
            Problem::new(error)
        };
        problem.lasting().help(help).into()
    }
}

impl From<ProvenanceError> for Thrown {
    fn from(error: ProvenanceError) -> Self {
        match error {
            ProvenanceError::Stopped(stopped) => stopped.into(),
            other => Problem::new(other)
                .lasting()
                .help(
                    "restore the lock from version control, or write it anew with `rhaiform lock`",
                )
                .into(),
        }
    }
}
