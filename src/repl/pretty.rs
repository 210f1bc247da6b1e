//! Prints a result as Rhai would be written: on one line if it fits, and otherwise indented.

use serde_json::Value;

use crate::support::text;

const WIDTH: usize = 88;

pub(super) fn pretty(value: &Value) -> String {
    text::visible(&match value {
        // A pane's text reads better as lines than as escapes.
        Value::String(lines) if lines.contains('\n') => lines.trim_end().to_owned(),
        // A mutation's reply includes a whole runtime snapshot, which would bury the action.
        Value::Object(reply)
            if reply.len() == 2
                && reply.contains_key("action")
                && reply.contains_key("snapshot") =>
        {
            format!("#{{ action: {}, snapshot: … }}", layout(&reply["action"], None))
        }
        _ => layout(value, Some(0)),
    })
}

/// With no `margin`, the value goes on one line, however long it is.
fn layout(value: &Value, margin: Option<usize>) -> String {
    let (open, close, items): (_, _, Vec<(String, &Value)>) = match value {
        Value::Null => return "()".into(),
        Value::Array(items) => ("[", "]", items.iter().map(|item| (String::new(), item)).collect()),
        Value::Object(entries) if entries.is_empty() => return "#{}".into(),
        Value::Object(entries) => {
            ("#{ ", " }", entries.iter().map(|(name, item)| (key(name), item)).collect())
        }
        scalar => return scalar.to_string(),
    };
    let inline: Vec<_> =
        items.iter().map(|(key, item)| format!("{key}{}", layout(item, None))).collect();
    let inline = format!("{open}{}{close}", inline.join(", "));
    let Some(margin) = margin.filter(|margin| margin + inline.chars().count() > WIDTH) else {
        return inline;
    };
    let pad = " ".repeat(margin);
    let rows: String = items
        .iter()
        .map(|(key, item)| format!("{pad}  {key}{},\n", layout(item, Some(margin + 2))))
        .collect();
    format!("{}\n{rows}{pad}{}", open.trim(), close.trim())
}

fn key(name: &str) -> String {
    match !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        true => format!("{name}: "),
        false => format!("{}: ", Value::from(name)),
    }
}
