//! Packs the samples and fixtures that `init --highlighter` writes. The fixtures alone are 9 MB, and pack to a twentieth.

use std::fs::File;
use std::path::Path;
use std::{env, io};

use flate2::Compression;
use flate2::write::GzEncoder;

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let file = File::create(Path::new(&out).join("testdata.tar.gz"))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    println!("cargo::rerun-if-changed=testdata");
    archive.append_dir_all("testdata", "testdata")?;
    archive.into_inner()?.finish().map(drop)
}
