//! What the lock pins, and where that is. `npm:` is the folder of the installed packages.

pin(#{
    lock: "../../provenance.lock.json",
    packages: "../../adapters/package-lock.json",
    screen_packages: "../../adapters/screens/package-lock.json",
    artifacts: #{ "onig.wasm": "npm:vscode-oniguruma/release/onig.wasm" },
    grammars: #{ folder: "npm:tm-grammars/grammars", glob: "*.json" },
    index: "npm:tm-grammars/index.js",
    themes: #{ folder: "npm:tm-themes/themes", glob: "*.json" },
    samples: #{ folder: "../../testdata/samples" },
    fixtures: [#{ folder: "../../testdata/golden", glob: "*.json" }],
});
