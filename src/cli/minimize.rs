//! `minimize`: shrinks a source on which the subject and the oracle disagree.

use std::path::{Path, PathBuf};

use super::exit::{Error, Exit, Result};
use super::matrices::with_highlighters;
use super::options::{OracleArgs, default_settings};
use crate::fidelity::{Adapter, Minimized, minimize};
use crate::support::interrupt::Interrupt;
use crate::support::{output, text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The source to shrink
    file: PathBuf,
    /// Its grammar
    #[arg(long, value_name = "NAME")]
    grammar: String,
    /// The themes to try; the first on which they disagree is used
    #[arg(long, value_name = "NAME", default_values = ["github-dark", "github-light"])]
    theme: Vec<String>,
    /// The highlighter under test: builtin, vscode-textmate, shiki or a command line
    #[arg(long, value_name = "ADAPTER", default_value = "builtin")]
    subject: Adapter,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &Args, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    let Args { file, grammar, theme, subject, .. } = args;
    let shrunk = with_highlighters("minimize", Path::new("."), &settings, |highlighters, _| {
        minimize(file, grammar, theme, subject, highlighters)
    })?;
    let Some(Minimized { source, theme, diff, original_bytes, trials }) = shrunk else {
        let oracle = &settings.matrices.oracle;
        return Err(Error::cannot_run(format!(
            "nothing to shrink: {subject} and {oracle} agree on {}",
            file.display()
        )));
    };
    let diff = text::visible(diff.to_string().trim_end());
    output::warn(format!(
        "From {original_bytes} bytes to {} in {trials} trials. Under {theme}:\n{diff}\n",
        source.len()
    ));
    output::emit(source);
    Ok(Exit::Conforms)
}
