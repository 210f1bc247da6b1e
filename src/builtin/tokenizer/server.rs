//! The adapter's side of the line protocol: [`serve`].

use std::collections::BTreeMap;
use std::io;
use std::io::{BufRead, Write};

use serde::{Deserialize, Serialize};

use super::highlighter::{Ferriki, StyledSpan};
use super::pinned::{PinnedFolders, TokenizerError};

#[derive(Deserialize)]
struct TokenizerRequest {
    id: serde_json::Value,
    grammar: String,
    themes: Vec<String>,
    source: String,
}

#[derive(Serialize)]
struct TokenizerReply<'a> {
    id: &'a serde_json::Value,
    #[serde(flatten)]
    body: ReplyBody<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ReplyBody<'a> {
    Themes(BTreeMap<&'a str, Themed<'a>>),
    Error(String),
}

#[derive(Serialize)]
struct Themed<'a> {
    tokens: Vec<Vec<StyledSpan<'a>>>,
}

/// Answers each line of standard input, until it ends.
pub(crate) fn serve() -> io::Result<()> {
    let folder = |variable| {
        let message = format!("{variable} must name a folder of <name>.json files");
        std::env::var_os(variable).ok_or_else(|| io::Error::other(message))
    };
    let pinned =
        PinnedFolders::new(folder("RHAIFORM_GRAMMARS")?.into(), folder("RHAIFORM_THEMES")?.into());
    answer_all(Ferriki::new(pinned), io::stdin().lock(), io::stdout().lock())
}

fn answer_all(
    mut highlighter: Ferriki,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    for line in input.lines() {
        let request: TokenizerRequest = serde_json::from_str(&line?)?;
        let body =
            answer(&mut highlighter, &request).unwrap_or_else(|e| ReplyBody::Error(e.to_string()));
        let reply = serde_json::to_string(&TokenizerReply { id: &request.id, body })? + "\n";
        output.write_all(reply.as_bytes())?;
        output.flush()?;
    }
    Ok(())
}

fn answer<'a>(
    highlighter: &mut Ferriki,
    request: &'a TokenizerRequest,
) -> Result<ReplyBody<'a>, TokenizerError> {
    let results = highlighter.highlight(&request.grammar, &request.themes, &request.source)?;
    let themes = request.themes.iter().zip(results);
    Ok(ReplyBody::Themes(
        themes.map(|(theme, tokens)| (theme.as_str(), Themed { tokens })).collect(),
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::support::files;

    #[test]
    fn offsets_are_in_bytes_and_the_server_continues_after_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let write =
            |name, json: Value| files::write_json(&folder.path().join(name), &json).unwrap();
        // `inner` is included only from a capture.
        let captures = json!({ "0": { "patterns": [{ "include": "source.inner" }] } });
        let patterns = json!([{ "match": "x", "captures": captures }]);
        write("g/outer.json", json!({ "scopeName": "source.outer", "patterns": patterns }));
        let patterns = json!([{ "match": "x", "name": "keyword" }]);
        write("g/inner.json", json!({ "scopeName": "source.inner", "patterns": patterns }));
        let rule = json!({ "scope": "keyword", "settings": { "fontStyle": "bold" } });
        let colors = json!({ "editor.foreground": "#112233" });
        write("t/plain.json", json!({ "colors": colors, "tokenColors": [rule] }));

        let request = |id, grammar| json!({ "id": id, "grammar": grammar, "themes": ["plain"], "source": "é😀x\n\n" });
        let input = format!("{}\n{}\n", request(1, "absent"), request(2, "outer"));
        let pinned = PinnedFolders::new(folder.path().join("g"), folder.path().join("t"));
        let mut output = Vec::new();
        answer_all(Ferriki::new(pinned), input.as_bytes(), &mut output).unwrap();

        let replies = serde_json::Deserializer::from_slice(&output).into_iter();
        let replies: Vec<Value> = replies.map(Result::unwrap).collect();
        assert!(replies[0]["error"].as_str().unwrap().contains("absent.json"), "{}", replies[0]);
        let tokens = json!([[
            { "start": 0, "end": 6, "text": "é😀", "scopes": ["source.outer"], "color": "#112233", "fontStyle": 0 },
            { "start": 6, "end": 7, "text": "x", "scopes": ["source.outer", "keyword"], "color": "#112233", "fontStyle": 2 },
        ], []]);
        assert_eq!(replies[1], json!({ "id": 2, "themes": { "plain": { "tokens": tokens } } }));
    }
}
