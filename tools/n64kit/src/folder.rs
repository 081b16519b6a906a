//! The folders that runs leave their files in. Each is locked, so no two runs share one.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr};

/// The folder of this name in `parent`, or a numbered one if that is in use, and its lock.
pub fn free(parent: &Path, stem: &str) -> Result<(PathBuf, File)> {
    let mut name = stem.to_string();
    let mut copies = 1;
    loop {
        let folder = parent.join(name);
        if let Some(lock) = lock(&folder)? {
            return Ok((folder, lock));
        }
        copies += 1;
        name = format!("{stem}-{copies}");
    }
}

/// Makes `folder` and locks it, unless another run has.
pub fn lock(folder: &Path) -> Result<Option<File>> {
    let locked =
        fs::create_dir_all(folder).and_then(|()| File::open(folder)).and_then(
            |handle| match handle.try_lock() {
                Ok(()) => Ok(Some(handle)),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error),
            },
        );
    locked.into_diagnostic().wrap_err_with(|| format!("cannot use the folder {}", folder.display()))
}
