//! Reading and writing whole files, with errors that name them.

use std::path::Path;
use std::{fs, process};

use miette::{IntoDiagnostic, Result, WrapErr};

/// Reads a file.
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
