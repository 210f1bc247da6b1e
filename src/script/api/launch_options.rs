//! Reads the options of `start_app` into a [`Launch`]. A wrong one is an error at its own span.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rhai::Map;
use serde_json::Value;

use crate::data::Problem;
use crate::nebula::{Executable, Launch, SESSION_FILE};
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, Thrown};
use crate::script::json;
use crate::support::suggest::{nearest, suggestion_or};

const OPTIONS: [&str; 7] = ["settings", "env", "args", "session", "files", "app", "puppets"];
const MAX_PUPPET_NAMES: usize = 16;

/// The build that the options of `app.start` name, if any.
pub(super) fn build_in(call: &Call, options: Map) -> Fallible<Option<Arc<Executable>>> {
    let mut build = None;
    for (name, value) in options {
        let option = AppOption { call, name: &name, value: json::to_value(&value)? };
        if option.name != "app" {
            let help = "its only option is `app`; the others are fixed by `start_app`";
            return Err(option.wrong(&name, format!("`start` has no option `{name}`"), help));
        }
        build = Some(option.executable()?);
    }
    Ok(build)
}

/// `base`, with `options` overriding its values.
pub(super) fn launch_with(call: &Call, base: Launch, options: Map) -> Fallible<Launch> {
    let mut launch = base;
    for (name, value) in options {
        let option = AppOption { call, name: &name, value: json::to_value(&value)? };
        match option.name {
            "settings" => launch.settings.extend(option.settings()?),
            "env" => launch.env.extend(option.variables()?),
            "args" => launch.arguments = option.arguments()?,
            "session" => launch.files.extend([(SESSION_FILE.into(), option.session()?)]),
            "files" => launch.files.extend(option.files()?),
            "app" => launch.executable = option.executable()?,
            "puppets" => launch.puppets = option.puppet_names()?,
            unknown => {
                let help = suggestion_or(
                    nearest(unknown, OPTIONS),
                    &format!("the options are {}", OPTIONS.join(", ")),
                );
                return Err(option.wrong(
                    unknown,
                    format!("`start_app` has no option `{unknown}`"),
                    &help,
                ));
            }
        }
    }
    Ok(launch)
}

struct AppOption<'a> {
    call: &'a Call<'a>,
    name: &'a str,
    value: Value,
}

impl AppOption<'_> {
    fn settings(&self) -> Fallible<Vec<(String, String)>> {
        self.entries(
            "write it like #{ shell: \"zsh\", tray: false }, with one line to a value",
            |key, value| {
                let value = value
                    .as_bool()
                    .map_or_else(|| word(value), |on| Some(u8::from(on).to_string()))?;
                Launch::setting(key, &value)
            },
        )
    }

    fn variables(&self) -> Fallible<Vec<(String, Option<String>)>> {
        self.entries(
            "write it like #{ LANG: \"C\", EDITOR: () }, where `()` removes a variable",
            |key, value| {
                let value = if value.is_null() { None } else { Some(word(value)?) };
                is_name(key).then(|| (key.to_owned(), value))
            },
        )
    }

    fn files(&self) -> Fallible<Vec<(PathBuf, String)>> {
        self.entries("write it like #{ \"themes/mine.toml\": \"text\" }, with paths inside the config folder", |path, value| {
            let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            (is_inside && !path.is_empty()).then_some((path.into(), file_text(value)?))
        })
    }

    fn arguments(&self) -> Fallible<Vec<String>> {
        let words = self.value.as_array().and_then(|items| items.iter().map(word).collect());
        words.ok_or_else(|| self.wrong_form("write it like [\"--shell\", \"zsh\"]"))
    }

    fn session(&self) -> Fallible<String> {
        file_text(&self.value)
            .ok_or_else(|| self.wrong_form("give the map that session.json holds, or its text"))
    }

    fn puppet_names(&self) -> Fallible<BTreeSet<String>> {
        let is_part = |c: char| c.is_alphanumeric() || "._-+".contains(c);
        let name = |item: &Value| {
            let name = item.as_str()?;
            let is_plain = name.starts_with(char::is_alphanumeric) && name.chars().all(is_part);
            (is_plain && name.len() <= 64).then(|| name.to_owned())
        };
        let items = self.value.as_array().filter(|items| items.len() <= MAX_PUPPET_NAMES);
        items.and_then(|items| items.iter().map(name).collect()).ok_or_else(|| {
            self.wrong_form(&format!(
                "write it like [\"claude\", \"codex\"]: up to {MAX_PUPPET_NAMES} names of commands, \
                 with no folder and no `.exe`"
            ))
        })
    }

    fn executable(&self) -> Fallible<Arc<Executable>> {
        let help = "give what --app takes; a relative path starts from the script's folder";
        let path = self
            .value
            .as_str()
            .filter(|path| !path.is_empty())
            .ok_or_else(|| self.wrong_form(help))?;
        // `app.executable` must lead back to the build under test, even if that is the built-in one.
        let under_test = self.call.settings().target.launch().map(|launch| &launch.executable);
        if let Some(build) = under_test.filter(|build| build.program == Path::new(path)) {
            return Ok(build.clone());
        }
        let beside_script = self.call.input(path);
        let found = match path == "builtin" && !beside_script.exists() {
            true => Executable::builtin(),
            false => Executable::find(&beside_script, &self.call.deadline()),
        };
        found.map(Arc::new).map_err(|error| self.wrong(self.name, error.to_string(), help))
    }

    /// Reads a map. `read` returns `None` for an invalid entry.
    fn entries<T>(&self, help: &str, read: impl Fn(&str, &Value) -> Option<T>) -> Fallible<Vec<T>> {
        let entries = self.value.as_object().ok_or_else(|| self.wrong_form(help))?;
        let unusable =
            |key| self.wrong(key, format!("`{key}` cannot be used in `{}`", self.name), help);
        entries.iter().map(|(key, value)| read(key, value).ok_or_else(|| unusable(key))).collect()
    }

    fn wrong_form(&self, help: &str) -> Thrown {
        self.wrong(
            self.name,
            format!(
                "the option `{}` of `{}` has the wrong form",
                self.name,
                self.call.context.fn_name()
            ),
            help,
        )
    }

    fn wrong(&self, key: &str, message: String, help: &str) -> Thrown {
        self.call.throw_at_key(key, Problem::mistake(message).help(help))
    }
}

fn is_name(key: &str) -> bool {
    !key.trim().is_empty() && !key.contains(['=', '\0'])
}

/// A string or a number, as text.
fn word(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
}

/// A string as it is, and a map or an array as JSON.
fn file_text(value: &Value) -> Option<String> {
    let is_structure = value.is_object() || value.is_array();
    value.as_str().map(str::to_owned).or_else(|| is_structure.then(|| format!("{value:#}\n")))
}
