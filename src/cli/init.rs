//! `init`: writes a project that passes as it stands. It needs neither Node nor a network.

use std::io;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde_json::Value;

use super::exit::{Result, system_error};
use crate::data::Outcome;
use crate::search::NpmPins;
use crate::support::output::{NOTABLE, say};
use crate::support::{files, shipped, text};
use crate::{provenance, script};

macro_rules! included {
    ($path:literal) => {
        included!($path, $path)
    };
    ($path:literal, $source:literal) => {
        ($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $source)))
    };
}

const MATRIX_FILES: &[(&str, &str)] = &[
    included!(".gitattributes", "templates/gitattributes"),
    included!("FIDELITY.md", "templates/FIDELITY.md"),
    included!("matrices/core.rhai", "templates/matrix.rhai"),
    included!("matrices/suite.rhai", "templates/matrices_suite.rhai"),
    included!("testdata/samples/go.sample"),
    included!("testdata/samples/json.sample"),
    included!("testdata/samples/toml.sample"),
    included!("testdata/golden/go__go.json"),
    included!("testdata/golden/json__json.json"),
    included!("testdata/golden/toml__toml.json"),
];
const TERMINAL_TEAM_FILES: &[(&str, &str)] = &[
    included!("README.md", "templates/README.md"),
    included!(".github/workflows/conformance.yml", "templates/conformance.yml"),
];
const HIGHLIGHTER_FILES: &[(&str, &str)] = &[
    included!(".gitattributes", "templates/gitattributes"),
    included!(".github/workflows/fidelity.yml", "templates/fidelity.yml"),
];
/// This project's own `testdata`, as `build.rs` packs it.
const PACKED_TESTDATA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/testdata.tar.gz"));
const LOCK: &str = "provenance.lock.json";

#[derive(clap::Args)]
pub(super) struct InitArgs {
    /// Where to write it; files that are already there are kept
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Only what a terminal team needs: the cases, with a README and a GitHub workflow
    #[arg(long, group = "half")]
    cases: bool,
    /// Only what a highlighter needs: every matrix, with its samples, pins and a GitHub workflow
    #[arg(long, group = "half")]
    highlighter: bool,
}

/// A path in the project, and its contents.
type NewFile = (PathBuf, Vec<u8>);

/// What a kind of project starts with.
struct Starter {
    files: Vec<NewFile>,
    /// A command that passes at once, and a remark on it.
    first_run: (&'static str, &'static str),
    next_step: &'static str,
}

impl Starter {
    fn both_halves() -> Result<Self> {
        Ok(Self {
            files: [common_files(), case_files(), matrix_files()?].concat(),
            first_run: ("rhaiform run", "the matrix needs Node; `rhaiform run cases` does not"),
            next_step: "Add a case:      rhaiform new NAME",
        })
    }

    fn for_terminal_team() -> Self {
        Self {
            files: [common_files(), case_files(), new_files(TERMINAL_TEAM_FILES)].concat(),
            first_run: ("rhaiform run", "add --app PATH to check your build"),
            next_step: "Add a case:      rhaiform new NAME",
        }
    }

    fn for_highlighter() -> Result<Self> {
        Ok(Self {
            files: [
                common_files(),
                npm_pins(),
                new_files(HIGHLIGHTER_FILES),
                shipped_files(&["matrices", "FIDELITY.md", LOCK]),
                testdata().map_err(system_error)?,
            ]
            .concat(),
            first_run: (
                "rhaiform run",
                "it needs Node; add --subject COMMAND to check your highlighter",
            ),
            next_step: "Search further:  rhaiform hunt --subject COMMAND",
        })
    }
}

pub(super) fn execute(args: &InitArgs) -> Result {
    let starter = match (args.cases, args.highlighter) {
        (true, _) => Starter::for_terminal_team(),
        (_, true) => Starter::for_highlighter()?,
        _ => Starter::both_halves()?,
    };
    let mut written = 0;
    for (path, contents) in &starter.files {
        let target = args.dir.join(path);
        match files::write_new(&target, contents)? {
            true => written += 1,
            false => mention_kept(&target, contents),
        }
    }
    let (place, enter) = match text::quoted(&args.dir.to_string_lossy()) {
        _ if args.dir == Path::new(".") => ("this folder".to_owned(), String::new()),
        folder => (folder.clone(), format!("cd {folder} && ")),
    };
    let (command, remark) = starter.first_run;
    say(format!("Wrote {} in {place}", text::count(written, "file")));
    say(format!("Run everything:  {enter}{command}     ({remark})"));
    say(starter.next_step);
    Ok(Outcome::Conforms)
}

fn new_files(texts: &[(&str, &str)]) -> Vec<NewFile> {
    texts.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

fn common_files() -> Vec<NewFile> {
    let ignored = included!(".gitignore", "templates/gitignore");
    new_files(&[ignored, ("rhaiform.d.rhai", &script::definitions())])
}

fn case_files() -> Vec<NewFile> {
    shipped_files(&["cases", "golden"])
}

fn shipped_files(paths: &[&str]) -> Vec<NewFile> {
    shipped::files(paths).into_iter().map(|(path, bytes)| (path, bytes.into())).collect()
}

fn matrix_files() -> Result<Vec<NewFile>> {
    let pins =
        [shipped_files(&["matrices/lib/provenance.rhai"]), new_files(&[(LOCK, &starter_lock()?)])];
    Ok([new_files(MATRIX_FILES), npm_pins(), pins.concat()].concat())
}

fn npm_pins() -> Vec<NewFile> {
    let files = |NpmPins { manifest, lock, place, .. }| {
        [("package.json", manifest), ("package-lock.json", lock)]
            .map(|(name, text)| (Path::new(place).join(name), text.into_bytes()))
    };
    [NpmPins::compiled_in(), NpmPins::for_screens()].into_iter().flat_map(files).collect()
}

fn testdata() -> io::Result<Vec<NewFile>> {
    let mut unpacked = Vec::new();
    for entry in tar::Archive::new(GzDecoder::new(PACKED_TESTDATA)).entries()? {
        let (mut entry, mut contents) = (entry?, Vec::new());
        if entry.header().entry_type().is_file() {
            entry.read_to_end(&mut contents)?;
            unpacked.push((entry.path()?.into_owned(), contents));
        }
    }
    Ok(unpacked)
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
    } else if path.ends_with(LOCK) && !theirs.contains("\"packages\"") {
        // rhaiform's own locks pin the npm packages, so this one came from another tool.
        let advice = provenance::how_to_describe(path).unwrap_or_default();
        say(format!(
            "{NOTABLE}Kept your {}{NOTABLE:#}\n{}",
            path.display(),
            text::visible(&advice)
        ));
    } else if ours != theirs {
        say(format!("{NOTABLE}Kept your {}{NOTABLE:#}", path.display()));
    }
}

/// This project's own lock, without the samples and fixtures that the new one does not get.
fn starter_lock() -> Result<String> {
    let mut lock: Value =
        serde_json::from_slice(shipped::files(&[LOCK])[0].1).map_err(system_error)?;
    for (section, folder) in [("samples", "testdata/samples"), ("fixtures", "testdata")] {
        if let Some(entries) = lock[section].as_object_mut() {
            entries.retain(|name, _| {
                MATRIX_FILES.iter().any(|(path, _)| *path == format!("{folder}/{name}"))
            });
        }
    }
    Ok(format!("{lock:#}\n"))
}
