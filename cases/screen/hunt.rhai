//! Searches for bytes that the app draws wrongly. A cause may be found only if lib/known.rhai lists it.
//! It needs Node, and runs with `--tier nightly`.
import "lib/families" as families;
import "lib/known" as known;

requires("pane.read.screen.v1");
let found = hunt_screens(#{ families: families::FAMILIES, held: known::KNOWN, seconds: 180 });

record(#{ findings: found.findings.len(), inputs: found.inputs, seed: found.seed });
