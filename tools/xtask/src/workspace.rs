//! Where things are in the checkout, and how files get there.

use std::path::{self, Path, PathBuf};
use std::{env, fs, process};

use miette::{IntoDiagnostic, Result, WrapErr};

/// The top of the checkout.
pub fn root() -> &'static Path {
    let this_package = Path::new(env!("CARGO_MANIFEST_DIR"));
    this_package.ancestors().nth(2).unwrap_or(this_package)
}

/// A folder of that name in cargo's build folder.
pub fn target(name: &str) -> PathBuf {
    let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|folder| path::absolute(folder).ok());
    chosen.unwrap_or_else(|| root().join("target")).join(name)
}

/// A file or folder among the finished products.
pub fn dist(name: &str) -> PathBuf {
    root().join("dist").join(name)
}

/// Reads a file; the error names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).into_diagnostic().wrap_err_with(|| format!("cannot read {}", path.display()))
}

/// Replaces a file in one step, so that no reader ever sees half of it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension(format!("{}.partial", process::id()));
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path))
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot write {}", path.display()))
}
