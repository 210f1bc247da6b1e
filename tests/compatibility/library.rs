//! A program that uses every item of the released Rust API. Most of the test is that it compiles.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use rhaiform::fidelity::{
    Component, Diff, DiffKind, Fixture, Highlighted, HtmlDifference, Snippet, Token, compare_html,
    compare_tokens,
};
use rhaiform::nebula::{Client, ClientError, DiscoveryError, Endpoint, Refusal};
use rhaiform::process::{Output, ProcessError, run};
use rhaiform::provenance::{HashError, sha256, sha256_file, sha256_tree};
use rhaiform::{Deadline, FileError, Stopped};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::common::{Project, repository};

const TOKEN: &str = "0123456789abcdef0123456789abcdef";

fn ample() -> Deadline {
    Deadline::after(Duration::from_secs(60))
}

/// The traits of each type.
const _: () = {
    const fn error<T: Error + Send + Sync + 'static>() {}
    const fn handle<T: Debug + Clone + Send + Sync>() {}
    const fn data<T: Debug + Clone + Eq + Serialize + DeserializeOwned + Send + Sync>() {}
    const fn shown<T: Display>() {}
    const fn small<T: Copy + Eq + Display>() {}
    const fn converts<A, B: From<A>>() {}

    let _ = (error::<ClientError>(), error::<DiscoveryError>(), error::<Refusal>());
    let _ =
        (error::<ProcessError>(), error::<HashError>(), error::<FileError>(), error::<Stopped>());
    let _ = (handle::<Client>(), handle::<Endpoint>(), handle::<Deadline>(), handle::<Refusal>());
    let _ = (data::<Fixture>(), data::<Highlighted>(), data::<Token>(), data::<Diff>());
    let _ = (data::<DiffKind>(), data::<Component>(), data::<Snippet>(), data::<HtmlDifference>());
    let _ = (
        shown::<Diff>(),
        shown::<Token>(),
        small::<DiffKind>(),
        small::<Component>(),
        small::<Stopped>(),
    );
    let _ = (
        converts::<Stopped, ClientError>(),
        converts::<Stopped, ProcessError>(),
        converts::<Stopped, HashError>(),
    );
    let _ = (converts::<FileError, DiscoveryError>(), converts::<FileError, HashError>());
};

/// The variants that the tests below do not meet, and the enums that can be matched in full.
#[allow(dead_code, reason = "it only has to compile")]
fn variants(stopped: Stopped, kind: DiffKind, component: Component) {
    let _: fn(u16, io::Error) -> _ = |port, cause| ClientError::Unreachable { port, cause };
    let _: [fn(String) -> _; 2] = [ClientError::Lost, ClientError::Malformed];
    let _: fn(String) -> _ = |searched| DiscoveryError::NotRunning { searched };
    let _: fn(String, String) -> _ = |program, cause| ProcessError::Failed { program, cause };
    let _ = (ClientError::Stopped(stopped), HashError::Stopped(stopped));

    let (Stopped::TimedOut(_) | Stopped::Interrupted) = stopped;
    let (Component::Tokenizer | Component::ThemeResolver | Component::Renderer) = component;
    let (DiffKind::BoundaryMismatch
    | DiffKind::ScopeMismatch
    | DiffKind::StyleMismatch
    | DiffKind::MissingToken
    | DiffKind::ExtraToken
    | DiffKind::HtmlMismatch) = kind;
}

