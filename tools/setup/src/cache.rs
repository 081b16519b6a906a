//! The per-user folder of downloads.

use std::env;
use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, miette};

/// A folder of entries, each of which is either complete or absent.
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// `UPDRAFT_CACHE`, or else `updraft64` in the user's cache folder.
    pub fn locate() -> Result<Self> {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user_cache = || variable("XDG_CACHE_HOME").or(Some(env::home_dir()?.join(".cache")));
        let folder = variable("UPDRAFT_CACHE")
            .or_else(|| Some(user_cache()?.join("updraft64")))
            .ok_or_else(|| miette!(help = "set UPDRAFT_CACHE", "there is no home folder"))?;
        Ok(Self { folder: path::absolute(folder).into_diagnostic()? })
    }

    /// Where an entry goes.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The entry's folder, if it is complete.
    pub fn get(&self, name: &str) -> Option<PathBuf> {
        Some(self.path(name)).filter(|folder| folder.is_dir())
    }

    /// The entry's folder. If it is absent, `fill` is given an empty folder, which takes the
    /// entry's name only on success: an interrupted run leaves nothing that looks complete.
    pub fn entry(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if let Some(folder) = self.get(name) {
            return Ok(folder);
        }
        let _lock = self.lock(name)?;
        if let Some(folder) = self.get(name) {
            return Ok(folder);
        }
        let (folder, partial) = (self.path(name), self.path(&format!("{name}.partial")));
        eprintln!("Setting up {name} in {}", self.folder.display());
        let staged = || {
            if partial.exists() {
                fs::remove_dir_all(&partial).into_diagnostic()?;
            }
            fs::create_dir(&partial).into_diagnostic()?;
            fill(&partial)?;
            fs::rename(&partial, &folder).into_diagnostic()
        };
        staged().wrap_err_with(|| format!("could not set up {name}; run again to resume"))?;
        Ok(folder)
    }

    /// Keeps other runs from `name` until the file is dropped or this process ends.
    pub fn lock(&self, name: &str) -> Result<File> {
        let locked = || {
            fs::create_dir_all(&self.folder)?;
            let file = File::create(self.path(&format!("{name}.lock")))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    eprintln!("Waiting for another run to set up {name}");
                    file.lock()?;
                }
                other => other?,
            }
            std::io::Result::Ok(file)
        };
        locked().map_err(|error| {
            miette!(
                help = "set UPDRAFT_CACHE to a folder that you can write to",
                "cannot use {} as the cache: {error}",
                self.folder.display()
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::thread;

    use miette::bail;

    use super::*;

    #[test]
    fn an_interrupted_entry_starts_afresh() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache { folder: scratch.path().join("cache") };
        let interrupted = cache.entry("tool", |folder| {
            fs::write(folder.join("half"), "").unwrap();
            bail!("the network went away")
        });
        assert!(interrupted.is_err());
        assert_eq!(cache.get("tool"), None);

        let fill = |folder: &Path| fs::write(folder.join("whole"), "").into_diagnostic();
        let folder = cache.entry("tool", fill).unwrap();
        assert!(folder.join("whole").exists() && !folder.join("half").exists());
    }

    #[test]
    fn parallel_runs_fill_an_entry_once() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache { folder: scratch.path().into() };
        let fills = AtomicU32::new(0);
        let fill = |_: &Path| {
            fills.fetch_add(1, Ordering::Relaxed);
            thread::yield_now();
            Ok(())
        };
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| cache.entry("tool", fill).unwrap());
            }
        });
        assert_eq!(fills.into_inner(), 1);
    }
}
