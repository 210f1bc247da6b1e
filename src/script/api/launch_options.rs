//! Reads the options of `start_app` into a [`Launch`]. A wrong one is an error at its own span.

use std::path::{Component, Path};

use rhai::Map;
use serde_json::Value;

use crate::model::Problem;
use crate::nebula::{Executable, Launch, SESSION_FILE};
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::support::suggest::{nearest, or_else};

const OPTIONS: [&str; 6] = ["settings", "env", "args", "session", "files", "app"];

/// `base` with `options` laid over it.
pub(super) fn launch_with(call: &Call, base: Launch, options: Map) -> Fallible<Launch> {
    let mut launch = base;
    for (name, value) in options {
        let wrong = |words: &str, flaw: String, help: &str| {
            call.throw_at(words, Problem::mistake(flaw).help(help))
        };
        let misshapen = |help: &str| {
            wrong(&name, format!("the option `{name}` of `start_app` has the wrong form"), help)
        };
        let value = json::to_value(&value)?;
        let entries = |help| value.as_object().ok_or_else(|| misshapen(help));
        match name.as_str() {
            "settings" => {
                let help =
                    "write it like #{ shell: \"zsh\", tray: false }, with one line to a value";
                for (key, value) in entries(help)? {
                    let value = value
                        .as_bool()
                        .map_or_else(|| word(value), |on| Some(u8::from(on).to_string()));
                    let fits = |value: &String| {
                        is_name(key) && !(key.clone() + value.as_str()).contains(['\n', '\r'])
                    };
                    let value = value.filter(fits).ok_or_else(|| {
                        wrong(key, format!("the setting `{key}` cannot be written"), help)
                    })?;
                    launch.settings.insert(key.trim().to_lowercase(), value);
                }
            }
            "env" => {
                let help =
                    "write it like #{ LANG: \"C\", EDITOR: () }, where `()` removes a variable";
                for (key, value) in entries(help)? {
                    if !is_name(key) || (word(value).is_none() && !value.is_null()) {
                        return Err(wrong(
                            key,
                            format!("the variable `{key}` cannot be set"),
                            help,
                        ));
                    }
                    launch.env.insert(key.clone(), word(value));
                }
            }
            "args" => {
                let words = value.as_array().and_then(|items| items.iter().map(word).collect());
                launch.arguments =
                    words.ok_or_else(|| misshapen("write it like [\"--shell\", \"zsh\"]"))?;
            }
            "session" => {
                let text = file_text(&value).ok_or_else(|| {
                    misshapen("give the map that session.json holds, or its text")
                })?;
                launch.files.insert(SESSION_FILE.into(), text);
            }
            "files" => {
                let help = "write it like #{ \"themes/mine.toml\": \"text\" }, with paths inside the config folder";
                for (path, value) in entries(help)? {
                    let is_inside = Path::new(path)
                        .components()
                        .all(|part| matches!(part, Component::Normal(_)));
                    let text = file_text(value).filter(|_| is_inside && !path.is_empty());
                    let text = text.ok_or_else(|| {
                        wrong(path, format!("the file `{path}` cannot be written"), help)
                    })?;
                    launch.files.insert(path.into(), text);
                }
            }
            "app" => {
                let help = "give what --app takes; a relative path starts from the script's folder";
                let path = call.input(
                    value
                        .as_str()
                        .filter(|path| !path.is_empty())
                        .ok_or_else(|| misshapen(help))?,
                );
                let found = Executable::find(&path, &call.deadline());
                launch.executable =
                    found.map_err(|error| wrong("app:", error.to_string(), help))?.into();
            }
            _ => {
                let help = or_else(
                    nearest(&name, OPTIONS),
                    &format!("the options are {}", OPTIONS.join(", ")),
                );
                return Err(wrong(&name, format!("`start_app` has no option `{name}`"), &help));
            }
        }
    }
    Ok(launch)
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
