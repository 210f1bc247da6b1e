//! JSON, files, regular expressions and the environment.

use regex::Regex;
use rhai::plugin::*;
use rhai::{Array, Map};

use super::stock::bounded;
use crate::script::json;
use crate::script::problem::{Fallible, Problem};
use crate::script::session::Call;
use crate::support::{files, secrets, text};

#[export_module]
pub(super) mod functions {
    /// The value as valid JSON on one line. `()` is `null`.
    #[rhai_fn(return_raw)]
    pub fn to_json(value: Dynamic) -> Fallible<String> {
        Ok(json::to_value(&value)?.to_string())
    }

    // Displaces Rhai's own, which can write invalid JSON.
    #[rhai_fn(name = "to_json", return_raw)]
    pub fn map_to_json(value: Map) -> Fallible<String> {
        to_json(value.into())
    }

    /// Reads any JSON value.
    #[rhai_fn(return_raw)]
    pub fn parse_json(text: &str) -> Fallible<Dynamic> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let problem = Problem::new(format!("cannot parse JSON: {error}"))
                .compared("JSON", text::excerpt(text));
            problem.help("it must be one whole value, nested within the limit of 128 levels").into()
        })
    }

    /// The text of a file, without any byte-order mark and with CRLF as LF.
    #[rhai_fn(return_raw)]
    pub fn read_file(context: NativeCallContext, path: &str) -> Fallible<String> {
        Ok(files::read_text(&Call::of(&context).input(path))?)
    }

    /// The value in a JSON file.
    #[rhai_fn(return_raw)]
    pub fn read_json(context: NativeCallContext, path: &str) -> Fallible<Dynamic> {
        Ok(files::read_json(&Call::of(&context).input(path))?)
    }

    /// Replaces a file in one step, making its folder if need be.
    #[rhai_fn(return_raw)]
    pub fn write_file(context: NativeCallContext, path: &str, text: &str) -> Fallible {
        Ok(files::write(&Call::of(&context).path(path), text)?)
    }

    /// Keeps text as a file of this name in the run's artifacts folder.
    pub fn save_artifact(context: NativeCallContext, name: &str, text: &str) {
        let artifact = crate::script::Activity::Artifact { name, text: &secrets::redact(text) };
        Call::of(&context).session.emit(&artifact);
    }

    /// Whether a file or folder is there.
    pub fn path_exists(context: NativeCallContext, path: &str) -> bool {
        Call::of(&context).path(path).exists()
    }

    /// The absolute path with links resolved, so that two spellings of one path are equal.
    #[rhai_fn(return_raw)]
    pub fn real_path(context: NativeCallContext, path: &str) -> Fallible<String> {
        let path = Call::of(&context).path(path);
        Ok(path.canonicalize().map_err(crate::FileError::on("find", &path))?.display().to_string())
    }

    /// The groups of the first match of a regular expression, with the whole match at index 0;
    /// an empty array if there is no match.
    #[rhai_fn(return_raw)]
    pub fn captures(text: &str, pattern: &str) -> Fallible<Array> {
        let found = regex(pattern)?.captures(text);
        let groups = found.iter().flat_map(|found| found.iter());
        Ok(groups.map(|group| group.map_or(Dynamic::UNIT, |group| group.as_str().into())).collect())
    }

    /// Every match of a regular expression.
    #[rhai_fn(return_raw)]
    pub fn find_all(text: &str, pattern: &str) -> Fallible<Array> {
        bounded(regex(pattern)?.find_iter(text).map(|found| found.as_str()))
    }

    /// An environment variable, or `()` if it is not set.
    pub fn env(name: &str) -> Dynamic {
        std::env::var(name).map_or(Dynamic::UNIT, Into::into)
    }

    /// A word of eight random letters, for markers that no earlier output can match.
    pub fn unique() -> String {
        let random = getrandom::u64().expect("the system provides random numbers");
        random.to_le_bytes().iter().map(|byte| char::from(b'a' + byte % 26)).collect()
    }
}

pub(super) fn regex(pattern: &str) -> Fallible<Regex> {
    Regex::new(pattern).map_err(|error| {
        let help = "backslashes need no doubling in a raw string: #\"\\d+\"#";
        Problem::misuse(format!("the regular expression is not valid: {error}")).help(help).into()
    })
}
