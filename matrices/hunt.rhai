//! Searches the core languages for mismatches that the samples miss. A rule may fail only if it is
//! listed here, with the reason.
import "lib/bundles" as bundles;
import "lib/themes" as themes;

let found = matrix(bundles::CORE, themes::DEFAULT)
    .known_held("builtin", #{
        "html#/repository/math/repository/attribute":
            "vscode-textmate resolves a rule's includes in the repository that it first met the rule in, here MathML's; ferriki-textmate 1.3 does not",
        "lua#/repository/comment/patterns/0/patterns/0":
            "ferriki-textmate 1.3 makes a scope of an empty name",
        "vhdl#/repository/while_pattern/patterns/0":
            "ferriki-textmate 1.3 makes a scope of an empty name",
    })
    .hunt(subject(), #{ seconds: 180 });

record(#{ findings: found.findings.len(), rules: found.rules, reached: found.reached, seed: found.seed });
