//! `minimize`: shrinks a source on which the subject and the oracle disagree.

use std::path::PathBuf;

use super::exit::{Result, cannot_run};
use super::matrices::{CommandTools, DEFAULT_THEMES, ProjectMatrices};
use super::options::{OracleArgs, SubjectArgs, default_settings};
use crate::data::Outcome;
use crate::fidelity::{Adapter, Minimized, minimize};
use crate::support::interrupt::Interrupt;
use crate::support::{output, text};

#[derive(clap::Args)]
pub(super) struct MinimizeArgs {
    /// The source to shrink
    file: PathBuf,
    /// Its grammar
    #[arg(long, value_name = "NAME")]
    grammar: String,
    /// The themes to try; the first on which they disagree is used
    #[arg(long, value_name = "NAME", default_values = DEFAULT_THEMES)]
    theme: Vec<String>,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    oracle: OracleArgs,
}

pub(super) fn execute(args: &MinimizeArgs, interrupt: &Interrupt) -> Result {
    let mut settings = default_settings(interrupt)?;
    args.oracle.apply(&mut settings);
    let MinimizeArgs { file, grammar, theme, subject, .. } = args;
    let project = ProjectMatrices::find(&settings)?;
    let subject = Adapter::subject(&project.folder, subject.subject.as_ref())?;
    let shrunk = CommandTools::new(&settings).with_highlighters(
        "minimize",
        &project.folder,
        |highlighters, on_progress| {
            // A project with themes of its own may lack the usual ones.
            let lacks_them = *theme == DEFAULT_THEMES && !highlighters.has_themes(theme);
            let themes = project.themes_or(if lacks_them { &[] } else { theme });
            minimize(file, grammar, &themes, &subject, highlighters, on_progress)
        },
    )?;
    let Some(Minimized { source, theme, diff, cause, original_bytes, trials }) = shrunk else {
        let oracle = &settings.matrices.oracle;
        return Err(cannot_run(
            format!("nothing to shrink: {subject} and {oracle} agree on {}", file.display()),
            "check --grammar, --theme and --subject",
        ));
    };
    let diff = text::visible(&cause.map_or(diff.to_string(), |cause| format!("{diff}\n{cause}")));
    output::warn(format!(
        "From {original_bytes} bytes to {} in {trials} trials. Under {theme}:\n{diff}\n",
        source.len()
    ));
    output::emit(source);
    Ok(Outcome::Conforms)
}
