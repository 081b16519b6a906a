//! The asset pack, baked again only when its sources or the baker have changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_baker::folders::SOURCE_FOLDERS;

use crate::workspace;

/// The pack's bytes.
pub fn baked() -> Result<Vec<u8>> {
    let key =
        fingerprint().into_diagnostic().wrap_err("cannot read the pack's sources")?.to_be_bytes();
    // The fingerprint and the pack share a file, so that they cannot get out of step.
    let path = workspace::target("pack.cache");
    if let Some(pack) = fs::read(&path).unwrap_or_default().strip_prefix(&key) {
        return Ok(pack.into());
    }
    eprintln!("Baking the asset pack");
    let pack = updraft_baker::pack::bake(workspace::root())?;
    workspace::write(&path, &[&key[..], &pack].concat())?;
    Ok(pack)
}

fn fingerprint() -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    let baker = fs::metadata(env::current_exe()?)?;
    (baker.len(), baker.modified()?).hash(&mut hasher);
    for folder in SOURCE_FOLDERS {
        hash_tree(&workspace::root().join(folder), &mut hasher)?;
    }
    Ok(hasher.finish())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.hash(hasher);
    if !path.is_dir() {
        // An editor's lock file can be a link to nowhere. The baker reports what it misses.
        fs::read(path).ok().hash(hasher);
        return Ok(());
    }
    let mut entries =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash_tree(entry, hasher))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_adding_or_renaming_a_source_changes_the_fingerprint() {
        let scratch = tempfile::tempdir().unwrap();
        let file = |name| scratch.path().join("islands").join(name);
        let hash = || {
            let mut hasher = DefaultHasher::new();
            hash_tree(scratch.path(), &mut hasher).unwrap();
            hasher.finish()
        };
        let mut seen = std::collections::BTreeSet::new();
        for (name, text) in [("a", "1"), ("a", "2"), ("b", "")] {
            workspace::write(&file(name), text.as_bytes()).unwrap();
            assert!(seen.insert(hash()));
        }
        fs::rename(file("b"), file("c")).unwrap();
        assert!(seen.insert(hash()));
        assert!(!seen.insert(hash()));
    }
}
