//! Searches the core languages for mismatches that the samples miss. A rule may fail only if it is
//! listed as held, with the reason.
import "lib/bundles" as bundles;
import "lib/held" as held;
import "lib/themes" as themes;

let found = matrix(bundles::CORE, themes::DEFAULT)
    .known_held("builtin", held::BUILTIN)
    .hunt(subject(), #{ seconds: 180 });

record(#{ findings: found.findings.len(), rules: found.rules, reached: found.reached, seed: found.seed });
