//! Packs what `init --highlighter` writes. The fixtures alone are 9 MB, and pack to a twentieth.

use std::fs::File;
use std::path::Path;
use std::{env, io};

use flate2::Compression;
use flate2::write::GzEncoder;

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let file = File::create(Path::new(&out).join("highlighter.tar.gz"))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    for folder in ["matrices", "testdata"] {
        println!("cargo::rerun-if-changed={folder}");
        archive.append_dir_all(folder, folder)?;
    }
    archive.into_inner()?.finish().map(drop)
}
