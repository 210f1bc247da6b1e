//! The grammar rules that the built-in tokenizer, ferriki-textmate 1.3, is known to get wrong.

const EMPTY_NAME = "ferriki-textmate makes a scope of an empty name";
const LONG_LINE = "both regex engines give up on a very long word; in a line of 1,000 bytes or more vscode-oniguruma searches another way, and matches";
const NO_END = "a rule without `end` ends at once in vscode-textmate 9.4, and never in ferriki-textmate";

export const BUILTIN = #{
    "html#/repository/math/repository/attribute":
        "vscode-textmate resolves a rule's includes in the repository that it first met the rule in, here MathML's; ferriki-textmate does not",
    "lua#/repository/comment/patterns/0/patterns/0": EMPTY_NAME,
    "php#/repository/var_basic/patterns/0": LONG_LINE,
    "xml#/repository/comments/patterns/0": NO_END,
    "xml#/repository/comments/patterns/1/patterns/0": NO_END,

    // The rest are not in core grammars.
    "mermaid#/repository/mermaid": LONG_LINE,
    // This key covers all of Racket's rules, because the mismatch shows in whichever rule the oracle
    // applies instead.
    "racket#/repository": "vscode-textmate ignores `lambda-onearg`, a repository entry that is an array; ferriki-textmate applies it",
    "stata#/patterns/15": EMPTY_NAME,
    "vhdl#/repository/while_pattern/patterns/0": EMPTY_NAME,
    "wikitext#/repository/wikitext/repository/redirect/patterns/0":
        "vscode-textmate starts a token at a capture that is `null`; ferriki-textmate does not",
};
