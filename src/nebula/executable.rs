//! Resolves the value of `--app` to the [`Executable`] to launch.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use globset::GlobBuilder;
use miette::Diagnostic;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::archive::Format;
use super::{archive, isolation};
use crate::support::blame::{Blame, Blamed};
use crate::support::files::has_extension;
use crate::support::text;
use crate::{Deadline, process};

const PRODUCT_NAMES: [&str; 4] = ["pebrel", "pebrel.exe", "nebula", "nebula.exe"];
/// The program that starts an AppImage, in the folder where it has unpacked itself.
const APP_IMAGE_ENTRY: &str = "squashfs-root/AppRun";
const UNPACK_TIMEOUT: Duration = Duration::from_secs(60);

/// `--app` does not lead to one program.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("cannot use `{}` as the app: {cause}", app.display())]
#[diagnostic(
    code(rhaiform::launch::no_app),
    help("name an executable, AppImage, .app, folder, ZIP or .tar.gz, or `builtin`")
)]
pub(crate) struct AppError {
    app: PathBuf,
    cause: io::Error,
}

impl Blamed for AppError {
    fn blame(&self) -> Blame {
        Blame::Setup
    }
}

pub(crate) struct Executable {
    /// How output names this target.
    pub(crate) label: String,
    pub(crate) is_builtin: bool,
    pub(crate) program: PathBuf,
    _unpacked: Option<TempDir>,
}

impl Executable {
    /// The built-in runtime, which is rhaiform's own executable.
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

    /// Takes a path or glob of an executable, an AppImage, a macOS bundle, a folder or an archive.
    pub(crate) fn find(app: &Path, deadline: &Deadline) -> Result<Self, AppError> {
        if app == Path::new("builtin") && !app.exists() {
            return Self::builtin();
        }
        let resolve = || {
            let path = if app.exists() { app.to_owned() } else { only_match(app)? };
            let mut unpacked = None;
            let program = if path.is_dir() {
                in_folder(&path)?
            } else if let Some(format) = archive_format(&path)? {
                let root =
                    unpacked.insert(process::scratch_dir().map_err(io::Error::other)?).path();
                archive::unpack(&path, format, root, deadline)?;
                in_folder(root)?
            } else if has_extension(&path, "AppImage")
                && is_executable(&std::path::absolute(&path)?)
            {
                let root =
                    unpacked.insert(process::scratch_dir().map_err(io::Error::other)?).path();
                unpack_app_image(&path, root, deadline)?
            } else {
                path.clone()
            };
            let program = std::path::absolute(program)?;
            if !is_executable(&program) {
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

    /// Whether `program` has one of the names that Nebula's own executable goes by.
    pub(crate) fn has_product_name(program: &Path) -> bool {
        let name = program.file_name().unwrap_or_default();
        PRODUCT_NAMES.iter().any(|product| name.eq_ignore_ascii_case(product))
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if self.is_builtin {
            command.args(["builtin", "runtime"]);
        }
        if self.program.ends_with(APP_IMAGE_ENTRY) {
            // An image tells its entry point where its files are.
            command.envs(self.program.parent().map(|folder| ("APPDIR", folder)));
        }
        command
    }
}

/// Has an AppImage unpack itself into `root`, and returns its entry point.
///
/// Containers and CI runners have no FUSE to mount an image with. Left to unpack at each start, all
/// instances of it would share one folder, which the first of them to exit would delete.
fn unpack_app_image(image: &Path, root: &Path, deadline: &Deadline) -> io::Result<PathBuf> {
    let mut command = Command::new(std::path::absolute(image)?);
    command.arg("--appimage-extract").current_dir(root).env_remove("APPIMAGE_EXTRACT_AND_RUN");
    // A file that is no AppImage may ignore the flag, and start as the terminal.
    isolation::remove_outer_terminal_variables(&mut command);
    isolation::use_config_dir(&mut command, root);
    isolation::use_home(&mut command, root);
    let mut deadline = deadline.clone();
    deadline.shorten_to(UNPACK_TIMEOUT);
    let failed = |why| io::Error::other(format!("`--appimage-extract` did not unpack it: {why}"));
    let output = process::run(command, "", &deadline).map_err(|error| failed(error.to_string()))?;
    match root.join(APP_IMAGE_ENTRY) {
        entry if output.code == 0 && entry.exists() => Ok(entry),
        _ if output.code == 0 => Err(failed(format!("it left no {APP_IMAGE_ENTRY}"))),
        _ => {
            let said = text::both_ends(&output.stderr);
            Err(failed(format!("exit code {}\n{said}", output.code)))
        }
    }
}

/// Returns the format if `path` is an archive. An installer is an error that says how to unpack it.
fn archive_format(path: &Path) -> io::Result<Option<Format>> {
    let name = path.to_string_lossy();
    let is = |ending| name.to_lowercase().ends_with(ending);
    let unpack_first = |before: &str, after: &str| {
        let package = shlex::try_quote(&name).map_err(io::Error::other)?;
        Err(io::Error::other(format!(
            "it is an installer. Unpack it with `{before} {package} {after}`, then pass `--app app`"
        )))
    };
    if is(".zip") {
        Ok(Some(Format::Zip))
    } else if is(".tar.gz") || is(".tgz") {
        Ok(Some(Format::TarGz))
    } else if is(".deb") {
        unpack_first("dpkg-deb -x", "app")
    } else if is(".dmg") {
        unpack_first("hdiutil attach", "-nobrowse -readonly -mountpoint app")
    } else {
        Ok(None)
    }
}

fn only_match(pattern: &Path) -> io::Result<PathBuf> {
    if !pattern.to_string_lossy().contains(['*', '?', '[', '{']) {
        return Err(io::Error::other("there is no such file or folder"));
    }
    let pattern = std::path::absolute(pattern)?;
    let base = pattern.ancestors().find(|folder| folder.is_dir()).unwrap_or(&pattern);
    let parts = pattern.iter().skip(base.iter().count());
    let glob = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
    let depth = if glob.contains("**") { usize::MAX } else { glob.split('/').count() };
    let glob =
        GlobBuilder::new(&glob).literal_separator(true).case_insensitive(cfg!(windows)).build();
    let glob = glob.map_err(io::Error::other)?.compile_matcher();
    let entries = WalkDir::new(base).min_depth(1).max_depth(depth).follow_links(true);
    let paths = entries.into_iter().flatten().map(DirEntry::into_path);
    let matches = paths.filter(|path| path.strip_prefix(base).is_ok_and(|it| glob.is_match(it)));
    only(matches, "path that matches")
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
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
    let named = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().is_file() && Executable::has_product_name(entry.path()));
    // A Linux package also has a completions file with the program's name.
    let (programs, others): (Vec<_>, _) =
        named.map(DirEntry::into_path).partition(|path| is_executable(path));
    let candidates = if programs.is_empty() { others } else { programs };
    only(candidates.into_iter(), &format!("file named {}", PRODUCT_NAMES.join(" or ")))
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
