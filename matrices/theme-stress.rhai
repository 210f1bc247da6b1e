//! Three languages under every theme. The score is reported, and there is no gate.
import "lib/themes" as themes;

let score = matrix(["typescript", "markdown", "html"], themes::ALL).compare(subject());

record(#{
    triples: score.total,
    passed: score.passed,
    failing_themes: score.themes.filter(|name, theme| theme.rate < 1.0).keys(),
});
