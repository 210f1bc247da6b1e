//! From what `--app` names to the [`Executable`] to launch.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use globset::GlobBuilder;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive;
use crate::support::files::has_extension;
use crate::{Deadline, process};

const PRODUCT_NAMES: [&str; 4] = ["pebrel", "pebrel.exe", "nebula", "nebula.exe"];

/// `--app` does not lead to one program.
#[derive(Debug, thiserror::Error)]
#[error("cannot use `{}` as the app: {cause}", app.display())]
pub(crate) struct AppError {
    app: PathBuf,
    cause: io::Error,
}

pub(crate) struct Executable {
    /// How output names this target.
    pub(crate) label: String,
    pub(crate) is_builtin: bool,
    program: PathBuf,
    _unpacked: Option<TempDir>,
}

impl Executable {
    /// The built-in runtime, which is this very program.
    pub(crate) fn builtin() -> Result<Self, AppError> {
        let program =
            std::env::current_exe().map_err(|cause| AppError { app: "rhaiform".into(), cause })?;
        Ok(Self {
            label: "the built-in runtime (not Nebula)".into(),
            is_builtin: true,
            program,
            _unpacked: None,
        })
    }

    /// Takes a path or glob of an executable, an AppImage, a macOS bundle, a folder or a ZIP.
    pub(crate) fn find(app: &Path, deadline: &Deadline) -> Result<Self, AppError> {
        let resolve = || {
            let path = if app.exists() { app.to_owned() } else { only_match(app)? };
            let mut unpacked = None;
            let program = if path.is_dir() {
                in_folder(&path)?
            } else if has_extension(&path, "zip") {
                let root = unpacked.insert(process::scratch_dir()?).path();
                archive::unpack(&path, root, deadline)?;
                in_folder(root)?
            } else {
                path.clone()
            };
            let program = std::path::absolute(program)?;
            if which::which(&program).is_err() {
                return Err(io::Error::other(format!(
                    "{} is not an executable file",
                    program.display()
                )));
            }
            Ok(Self {
                label: path.display().to_string(),
                is_builtin: false,
                program,
                _unpacked: unpacked,
            })
        };
        resolve().map_err(|cause| AppError { app: app.to_owned(), cause })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if self.is_builtin {
            command.args(["builtin", "runtime"]);
        }
        if has_extension(&self.program, "AppImage") {
            // Containers and CI runners have no FUSE to mount it with.
            command.env("APPIMAGE_EXTRACT_AND_RUN", "1");
        }
        command
    }
}

fn only_match(pattern: &Path) -> io::Result<PathBuf> {
    let is_literal = |part: &std::path::Component| {
        !part.as_os_str().to_string_lossy().contains(['*', '?', '[', '{'])
    };
    let base: PathBuf = pattern.components().take_while(is_literal).collect();
    let rest: Vec<_> = pattern
        .components()
        .skip_while(is_literal)
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    if rest.is_empty() {
        return Err(io::Error::other("there is no such file or folder"));
    }
    let glob = GlobBuilder::new(&rest.join("/"))
        .literal_separator(true)
        .case_insensitive(cfg!(windows))
        .build();
    let glob = glob.map_err(io::Error::other)?.compile_matcher();
    let base = if base.as_os_str().is_empty() { PathBuf::from(".") } else { base };
    let depth = if rest.iter().any(|part| part == "**") { usize::MAX } else { rest.len() };
    let entries =
        WalkDir::new(&base).min_depth(1).max_depth(depth).follow_links(true).into_iter().flatten();
    let paths = entries.map(walkdir::DirEntry::into_path);
    only(
        paths.filter(|path| path.strip_prefix(&base).is_ok_and(|path| glob.is_match(path))),
        "path that matches",
    )
}

fn in_folder(folder: &Path) -> io::Result<PathBuf> {
    #[derive(serde::Deserialize)]
    struct Bundle {
        #[serde(rename = "CFBundleExecutable")]
        executable: String,
    }

    let info = folder.join("Contents/Info.plist");
    if info.exists() {
        let bundle: Bundle = plist::from_file(&info)
            .map_err(|cause| io::Error::other(format!("Info.plist: {cause}")))?;
        return Ok(folder.join("Contents/MacOS").join(bundle.executable));
    }
    let programs = WalkDir::new(folder).into_iter().flatten().filter(|entry| {
        entry.path().is_file()
            && PRODUCT_NAMES.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name))
    });
    only(
        programs.map(walkdir::DirEntry::into_path),
        &format!("file named {}", PRODUCT_NAMES.join(" or ")),
    )
}

fn only(paths: impl Iterator<Item = PathBuf>, what: &str) -> io::Result<PathBuf> {
    let mut paths: Vec<_> = paths.collect();
    paths.sort();
    match paths.as_slice() {
        [path] => Ok(path.clone()),
        [] => Err(io::Error::other(format!("there is no {what}"))),
        [first, second, ..] => Err(io::Error::other(format!(
            "there must be exactly one {what}, but there are {}, such as {} and {}",
            paths.len(),
            first.display(),
            second.display()
        ))),
    }
}
