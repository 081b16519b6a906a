//! The source archive, from which `cargo install --path` builds the tools, and `make` the game.

use std::io;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use miette::{IntoDiagnostic, Result, WrapErr};
use walkdir::{DirEntry, WalkDir};

use crate::VERSION;

/// What it holds of the top of the checkout, where people also leave files of their own.
const TOP: [&str; 22] = [
    ".cargo",
    ".ci",
    ".github",
    ".gitignore",
    "CHANGELOG.md",
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "Makefile",
    "README.md",
    "assets",
    "crates",
    "docs",
    "examples",
    "ld",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "src",
    "tasks",
    "tests",
    "tools",
];
/// The start of 1980, as in the ZIP. `tar` warns of anything much older.
const DATE_S: u64 = 315_532_800;

/// The archive's file name and its bytes.
pub fn source_archive(root: &Path) -> Result<(String, Vec<u8>)> {
    let folder = format!("updraft64-{VERSION}-source");
    let bytes = pack(root, &folder).into_diagnostic().wrap_err("cannot pack the source")?;
    Ok((format!("{folder}.tar.gz"), bytes))
}

fn pack(root: &Path, folder: &str) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_source) {
        let path = entry?.into_path();
        if path.is_file() {
            let bytes = std::fs::read(&path)?;
            // With no owner and one date, two checkouts give the same bytes.
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 });
            header.set_mtime(DATE_S);
            let name = Path::new(folder).join(path.strip_prefix(root).map_err(io::Error::other)?);
            archive.append_data(&mut header, name, &bytes[..])?;
        }
    }
    archive.into_inner()?.finish()
}

fn is_source(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    match entry.depth() {
        0 => true,
        1 => TOP.contains(&&*name),
        _ => {
            name == ".gitignore"
                || !(name.starts_with('.') || name.ends_with('~') || name == "target")
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use flate2::read::GzDecoder;

    use super::*;

    #[test]
    fn it_holds_the_source_with_scripts_that_run_and_nothing_else() {
        let packed = || {
            let root = tempfile::tempdir().unwrap();
            for name in [".ci/run", "src/main.rs", "src/main.rs~", "dist/a.z64", "notes.txt"] {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, if name == ".ci/run" { "#!/bin/sh" } else { "#![no_std]" })
                    .unwrap();
            }
            pack(root.path(), "top").unwrap()
        };
        let bytes = packed();
        assert_eq!(bytes, packed());
        let mut archive = tar::Archive::new(GzDecoder::new(&bytes[..]));
        let listed = archive.entries().unwrap().map(Result::unwrap).map(|it| {
            format!("{} {:o}", it.path().unwrap().display(), it.header().mode().unwrap())
        });
        assert_eq!(listed.collect::<Vec<_>>(), ["top/.ci/run 755", "top/src/main.rs 644"]);
    }
}
