//! A highlighter must give the tokens of vscode-textmate. Name yours with --subject.

// To add a grammar: name it here, write testdata/samples/NAME.sample, and run
// `rhaiform generate`, `rhaiform lock` and `rhaiform run matrices --update`.
let score = matrix(["go", "json", "toml"], ["github-light", "github-dark"])
    .committed("../testdata/golden")
    .documented("../FIDELITY.md")
    .compare(subject());
expect(score.held, "the held grammars").to_be_empty();

record(#{ triples: score.total, passed: score.passed });
