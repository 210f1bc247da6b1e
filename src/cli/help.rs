//! Lists the commands in `rhaiform --help` under the people who use them.

use std::fmt::Write;

const GROUPS: &[(&str, &[&str])] = &[
    ("For everyone", &["init", "run", "list", "check"]),
    ("For people who test a terminal", &["new", "repl", "prove", "explore"]),
    (
        "For people who test a highlighter",
        &["hunt", "minimize", "coverage", "generate", "diff", "lock", "verify"],
    ),
    ("For CI jobs", &["compare", "merge", "prune"]),
    ("For editors, shells and other programs", &["docs", "completions", "builtin"]),
];

/// clap has one heading for all commands, so this writes the list into its template.
pub(super) fn with_grouped_commands(program: clap::Command) -> clap::Command {
    let (heading, literal) =
        (program.get_styles().get_header(), program.get_styles().get_literal());
    let width = program.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or_default();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (users, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{users}:{heading:#}");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) =
                (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}
