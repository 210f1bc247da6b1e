//! Scripts that follow the manual keep working.

use super::version_1;
use crate::common::{Project, repository};

#[test]
fn every_function_works_in_every_form() {
    let project = version_1();
    project.line("check api faulted").exits(0);
    project.line("run api --tier later").exits(0).says("4 passed, 1 skipped, 1 known failure");
    assert_eq!(project.read("report-artifacts/every_function.note.txt"), "kept");
    project.line("explore api/explore --steps 5").exits(0);
    project.line("prove faulted").exits(0).says("9 of 9 faults caught");
}

#[test]
fn no_documented_function_is_left_out() {
    let entries = walkdir::WalkDir::new(repository("tests/compatibility")).into_iter().flatten();
    let scripts = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "rhai"));
    let code = String::from_iter(scripts.map(|it| std::fs::read_to_string(it.path()).unwrap()));
    let definitions = Project::new().line("docs --definitions").stdout;
    let names = definitions.lines().filter_map(|line| line.strip_prefix("fn ")?.split('(').next());
    let usages = Vec::from_iter(names.map(|name| match name.strip_prefix("get ") {
        Some(property) => format!(".{property}"),
        None => format!("{name}("),
    }));
    assert!(usages.len() > 150, "{usages:?}");
    let missing = Vec::from_iter(usages.iter().filter(|usage| !code.contains(*usage)));
    assert!(missing.is_empty(), "add these to every_function.rhai: {missing:?}");
}
