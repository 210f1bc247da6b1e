//! Small matrices on the real oracles.

use std::fs;

use super::freshness::Staleness;
use super::freshness::Staleness::{Changed, LeftOver, Missing};
use super::schedule::MatrixSpec;
use crate::data::tokens::{DiffKind, Score, Triple};
use crate::fidelity::testing::TestProject;
use crate::fidelity::{Adapter, Fixture, Highlighters, SampleFolder};
use crate::provenance::sha256;
use crate::support::files;

const EXAMPLE: &str = include_str!("../../../adapters/example.mjs");

fn matrix(project: &TestProject) -> MatrixSpec {
    project.write("samples/ini.sample", "[é]\r\na = 1\r\n");
    project.write("samples/json.txt", "{ \"a\": 1 }");
    MatrixSpec {
        folder: "golden".into(),
        grammars: vec!["json".into(), "ini".into()],
        themes: vec!["nord".into(), "github-light".into()],
        samples: SampleFolder { path: project.path("samples"), may_be_tree: false },
        ..MatrixSpec::default()
    }
}

fn staleness(matrix: &MatrixSpec, highlighters: &Highlighters<'_>) -> Vec<Staleness> {
    matrix
        .check(None, highlighters, &|_| {})
        .unwrap()
        .stale
        .into_iter()
        .map(|stale| stale.staleness)
        .collect()
}

#[test]
fn the_oracle_is_asked_only_if_the_cache_has_no_valid_entry() {
    let project = TestProject::new();
    let (matrix, highlighters) = (matrix(&project), project.highlighters());
    let cold = matrix.generate(None, &highlighters, &|_| {}).unwrap();
    assert_eq!((cold.made, cold.written), (2, 0));

    let out = matrix.generate(Some(&project.path("out")), &highlighters, &|_| {}).unwrap();
    assert_eq!((out.made, out.written, &out.digests), (0, 2, &cold.digests));
    let text = files::read_text(&project.path("out/ini__ini.json")).unwrap();
    assert_eq!(cold.digests["golden/ini__ini.json"], format!("sha256:{}", sha256(&text)));
    assert!(
        text.starts_with("{\n  \"vsctmVersion\": \"9.4.0\",\n  \"grammar\": \"ini\",\n"),
        "{text}"
    );
    let fixture: Fixture = serde_json::from_str(&text).unwrap();
    assert_eq!(fixture.source, "[é]\na = 1\n");
    assert_eq!(fixture.themes["github-light"].tokens[1][0].color, "#D73A49");

    let entry = fs::read_dir(project.path("cache")).unwrap().next().unwrap().unwrap().path();
    fs::write(&entry, files::read_text(&entry).unwrap().replacen("#", "#0", 1)).unwrap();
    let repaired = matrix.generate(None, &highlighters, &|_| {}).unwrap();
    assert_eq!((repaired.made, repaired.digests), (1, cold.digests));

    project.write("samples/json.txt", "[]");
    assert_eq!(matrix.generate(None, &highlighters, &|_| {}).unwrap().made, 1);
}

#[test]
fn a_command_as_oracle_is_never_cached_and_its_failure_writes_nothing() {
    let project = TestProject::new();
    let (matrix, highlighters) = (matrix(&project), project.with_oracle(project.adapter(EXAMPLE)));
    matrix.generate(None, &highlighters, &|_| {}).unwrap();
    project.adapter("process.exit(7)");
    let error = matrix
        .generate(Some(&project.path("out")), &highlighters, &|_| {})
        .unwrap_err()
        .to_string();
    assert!(error.contains("exit code 7") && error.ends_with("1 more failed"), "{error}");
    assert!(!project.path("out").exists());
    let error = matrix.compare(&Adapter::Shiki, &highlighters, &|_| {}).unwrap_err();
    assert!(
        crate::support::blame::Blamed::blame(&error) == crate::support::blame::Blame::Setup
            && error.to_string().contains("the oracle `node"),
        "{error}"
    );
}

