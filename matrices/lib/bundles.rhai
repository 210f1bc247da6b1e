//! The grammars that the matrices are made of, by their names in tm-grammars.

// The languages of the core bundle.
export const CORE = [
    "bat", "c", "cpp", "csharp", "css", "docker", "go", "graphql", "html", "java", "javascript",
    "json", "jsonc", "jsx", "kotlin", "lua", "markdown", "php", "python", "ruby", "rust", "scss",
    "shellscript", "sql", "svelte", "swift", "toml", "tsx", "typescript", "vue", "xml", "yaml",
];

// The rest of the core bundle. Other grammars include these, so they have no samples of their own.
export const INCLUDED_ONLY = [
    "cpp-macro", "html-derivative", "vue-directives", "vue-html", "vue-interpolations",
    "vue-sfc-style-variable-injection",
];

// Every language.
export const ALL = [
    "abap", "actionscript-3", "ada", "ahk", "ahk2", "angular-html", "angular-ts", "apache", "apex",
    "apl", "applescript", "ara", "asciidoc", "asm", "astro", "awk", "ballerina", "bat", "beancount",
    "berry", "bibtex", "bicep", "bird2", "blade", "bsl", "c", "c3", "cadence", "cairo", "chapel",
    "clarity", "clojure", "cmake", "cobol", "codeowners", "codeql", "coffee", "common-lisp", "coq",
    "cpp", "crystal", "csharp", "css", "csv", "cue", "cypher", "d", "dart", "dax", "desktop",
    "diff", "docker", "dotenv", "dream-maker", "edge", "elixir", "elm", "emacs-lisp", "erb",
    "erlang", "fennel", "fish", "fluent", "fortran-fixed-form", "fortran-free-form", "fsharp",
    "gdresource", "gdscript", "gdshader", "genie", "gherkin", "gleam", "glimmer-js", "glimmer-ts",
    "glsl", "gn", "gnuplot", "go", "graphql", "groovy", "hack", "haml", "handlebars", "haskell",
    "haxe", "hcl", "hjson", "hlsl", "html", "http", "hurl", "hxml", "hy", "imba", "ini", "java",
    "javascript", "jinja", "jison", "json", "json5", "jsonc", "jsonl", "jsonnet", "jssm", "jsx",
    "julia", "just", "kdl", "kotlin", "kusto", "latex", "lean", "less", "liquid", "llvm", "log",
    "logo", "lua", "luau", "make", "markdown", "marko", "matlab", "mdc", "mdx", "mermaid",
    "mipsasm", "mojo", "moonbit", "move", "narrat", "nextflow", "nginx", "nim", "nix", "nushell",
    "objective-c", "objective-cpp", "ocaml", "odin", "openscad", "org", "pascal", "perl", "php",
    "pkl", "plsql", "po", "polar", "postcss", "powerquery", "powershell", "prisma", "prolog",
    "proto", "pug", "puppet", "purescript", "python", "qml", "qmldir", "qss", "r", "racket", "raku",
    "razor", "reg", "regexp", "rel", "riscv", "ron", "rosmsg", "rst", "ruby", "rust", "sas", "sass",
    "scala", "scheme", "scss", "sdbl", "shaderlab", "shellscript", "shellsession", "smalltalk",
    "solidity", "soy", "sparql", "splunk", "sql", "ssh-config", "stata", "stylus", "surrealql",
    "svelte", "swift", "system-verilog", "systemd", "talonscript", "tasl", "tcl", "templ",
    "terraform", "tex", "toml", "ts-tags", "tsv", "tsx", "turtle", "twig", "typescript", "typespec",
    "typst", "v", "vala", "vb", "verilog", "vhdl", "viml", "vue", "vue-vine", "vyper", "wasm",
    "wenyan", "wgsl", "wikitext", "wit", "wolfram", "xml", "xsl", "yaml", "zenscript", "zig",
];
