//! Lists the commands in `rhaiform --help` under the people who use them.

use std::fmt::Write;

const GROUPS: &[(&str, &[&str])] = &[
    ("For everyone", &["init", "run", "list", "check"]),
    ("For people who test a terminal", &["new", "repl", "prove", "explore", "hunt screens"]),
    (
        "For people who test a highlighter",
        &[
            "hunt sources",
            "hunt grammars",
            "minimize",
            "coverage",
            "generate",
            "diff",
            "lock",
            "verify",
        ],
    ),
    ("For CI jobs", &["compare", "merge", "prune"]),
    ("For editors, shells and other programs", &["docs", "completions", "builtin"]),
];

/// clap has one heading for all commands, so this writes the list into its template.
pub(super) fn with_grouped_commands(program: clap::Command) -> clap::Command {
    let (heading, literal) =
        (program.get_styles().get_header(), program.get_styles().get_literal());
    let all_names = GROUPS.iter().flat_map(|(_, names)| *names);
    let width = all_names.map(|name| name.len()).max().unwrap_or_default();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (users, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{users}:{heading:#}");
        for name in *names {
            let command = name.split(' ').try_fold(&program, |it, word| it.find_subcommand(word));
            // A command may be missing from a build without its Cargo feature.
            if let Some(about) = command.and_then(clap::Command::get_about) {
                let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
            }
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}