#[test]
fn nebula() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let record = format!("{} {TOKEN}", listener.local_addr().unwrap().port());
    let refusal = json!({ "code": "no", "message": "never", "details": 1 });
    let answers = [Some(("result", json!(7))), Some(("error", refusal)), None];
    let server = thread::spawn(move || {
        for (answer, connection) in answers.into_iter().zip(listener.incoming().flatten()) {
            let line = BufReader::new(&connection).lines().next().unwrap().unwrap();
            let id = serde_json::from_str::<Value>(&line).unwrap()["id"].take();
            if let Some((key, value)) = answer {
                let reply = json!({ "protocol": "nebula.runtime", "version": 1, "id": id, "ok": key == "result", key: value });
                writeln!(&connection, "{reply}").unwrap();
            }
        }
    });

    let config = Project::with(&[("runtime.port", &record)]);
    let endpoint = Endpoint::read(&config.root()).unwrap();
    assert_eq!(endpoint, record.parse::<Endpoint>().unwrap());
    assert!(matches!("1".parse::<Endpoint>(), Err(DiscoveryError::Malformed { place: _ })));
    assert!(matches!(Endpoint::read(&config.temp()), Err(DiscoveryError::Unreadable(_))));

    let client = Client::new(endpoint);
    let ask = || -> Result<Value, ClientError> { client.request("a.b", &json!({}), &ample()) };
    assert_eq!(ask().unwrap(), 7);
    let Err(ClientError::Refused(Refusal { code, message, details, .. })) = ask() else {
        panic!("the request was not refused");
    };
    assert_eq!((code, message, details), ("no".to_owned(), "never".to_owned(), json!(1)));
    assert!(matches!(ask(), Err(ClientError::Closed)));
    server.join().unwrap();
}

#[test]
fn process() {
    let sh = |script| {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        command
    };
    let output = run(sh("cat; printf err >&2; exit 3"), "in", &ample()).unwrap();
    assert_eq!(json!(output), json!({ "code": 3, "stdout": "in", "stderr": "err" }));
    let Output { code, stdout, stderr, .. } = output;
    assert_eq!((code, stdout, stderr), (3_i32, "in".to_owned(), "err".to_owned()));

    let missing = run(Command::new("no-such-program"), "", &ample());
    assert!(matches!(missing, Err(ProcessError::Start { program: _, cause: _ })));
    let limit = Duration::from_millis(20);
    let late = run(sh("sleep 300"), "", &Deadline::after(limit));
    assert!(matches!(late, Err(ProcessError::Stopped(Stopped::TimedOut(after))) if after == limit));
}

#[test]
fn provenance() {
    let project = Project::with(&[("a.txt", "abc")]);
    let hash: String = sha256("abc");
    assert!(hash.starts_with("ba7816bf") && hash == sha256(b"abc"));
    assert_eq!(sha256_file(&project.path("a.txt"), &ample()).unwrap(), hash);
    let tree = |glob| sha256_tree(&project.root(), glob, &ample());
    assert_eq!(tree("*.txt").unwrap(), BTreeMap::from([("a.txt".to_owned(), hash)]));
    assert!(matches!(tree("["), Err(HashError::Glob { glob: _, cause: _ })));
    assert!(matches!(sha256_file(&project.path("b.txt"), &ample()), Err(HashError::File(_))));
}

#[test]
fn fidelity() {
    let path = repository("tests/compatibility/version_1/testdata/golden/go__go.json");
    let Fixture { vsctm_version, grammar, grammar_source_hash, source, mut themes }: Fixture =
        serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    assert_eq!([vsctm_version, grammar], ["9.4.0", "go"]);
    assert!(grammar_source_hash.ends_with(&sha256(source)));
    let Highlighted { tokens, html } = themes.remove("github-dark").unwrap();
    assert_eq!(compare_html(&html, &html), None);

    let scopes = tokens[0][0].scopes.iter().map(String::as_str).collect();
    let black: Token<&str> =
        Token { start: 0_usize, end: 7, text: "package", scopes, color: "#000", font_style: 0_u8 };
    let Diff { line, kind, component, want, got, snippet, html, .. } =
        compare_tokens(&tokens, &[vec![black]]).remove(0);
    assert_eq!((line, kind, component), (1, DiffKind::StyleMismatch, Component::ThemeResolver));
    assert_eq!((want.as_ref(), &*got.unwrap().color, html), (tokens[0].first(), "#000", None));
    let Snippet { before, marked, after } = snippet.unwrap();
    assert_eq!([before, marked, after], ["", "package", " main // é"]);

    let differs = HtmlDifference { offset: 1, want: "<a>".into(), got: "<b>".into() };
    assert_eq!(compare_html("<a>", "<b>").unwrap().html, Some(differs));
}
