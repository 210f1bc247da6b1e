//! `init`: writes a project that passes as it stands. It needs neither Node nor a network.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::exit::{Exit, Result};
use crate::fidelity::NpmPins;
use crate::support::output::{NOTABLE, say};
use crate::support::{files, text};
use crate::{run, script};

macro_rules! shipped {
    ($path:literal) => {
        shipped!($path, $path)
    };
    ($path:literal, $source:literal) => {
        ($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $source)))
    };
}

const FILES: &[(&str, &str)] = &[
    shipped!(".gitattributes", "templates/gitattributes"),
    shipped!(".gitignore", "templates/gitignore"),
    shipped!("FIDELITY.md", "templates/FIDELITY.md"),
    shipped!("matrices/core.rhai", "templates/matrix.rhai"),
    shipped!("matrices/lib/provenance.rhai"),
    shipped!("testdata/samples/go.sample"),
    shipped!("testdata/samples/json.sample"),
    shipped!("testdata/samples/toml.sample"),
    shipped!("testdata/golden/go__go.json"),
    shipped!("testdata/golden/json__json.json"),
    shipped!("testdata/golden/toml__toml.json"),
];
const OWN_LOCK: (&str, &str) = shipped!("provenance.lock.json");

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to write it; files that are already there are kept
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub(super) fn execute(args: &Args) -> Result {
    let NpmPins { manifest, lock } = NpmPins::compiled_in();
    let made = [
        ("adapters/package.json", manifest),
        ("adapters/package-lock.json", lock),
        (OWN_LOCK.0, starter_lock()?),
        ("rhaiform.d.rhai", script::definitions()),
    ];
    let texts = FILES.iter().copied().chain(made.iter().map(|(path, text)| (*path, text.as_str())));
    let mut written = 0;
    for (path, contents) in
        texts.map(|(path, text)| (PathBuf::from(path), text.as_bytes())).chain(run::shipped_files())
    {
        let target = args.dir.join(&path);
        match files::write_new(&target, contents)? {
            true => written += 1,
            false => mention_kept(&target, contents),
        }
    }
    say(format!("Wrote {} in {}.", text::count(written, "file"), args.dir.display()));
    let enter = if args.dir == Path::new(".") {
        String::new()
    } else {
        format!("cd {} && ", text::quoted(&args.dir.to_string_lossy()))
    };
    say(format!(
        "Run everything:  {enter}rhaiform run     (the matrix needs Node; `rhaiform run cases` does not)"
    ));
    say("Add a case:      rhaiform new NAME");
    Ok(Exit::Conforms)
}

fn mention_kept(path: &Path, ours: &[u8]) {
    let (ours, theirs) =
        (String::from_utf8_lossy(ours), files::read_text(path).unwrap_or_default());
    let lacking: Vec<_> =
        ours.lines().filter(|line| !theirs.lines().any(|known| known == *line)).collect();
    if files::stem(path).starts_with(".git") && !lacking.is_empty() {
        say(format!(
            "{NOTABLE}Kept your {}{NOTABLE:#}; add these lines to it:\n{}",
            path.display(),
            text::indent(&lacking.join("\n"), "    ")
        ));
    } else if ours != theirs {
        say(format!("{NOTABLE}Kept your {}{NOTABLE:#}", path.display()));
    }
}

/// This project's own lock, without the samples and fixtures that the new one does not get.
fn starter_lock() -> Result<String> {
    let mut lock: Value = serde_json::from_str(OWN_LOCK.1)?;
    for (section, folder) in [("samples", "testdata/samples"), ("fixtures", "testdata")] {
        if let Some(entries) = lock[section].as_object_mut() {
            entries.retain(|name, _| {
                FILES.iter().any(|(path, _)| *path == format!("{folder}/{name}"))
            });
        }
    }
    Ok(format!("{lock:#}\n"))
}
