//! `new`: adds a case from a template.

use std::path::PathBuf;

use super::exit::{Result, cannot_run};
use super::options::default_settings;
use crate::data::{CommandError, Outcome};
use crate::report::draw_failure;
use crate::run::load_suite;
use crate::support::interrupt::Interrupt;
use crate::support::output::say;
use crate::support::{files, output, project, text};

const WITH_SHELL: &str = include_str!("../../templates/case.rhai");
const BARE: &str = include_str!("../../templates/bare_case.rhai");

#[derive(clap::Args)]
pub(super) struct NewArgs {
    /// The case's name: letters, digits, `_` and `-`
    name: String,
    /// The suite to add it to, which is made if it is not there [default: cases]
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
}

pub(super) fn execute(args: &NewArgs, interrupt: &Interrupt) -> Result {
    let name = args.name.strip_suffix(".rhai").unwrap_or(&args.name);
    if name.is_empty()
        || name.eq_ignore_ascii_case("suite")
        || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    {
        return Err(cannot_run(
            format!("`{name}` cannot name a case"),
            "use letters, digits, `_` and `-`, and not `suite`",
        ));
    }
    let suite = args.suite.clone().unwrap_or_else(|| project::path(project::CASES));
    if args.suite.is_none() && !suite.is_dir() {
        return Err(cannot_run(
            "there is no cases folder here",
            "start a project with `rhaiform init`",
        ));
    }
    std::fs::create_dir_all(&suite).map_err(crate::FileError::on("make", &suite))?;
    // Names that differ only in case are one file on Windows and macOS.
    let existing = files::list(&suite, "rhai")?
        .into_iter()
        .find(|path| files::stem(path).to_lowercase() == name.to_lowercase());
    let template = if suite.join("lib/shell.rhai").exists() { WITH_SHELL } else { BARE };
    let path = existing.unwrap_or_else(|| suite.join(format!("{name}.rhai")));
    if !files::write_new(&path, template)? {
        return Err(cannot_run(
            format!("{} already exists, and was left as it is", path.display()),
            "choose another name",
        ));
    }

    say(format!("Wrote {}.", path.display()));
    match load_suite(&suite, &default_settings(interrupt)?) {
        Err(CommandError(mistakes)) => {
            mistakes.iter().for_each(|mistake| say(draw_failure(mistake, output::has_colour())))
        }
        Ok(loaded) => {
            say(format!(
                "Try it as you edit:  rhaiform run {} --watch",
                text::quoted(&files::display(&path))
            ));
            if loaded.goldens.is_some() {
                say(format!(
                    "Then record it with: rhaiform run {} --update-golden",
                    text::quoted(&files::display(&path))
                ));
            }
        }
    }
    Ok(Outcome::Conforms)
}
