//! [`Changes`] describes how each runtime snapshot differs from the one before, for `:events`.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::support::json::items;

/// Each window, tab and pane by name, with its own fields.
type Objects = IndexMap<String, Map<String, Value>>;

#[derive(Default)]
pub(super) struct Changes(Option<Objects>);

impl Changes {
    pub(super) fn describe(&mut self, snapshot: &Value) -> String {
        let now = objects(snapshot);
        let Some(before) = self.0.replace(now.clone()) else {
            return format!("  {}", now.keys().map(String::as_str).collect::<Vec<_>>().join(", "));
        };
        let mut lines: Vec<_> = before
            .keys()
            .filter(|name| !now.contains_key(*name))
            .map(|name| format!("  {name} closed"))
            .collect();
        for (name, fields) in &now {
            let Some(earlier) = before.get(name) else {
                lines.push(format!("  {name} opened"));
                continue;
            };
            for field in
                fields.keys().chain(earlier.keys().filter(|field| !fields.contains_key(*field)))
            {
                let [was, is] =
                    [earlier, fields].map(|fields| fields.get(field).unwrap_or_default());
                match is {
                    _ if was == is => {}
                    Value::Object(_) => lines.push(format!("  {name} {field}: {is}")),
                    _ => lines.push(format!("  {name} {field}: {was} → {is}")),
                }
            }
        }
        if lines.is_empty() {
            "  no change to a window, tab or pane".into()
        } else {
            lines.join("\n")
        }
    }
}

fn objects(snapshot: &Value) -> Objects {
    let own_fields = |object: &Value| {
        let fields =
            object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_array());
        fields.map(|(field, value)| (field.clone(), value.clone())).collect()
    };
    let mut objects = Objects::new();
    for window in items(&snapshot["windows"]) {
        objects.insert(format!("window {}", window["id"]), own_fields(window));
        for tab in items(&window["tabs"]) {
            objects.insert(
                format!("tab {} of window {}", tab["index"], window["id"]),
                own_fields(tab),
            );
            objects.extend(
                items(&tab["panes"]).map(|pane| (format!("pane {}", pane["id"]), own_fields(pane))),
            );
        }
    }
    objects
}
