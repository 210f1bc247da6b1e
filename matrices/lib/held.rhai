//! What the built-in tokenizer, ferriki-textmate 1.3, is known to get wrong, by cause.

export const BUILTIN = #{
    "feature:array in repository": "vscode-textmate ignores a repository entry that is an array; ferriki-textmate applies it",
    "feature:back-reference in class": "ferriki-textmate escapes a `-` in the text of a back-reference; in vscode-textmate 9.4 it can form a range",
    "feature:empty name": "ferriki-textmate makes a scope of an empty name",
    "feature:empty while": "vscode-textmate takes an empty `while` for none, so the rule ends at once; in ferriki-textmate it never ends",
    "feature:injection order": "of two injections with one priority, vscode-textmate takes the first in the file; ferriki-textmate sorts them by selector",
    "feature:long line": "both regex engines give up on a very long word or run of spaces; in a line of 1,000 bytes or more vscode-oniguruma searches another way, and matches",
    "feature:missing end": "a rule without `end` ends at once in vscode-textmate 9.4, and never in ferriki-textmate",
    "feature:null capture": "vscode-textmate starts a token at a capture that is `null`; ferriki-textmate does not",

    // Nested repositories work otherwise, so this holds one rule and not the feature.
    "html#/repository/math/repository/attribute":
        "vscode-textmate resolves a rule's includes in the repository that it first met the rule in, here MathML's; ferriki-textmate does not",
};
