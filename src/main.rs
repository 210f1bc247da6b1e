//! The `rhaiform` command.

use include_dir::{Dir, DirEntry, File, include_dir};
use rhaiform::{CountingAllocator, ShippedFolders};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// These are here and not in the library, so that editing one rebuilds only this file.
static SHIPPED: ShippedFolders = &[
    ("cases", include_dir!("$CARGO_MANIFEST_DIR/cases")),
    ("golden", include_dir!("$CARGO_MANIFEST_DIR/golden")),
    ("matrices", include_dir!("$CARGO_MANIFEST_DIR/matrices")),
    (
        "",
        Dir::new(
            "",
            &[
                DirEntry::File(File::new("FIDELITY.md", include_bytes!("../FIDELITY.md"))),
                DirEntry::File(File::new(
                    "provenance.lock.json",
                    include_bytes!("../provenance.lock.json"),
                )),
            ],
        ),
    ),
];

fn main() -> std::process::ExitCode {
    rhaiform::main(SHIPPED)
}
