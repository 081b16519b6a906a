//! Gathers everything into the cartridge's asset pack.

use std::fs;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use updraft_canvas::Art;
use updraft_formats::pack::Kind;
use updraft_pack::{ALIGNMENT, Entry, Header, MAGIC};
use zerocopy::{FromZeros, IntoBytes};

use crate::{courses, island, overlay, scenery, sound};

/// The most that one island may take of the console's RAM, in bytes.
///
/// The assets have what the program leaves, so a ROM test checks that there is still this much.
pub const ISLAND_ROOM_BYTES: usize = 768 * 1024;

/// Bakes the `assets` and `tasks` folders under `root`.
pub fn bake(root: &Path) -> Result<Vec<u8>> {
    let assets = root.join("assets");
    let islands = assets.join("islands");
    let mut pack = Pack::default();
    // Tasks first: they are quick, and the likeliest to have a mistake.
    for (kind, name, bytes) in courses::bake(root)? {
        pack.add(kind, &name, bytes)?;
    }
    for (name, bytes) in scenery::bake(&assets)? {
        pack.add(Kind::Art, name, bytes)?;
    }
    let art = overlay::bake(&assets)?;
    pack.add(Kind::Art, Art::ENTRY, art.resident)?;
    pack.add(Kind::Art, Art::SHEETS_ENTRY, art.sheets)?;
    for (name, bytes) in sound::bake(&assets)? {
        pack.add(Kind::Sound, &name, bytes)?;
    }
    for (name, path) in files(&islands)? {
        let baked = bake_island(&path)?;
        pack.add(Kind::Island, &name, baked.resident)?;
        pack.add(Kind::CloseUp, &name, baked.close_up)?;
    }
    let mut pack = pack.finish();
    record_opening_digest(&mut pack)?;
    Ok(pack)
}

/// Brings [`Header::opening_digest`] up to date, as any change to a pack's tasks or islands needs.
pub fn record_opening_digest(pack: &mut [u8]) -> Result<()> {
    let mut header = Header::parse(pack).into_diagnostic()?;
    let opened = updraft_game::Hosted::new(pack, Default::default()).into_diagnostic()?;
    header.opening_digest.set(opened.game.flight().digest());
    pack[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    Ok(())
}

/// Bakes an island, and refuses one that the console has no room for.
pub fn bake_island(path: &Path) -> Result<island::Baked> {
    let baked = island::bake(path)?;
    fit_in_ram(path, baked.resident.len())?;
    Ok(baked)
}

fn fit_in_ram(path: &Path, bytes: usize) -> Result<()> {
    ensure!(
        bytes <= ISLAND_ROOM_BYTES,
        "{}: this island takes {bytes} bytes of RAM, and {ISLAND_ROOM_BYTES} is the most: \
         give it less land or smoother mountains",
        path.display()
    );
    Ok(())
}

/// A folder's TOML files with their stems, in order of name.
pub(crate) fn files(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot list {}", folder.display()))?;
    let mut files: Vec<_> = paths
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")))
        .filter_map(|path| Some((path.file_stem()?.to_string_lossy().into_owned(), path)))
        .filter(|(stem, _)| !stem.starts_with('.'))
        .collect();
    files.sort();
    Ok(files)
}

#[derive(Default)]
struct Pack(Vec<(Entry, Vec<u8>)>);

impl Pack {
    fn add(&mut self, kind: Kind, name: &str, bytes: Vec<u8>) -> Result<()> {
        let mut entry = Entry::new_zeroed();
        let most = entry.name.len();
        ensure!(name.len() <= most, "the name \"{name}\" is over {most} bytes: rename the file");
        entry.name[..name.len()].copy_from_slice(name.as_bytes());
        entry.kind.set(kind as u32);
        entry.bytes.set(word(bytes.len()));
        self.0.push((entry, bytes));
        Ok(())
    }

    fn finish(self) -> Vec<u8> {
        let entry_count = word(self.0.len()).into();
        let header = Header { magic: MAGIC, entry_count, ..Header::new_zeroed() };
        let mut directory = header.as_bytes().to_vec();
        let mut contents = Vec::new();
        for (mut entry, bytes) in self.0 {
            entry.offset.set(word(header.directory_bytes() + contents.len()));
            directory.extend(entry.as_bytes());
            contents.extend(bytes);
            contents.resize(contents.len().next_multiple_of(ALIGNMENT), 0);
        }
        [directory, contents].concat()
    }
}

fn word(count: usize) -> u32 {
    u32::try_from(count).expect("a pack is far below 4 GiB")
}

#[cfg(test)]
mod tests {
    use updraft_pack::Directory;

    use super::*;

    #[test]
    fn entries_are_found_on_whole_cache_lines() {
        let mut pack = Pack::default();
        pack.add(Kind::Task, "one", vec![1; 5]).unwrap();
        pack.add(Kind::Island, "one", vec![2; 40]).unwrap();
        let bytes = pack.finish();
        let entry = Directory::parse(&bytes).unwrap().find(Kind::Island, "one").unwrap();
        let offset = entry.offset.get() as usize;
        assert!(offset.is_multiple_of(ALIGNMENT));
        assert_eq!(bytes[offset..][..entry.bytes.get() as usize], [2; 40]);
    }

    #[test]
    fn an_island_is_refused_from_one_byte_over_its_room() {
        let fit = |bytes| fit_in_ram(Path::new("vast.toml"), bytes);
        fit(ISLAND_ROOM_BYTES).unwrap();
        let error = fit(ISLAND_ROOM_BYTES + 1).unwrap_err().to_string();
        assert!(error.starts_with("vast.toml: this island takes"), "{error}");
    }

    #[test]
    fn a_long_name_is_refused() {
        let error = Pack::default().add(Kind::Task, &"x".repeat(37), Vec::new()).unwrap_err();
        assert!(error.to_string().contains("rename the file"));
    }
}
