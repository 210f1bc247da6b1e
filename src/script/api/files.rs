//! Reading files, and making fixtures with no shell.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rhai::plugin::*;
use rhai::{Blob, Map};

use crate::data::{Activity, Problem};
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::support::files;
use crate::{FileError, process};

#[derive(serde::Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct WriteOptions {
    executable: bool,
}

#[export_module]
pub(super) mod functions {
    /// The text of a file, without any byte-order mark and with CRLF as LF.
    #[rhai_fn(return_raw)]
    pub fn read_file(context: NativeCallContext, path: &str) -> Fallible<String> {
        Ok(files::read_text(&Call::of(&context).input(path))?)
    }

    /// The exact bytes of a file, as a blob.
    #[rhai_fn(return_raw)]
    pub fn read_bytes(context: NativeCallContext, path: &str) -> Fallible<Blob> {
        Ok(files::read_bytes(&Call::of(&context).input(path))?)
    }

    /// The value in a JSON file.
    #[rhai_fn(return_raw)]
    pub fn read_json(context: NativeCallContext, path: &str) -> Fallible<Dynamic> {
        let path = Call::of(&context).input(path);
        let text = files::read_text(&path)?;
        json::check_integers(&text)?;
        Ok(serde_json::from_str(&text).map_err(FileError::on("parse", &path))?)
    }

    /// Replaces a file in one step, making its folder if need be.
    #[rhai_fn(return_raw)]
    pub fn write_file(context: NativeCallContext, path: &str, text: &str) -> Fallible {
        write_file_with(context, path, text, Map::new())
    }

    /// The same; with `#{ executable: true }` the file can be run.
    #[rhai_fn(name = "write_file", return_raw)]
    pub fn write_file_with(
        context: NativeCallContext,
        path: &str,
        text: &str,
        options: Map,
    ) -> Fallible {
        write_bytes_with(context, path, text.into(), options)
    }

    /// The same, with the exact bytes of a blob.
    #[rhai_fn(name = "write_file", return_raw)]
    pub fn write_bytes(context: NativeCallContext, path: &str, bytes: Blob) -> Fallible {
        write_bytes_with(context, path, bytes, Map::new())
    }

    /// The same, with a blob and options.
    #[rhai_fn(name = "write_file", return_raw)]
    pub fn write_bytes_with(
        context: NativeCallContext,
        path: &str,
        bytes: Blob,
        options: Map,
    ) -> Fallible {
        let WriteOptions { executable } = json::options(options, "the options of a file")?;
        let path = changed(&context, path)?;
        files::write(&path, bytes)?;
        if executable {
            make_executable(&path).map_err(FileError::on("write", &path))?;
        }
        Ok(())
    }

    /// Adds text to the end of a file, making the file and its folder if need be.
    #[rhai_fn(return_raw)]
    pub fn append_file(context: NativeCallContext, path: &str, text: &str) -> Fallible {
        let path = changed(&context, path)?;
        let append = || {
            fs::create_dir_all(files::parent(&path))?;
            OpenOptions::new().append(true).create(true).open(&path)?.write_all(text.as_bytes())
        };
        Ok(append().map_err(FileError::on("write", &path))?)
    }

    /// Removes a file. It is an error if there is none, and it never removes a folder.
    #[rhai_fn(return_raw)]
    pub fn remove_file(context: NativeCallContext, path: &str) -> Fallible {
        let path = changed(&context, path)?;
        let removed = crate::support::sharing::retry_if_in_use(|| fs::remove_file(&path));
        Ok(removed.map_err(FileError::on("remove", &path))?)
    }

    /// A new, empty folder, which is removed when the case or variant ends.
    #[rhai_fn(return_raw)]
    pub fn temp_dir(context: NativeCallContext) -> Fallible<String> {
        let folder = process::scratch_dir()?;
        let path = files::real_path(folder.path())?.display().to_string();
        Call::of(&context).resources().folders.push(folder);
        Ok(path)
    }

    /// The path of a program on `PATH`, or `()` if there is none.
    pub fn which(program: &str) -> Dynamic {
        ::which::which(program).map_or(Dynamic::UNIT, |path| path.display().to_string().into())
    }

    /// Keeps text as a file of this name in the run's artifacts folder.
    pub fn save_artifact(context: NativeCallContext, name: &str, text: &str) {
        Call::of(&context)
            .emit(Activity::Artifact { name: name.to_owned(), text: text.to_owned() });
    }

    /// Whether a file or folder is there. Nothing is at `""`.
    pub fn path_exists(context: NativeCallContext, path: &str) -> bool {
        !path.is_empty() && Call::of(&context).path(path).exists()
    }

    /// The absolute path with links resolved, so that two spellings of one path are equal.
    #[rhai_fn(return_raw)]
    pub fn real_path(context: NativeCallContext, path: &str) -> Fallible<String> {
        Ok(files::real_path(&named(&Call::of(&context), path)?)?.display().to_string())
    }
}

/// An empty path would stand for the script's own folder.
fn named(call: &Call, path: &str) -> Fallible<PathBuf> {
    let help = "a pane's `cwd` is empty until its shell reports one, which it may never do";
    let empty = || Problem::unchecked_data("the path is empty").help(help).into();
    if path.is_empty() { Err(empty()) } else { Ok(call.path(path)) }
}

fn changed(context: &NativeCallContext, path: &str) -> Fallible<PathBuf> {
    let call = Call::of(context);
    call.before_side_effect()?;
    call.note_action();
    named(&call, path)
}

#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

/// Windows goes by the file's extension.
#[cfg(windows)]
fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}
