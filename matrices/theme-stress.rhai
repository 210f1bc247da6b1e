//! Three languages under every theme. It reports the score, and a mismatch does not fail it.
import "lib/themes" as themes;

let score = matrix(["typescript", "markdown", "html"], themes::ALL).compare(subject());

record(#{
    triples: score.total,
    passed: score.passed,
    failing_themes: score.themes.filter(|name, theme| theme.rate < 1.0).keys(),
});
