expect([subject().name, oracle().name, highlighter("shiki").name]).to_equal(["builtin", "vscode-textmate", "shiki"]);
let want = oracle().highlight("json", "nord", "[1]\n");
let got = subject().highlight("json", "nord", "[1]\n");
expect(got).to_contain("html");
expect(compare_tokens(want.tokens, got.tokens)).to_be_empty();

got.tokens[0][0].color = "#123456";
let diff = compare_tokens(want.tokens, got.tokens)[0];
expect(diff).to_include(#{ line: 1, kind: "StyleMismatch", component: "theme resolver", got: #{ color: "#123456" }, want: #{ text: "[" } });
expect(diff).to_contain("message");
expect(compare_html("<a>", "<a>")).to_be_empty();
expect(compare_html("<a>", "<b>")[0].html).to_equal(#{ offset: 1, want: "<a>", got: "<b>" });

let score = matrix(["json"], ["nord"])
    .samples("../testdata/samples")
    .known_held("./another", #{ json: "it has no JSON" })
    .compare(subject());
expect(score).to_include(#{ total: 1, passed: 1, held: [], newly_held: [], html_compared: 0, html_not_compared: 1 });
record(#{ rate: score.rate, grammars: score.grammars, themes: score.themes });
