//! One tiny grammar or theme for each feature of vscode-textmate, so that a failure names the feature.
import "lib/held" as held;

each("feature", tokenizer_tests("lib/features.json"), |test| {
    let reason = held::BUILTIN.get(`feature:${test.name}`);
    if reason != () && subject().name == "builtin" {
        known_failure(reason);
    }
    subject().run_test(test);
});
