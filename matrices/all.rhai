//! Every language. A grammar may fail only if it is listed here, with the reason.
//!
//! A grammar is "held" if it fails on any sample under any theme.
import "lib/bundles" as bundles;
import "lib/themes" as themes;

let score = matrix(bundles::ALL, themes::DEFAULT)
    .known_held("builtin", #{
        ahk2: "ferriki-textmate 1.3 cannot compile the pattern [^\\x00-\\xff]",
    })
    .compare(subject());
expect(score.newly_held, "the grammars held without a reason").to_be_empty();

record(#{
    triples: score.total,
    passed: score.passed,
    held: score.held,
    html_compared: score.html_compared,
});
