//! Pins files with no help from npm, in the keys that matrices/lib/provenance.rhai leaves out.
pin(#{
    lock: "pins.lock.json",
    "module": "released",
    grammars: #{ folder: "golden" },
    bundles: [#{ core: "golden", full: "golden", glob: "*.json" }],
});
