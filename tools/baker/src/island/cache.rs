//! Keeps baked islands in memory and on disk, under a digest of all that went into them.
//!
//! The cache only saves time: whatever cannot be read or written is baked again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use miette::Result;

/// Only the newest files are kept.
const MOST_FILES: usize = 48;

/// The entries of one bake.
pub type Entries = Vec<Vec<u8>>;

/// The entries that `bake` gives for `sources`, which must be all that it reads.
pub fn fetch(
    folder: Option<&Path>,
    sources: impl Hash,
    bake: impl FnOnce() -> Result<Entries>,
) -> Result<Entries> {
    static MEMORY: Mutex<BTreeMap<u64, Entries>> = Mutex::new(BTreeMap::new());
    let key = digest((env!("ISLAND_CODE_DIGEST"), sources));
    // Held while baking, which uses every core: other threads wait, and then find the result.
    let mut memory = MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(entries) = memory.get(&key) {
        return Ok(entries.clone());
    }
    let shelf = folder.map(|folder| Shelf(folder.into()));
    let entries = match shelf.as_ref().and_then(|shelf| shelf.load(key)) {
        Some(entries) => entries,
        None => {
            let entries = bake()?;
            shelf.and_then(|shelf| shelf.store(key, &entries).ok());
            entries
        }
    };
    memory.insert(key, entries.clone());
    Ok(entries)
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// A folder of bakes. A file is a digest of its key and entries, then each entry after its length.
struct Shelf(PathBuf);

impl Shelf {
    fn path(&self, key: u64) -> PathBuf {
        self.0.join(format!("{key:016x}"))
    }

    fn load(&self, key: u64) -> Option<Entries> {
        let bytes = fs::read(self.path(key)).ok()?;
        let (check, mut rest) = bytes.split_first_chunk()?;
        let mut entries = Entries::new();
        while let Some((length, after)) = rest.split_first_chunk() {
            let (entry, after) = after.split_at_checked(usize::from_le_bytes(*length))?;
            entries.push(entry.to_vec());
            rest = after;
        }
        (u64::from_le_bytes(*check) == digest((key, &entries))).then_some(entries)
    }

    fn store(&self, key: u64, entries: &Entries) -> io::Result<()> {
        let mut bytes = digest((key, entries)).to_le_bytes().to_vec();
        for entry in entries {
            bytes.extend(entry.len().to_le_bytes());
            bytes.extend(entry);
        }
        fs::create_dir_all(&self.0)?;
        // Renamed into place, so that another process never finds half a file.
        let draft = self.path(key).with_extension(std::process::id().to_string());
        fs::write(&draft, bytes)?;
        fs::rename(draft, self.path(key))?;

        let mut paths = files(&self.0);
        paths.sort_by_cached_key(|it| File::open(it).and_then(|it| it.metadata()?.modified()).ok());
        paths.iter().rev().skip(MOST_FILES).try_for_each(fs::remove_file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_cut_short_or_damaged_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let (shelf, entries) = (Shelf(folder.path().join("new")), vec![vec![1, 2, 3], vec![4]]);
        shelf.store(7, &entries).unwrap();
        assert_eq!(shelf.load(7), Some(entries));
        let whole = fs::read(shelf.path(7)).unwrap();
        for place in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[place] ^= 0x80;
            for bytes in [&whole[..place], &damaged] {
                fs::write(shelf.path(7), bytes).unwrap();
                assert_eq!(shelf.load(7), None);
            }
        }
    }

    #[test]
    fn old_files_make_way() {
        let folder = tempfile::tempdir().unwrap();
        for key in (0..).take(MOST_FILES + 8) {
            Shelf(folder.path().into()).store(key, &Entries::new()).unwrap();
        }
        assert_eq!(files(folder.path()).len(), MOST_FILES);
    }
}