#[test]
fn committed_fixtures_must_be_there_whole_and_fresh() {
    let project = TestProject::new();
    let matrix = MatrixSpec { committed: Some(project.path("golden")), ..matrix(&project) };
    let highlighters = project.highlighters();
    let refusal =
        || matrix.compare(&Adapter::Shiki, &highlighters, &|_| {}).unwrap_err().to_string();
    assert!(refusal().ends_with("is missing"));
    matrix.generate(None, &highlighters, &|_| {}).unwrap();
    assert_eq!(staleness(&matrix, &highlighters), []);

    project.write("samples/ini.sample", "b = 2");
    assert!(refusal().contains("ini__ini.json is stale"));
    project.write("golden/ini__ini.json", "{");
    assert!(refusal().contains("cannot parse the fixture"));
    fs::rename(project.path("golden/json__json.json"), project.path("golden/old__old.json"))
        .unwrap();
    assert_eq!(
        staleness(&matrix, &highlighters),
        [Changed(Some("all of it, since the file is damaged".into())), Missing, LeftOver]
    );
}

#[test]
fn cached_fixtures_must_match_the_lock() {
    let project = TestProject::new();
    let (mut matrix, highlighters) = (matrix(&project), project.highlighters());
    let mut locked = matrix.generate(None, &highlighters, &|_| {}).unwrap().digests;
    matrix.locked = Some(locked.clone());
    matrix.generate(None, &highlighters, &|_| {}).unwrap();

    locked.insert("golden/ini__ini.json".into(), "sha256:0".into());
    locked.extend(["golden/x__x.json", "golden-all/x__x.json"].map(|key| (key.into(), "".into())));
    matrix.locked = Some(locked);
    let error = matrix.compare(&Adapter::Shiki, &highlighters, &|_| {}).unwrap_err().to_string();
    assert!(error.contains("golden/ini__ini.json") && error.contains("the lock has sha256:0"));
    assert_eq!(staleness(&matrix, &highlighters), [Changed(None), LeftOver]);
}

#[test]
fn shards_add_up_to_one_run() {
    let project = TestProject::new();
    let (matrix, highlighters, subject) =
        (matrix(&project), project.highlighters(), project.adapter(EXAMPLE));
    let run = |shard: Option<&str>| {
        let matrix =
            MatrixSpec { shard: shard.map(|shard| shard.parse().unwrap()), ..matrix.clone() };
        let triples = matrix.compare(&subject, &highlighters, &|_| {}).unwrap().triples;
        Vec::from_iter(triples.into_iter().map(|triple| Triple { seconds: 0.0, ..triple }))
    };
    let whole = run(None);
    assert_eq!([run(Some("1/3")), run(Some("2/3")), run(Some("3/3"))].concat(), whole);
    assert_eq!(Score::of(&whole).held, ["ini", "json"]);
    assert_eq!(whole[0].diffs[0].kind, DiffKind::BoundaryMismatch);
    assert_eq!(whole[0].excerpt.as_ref().unwrap().background, "#fff");
}

#[test]
fn html_is_compared_when_both_sides_render() {
    let project = TestProject::new();
    let matrix = matrix(&project);
    for (oracle, compared) in [(Adapter::VscodeTextmate, 0), (Adapter::Shiki, 4)] {
        let triples =
            matrix.compare(&Adapter::Shiki, &project.with_oracle(oracle), &|_| {}).unwrap();
        let score = Score::of(&triples.triples);
        assert_eq!((score.overall.passed, score.html_compared), (4, compared));
    }
}

#[test]
fn a_mistaken_name_is_refused_before_any_work() {
    let project = TestProject::new();
    let refusal = |matrix: MatrixSpec| {
        matrix.generate(None, &project.highlighters(), &|_| {}).unwrap_err().to_string()
    };
    let with_grammar = |name: &str| MatrixSpec { grammars: vec![name.into()], ..matrix(&project) };
    assert!(refusal(with_grammar("pyhton")).ends_with("did you mean `python`?"));
    assert!(refusal(with_grammar("go")).contains("no sample for `go`"));
    let with_themes = |themes| MatrixSpec { themes, ..matrix(&project) };
    assert!(refusal(with_themes(vec!["Nord".into()])).ends_with("did you mean `nord`?"));
    assert_eq!(refusal(with_themes(vec![])), "at least one theme is needed");
}
