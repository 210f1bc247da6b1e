//! The core languages under eight popular themes.
import "lib/bundles" as bundles;
import "lib/themes" as themes;

let score = matrix(bundles::CORE, themes::POPULAR).compare(subject());
expect(score.held, "the held grammars").to_be_empty();

record(#{ triples: score.total, passed: score.passed, html_compared: score.html_compared });
