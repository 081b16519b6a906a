//! Where things are in the checkout, and how files get there.

use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, process};

use miette::{IntoDiagnostic, Result, WrapErr};

/// The top of the checkout. It is looked for each time that xtask starts, since cargo does not
/// build a copied checkout again.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        // Cargo names the package that it runs.
        let start = path::absolute(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
        let start = start.unwrap_or_default();
        let top = start.ancestors().find(|folder| folder.join("tools/xtask").is_dir());
        top.unwrap_or(&start).into()
    });
    &ROOT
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
