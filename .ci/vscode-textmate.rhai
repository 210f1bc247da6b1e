//! vscode-textmate's own tokenizer tests. `TEST_CASES` names a copy of its `test-cases` folder.
import "../matrices/lib/held" as held;

let builtin_fails = #{
    "Issue #66": held::BUILTIN["feature:missing end"],
    "Issue #239 Wrong backreference escaping": held::BUILTIN["feature:back-reference in class"],
};

let tests = [];
for file in ["first-mate/tests.json", "suite1/tests.json", "suite1/whileTests.json"] {
    tests += tokenizer_tests(`${env("TEST_CASES")}/${file}`);
}
each("test", tests, |test| {
    if subject().name == "builtin" && test.name in builtin_fails {
        known_failure(builtin_fails[test.name]);
    }
    subject().run_test(test);
});
