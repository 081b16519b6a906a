//! The standard library's source, from which cargo builds `core` for the console.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use miette::{Result, miette};

use crate::cache::Cache;
use crate::process;
use crate::rust::{self, Rust};

const LIBRARY: &str = "lib/rustlib/src/rust/library";
/// The component is a few megabytes. Behind some firewalls rustup hangs instead of failing.
const RUSTUP_LIMIT: Duration = Duration::from_secs(90);

/// Makes the source available, and returns its folder.
pub fn ensure(cache: &Cache, rust: &Rust, sysroot: &Path) -> Result<PathBuf> {
    let library = sysroot.join(LIBRARY);
    let in_sysroot = || library.join("Cargo.lock").exists();
    if in_sysroot() {
        return Ok(library);
    }
    let version = rust::version();
    let name = format!("rust-src-{version}");

    let _lock = cache.lock("rustup")?;
    if in_sysroot() {
        return Ok(library);
    }
    if cache.get(&name).is_none() {
        eprintln!("Adding rust-src with rustup");
        let mut rustup = rust.command("rustup");
        let error = match process::run_within(
            rustup.args(["component", "add", "rust-src"]),
            RUSTUP_LIMIT,
        ) {
            Ok(()) if in_sysroot() => return Ok(library),
            Ok(()) => miette!("the rustc on PATH is not rustup's"),
            Err(error) => error,
        };
        if which::which("micromamba").is_err() {
            return Err(miette!(
                help = "check the network, or install micromamba to use conda-forge's copy",
                "could not add rust-src: {error}"
            ));
        }
        eprintln!("{error}; using conda-forge's copy");
    }
    let folder = cache.entry(&name, |folder| {
        process::run(
            Command::new("micromamba")
                .args(["create", "--yes", "--quiet", "--no-deps", "--override-channels"])
                .args(["--channel", "conda-forge", "--prefix"])
                .arg(folder.join("prefix"))
                .arg(format!("rust-src={version}")),
        )
    })?;
    Ok(folder.join("prefix").join(LIBRARY))
}
