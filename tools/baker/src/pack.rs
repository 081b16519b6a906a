//! The cartridge's asset pack: how it is laid out, and all that goes into it.

use std::collections::BTreeMap;
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure, miette};
use rayon::prelude::*;
use updraft_autopilot::instructor_track;
use updraft_canvas::Art;
use updraft_formats::cannon::Level;
use updraft_formats::pack::Kind;
use updraft_formats::task::{Class, Task};
use updraft_game::Hosted;
use updraft_pack::{ALIGNMENT, Directory, Entry, Header, MAGIC};
use zerocopy::{FromZeros, IntoBytes};

use crate::check::Checked;
use crate::library::Library;
use crate::sort::{Id, Sort};
use crate::{folders, overlay, scenery, sound};

/// A flashcart holds 64 MiB, of which the program and the menu's pictures take some.
const MOST_BYTES: usize = 60 << 20;
/// The directory stays in RAM, at 48 bytes an entry.
const MOST_ENTRIES: usize = 1000;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Bakes the `assets` and `tasks` folders under `root`.
pub fn bake(root: &Path) -> Result<Vec<u8>> {
    folders::strays(root).next().map_or(Ok(()), Err)?;
    let assets = root.join("assets");
    let mut pack = Library::of_project(root)?.bake()?;
    for (name, bytes) in scenery::bake(&assets)? {
        pack.put(Kind::Art, name, bytes);
    }
    let art = overlay::bake(&assets)?;
    pack.put(Kind::Art, Art::ENTRY, art.resident);
    pack.put(Kind::Art, Art::SHEETS_ENTRY, art.sheets);
    for (name, bytes) in sound::bake(&assets)? {
        pack.put(Kind::Sound, &name, bytes);
    }
    pack.finish()
}

impl Library {
    /// What came baked, with every file baked into it. The error is the first mistake in any.
    pub fn bake(&self) -> Result<Pack> {
        let (mut pack, mut raced) = (self.baked.clone(), Vec::new());
        for verdict in self.check(|_| true) {
            let (checked, name) = (verdict.result?, verdict.id.name.as_str());
            pack.put(verdict.id.sort.kind(), name, checked.bytes());
            match checked {
                Checked::Task(it) if it.task.is_scored() && it.task.class <= Class::Own => {
                    raced.push((name, it));
                }
                Checked::Task(_) => drop(pack.0.remove(&key(Kind::Ghost, name))),
                Checked::Level(_) => {}
                Checked::Island(it) => pack.put(Kind::CloseUp, name, it.close_up),
            }
        }
        let ghosts = raced.par_iter().map(|(name, it)| {
            let track = instructor_track(&it.task, it.terrain()?).flatten().collect();
            Ok((key(Kind::Ghost, name), track))
        });
        pack.0.extend(ghosts.collect::<Result<Vec<_>>>()?);
        Ok(pack)
    }

    /// What came baked, with no course and with one more island, if that is a file.
    pub fn islands_only(&self, island: &str) -> Result<Pack> {
        let mut pack = self.baked.clone();
        let courses = [Kind::Task, Kind::Cannon, Kind::Ghost].map(u32::from);
        pack.0.retain(|key, _| !courses.contains(&key.0));
        if let Some(recipe) = self.files.get(&Id { sort: Sort::Island, name: island.into() }) {
            let baked = self.workshop.bake(recipe)?;
            pack.put(Kind::Island, island, baked.resident);
            pack.put(Kind::CloseUp, island, baked.close_up);
        }
        Ok(pack)
    }
}

/// A pack's entries, by their kind and their name.
#[derive(Clone, Debug, Default)]
pub struct Pack(BTreeMap<(u32, String), Vec<u8>>);

fn key(kind: Kind, name: &str) -> (u32, String) {
    (kind.into(), name.into())
}

impl Pack {
    /// Takes apart the pack of a ROM, which must be of this version of the game.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let directory = Directory::parse(bytes).into_diagnostic()?;
        let release = String::from_utf8_lossy(&directory.header.release);
        let release = release.trim_end_matches('\0');
        ensure!(
            release == RELEASE,
            "it is of version {release:?}, and this program of {RELEASE:?}"
        );
        let mut pack = Self::default();
        for entry in directory.all() {
            let contents = entry.of(bytes);
            ensure!(contents.len() == entry.bytes.get() as usize, "it is cut short");
            pack.0.insert((entry.kind.get(), entry.stem().into()), contents.into());
        }
        // Between releases the number says little, but a change of format or of physics shows.
        ensure!(
            pack.opening_digest(bytes)? == directory.header.opening_digest.get(),
            "it was built from other sources than this program"
        );
        Ok(pack)
    }

    /// An entry's bytes.
    pub fn get(&self, kind: Kind, name: &str) -> Option<&[u8]> {
        self.0.get(&key(kind, name)).map(Vec::as_slice)
    }

    /// The names of the entries of one kind, in order.
    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.0.keys().filter(move |key| key.0 == kind.into()).map(|key| key.1.as_str())
    }

    /// Adds an entry, or replaces one.
    pub fn put(&mut self, kind: Kind, name: &str, bytes: Vec<u8>) {
        self.0.insert(key(kind, name), bytes);
    }

    /// The bytes for a cartridge.
    pub fn finish(&self) -> Result<Vec<u8>> {
        let mut bytes = self.laid_out()?;
        let mut header = Header::parse(&bytes).into_diagnostic()?;
        header.opening_digest.set(self.opening_digest(&bytes)?);
        bytes[..size_of::<Header>()].copy_from_slice(header.as_bytes());
        Ok(bytes)
    }

    /// Starts the game on the host from this pack's `bytes`, after checking all that it trusts.
    fn opening_digest(&self, bytes: &[u8]) -> Result<u32> {
        let mut is_any_listed = false;
        for ((kind, name), bytes) in &self.0 {
            let island = if *kind == Kind::Task.into() {
                let task = Task::parse(bytes).into_diagnostic()?;
                is_any_listed |= task.class <= Class::Own;
                task.island
            } else if *kind == Kind::Cannon.into() {
                Level::parse(bytes).into_diagnostic()?.island
            } else {
                continue;
            };
            ensure!(self.get(Kind::Island, &island).is_some(), "{name} lacks its island, {island}");
        }
        ensure!(is_any_listed, "there is no task to list: add one to tasks/");
        Ok(Hosted::new(bytes, Default::default()).into_diagnostic()?.game.flight().digest())
    }

    fn laid_out(&self) -> Result<Vec<u8>> {
        let (count, bytes) = (self.0.len(), self.0.values().map(Vec::len).sum::<usize>());
        ensure!(
            count <= MOST_ENTRIES && bytes <= MOST_BYTES,
            "a cartridge has room for {MOST_ENTRIES} entries and {} MiB, and these are {count} \
             and {} MiB: leave out some islands or tasks",
            MOST_BYTES >> 20,
            bytes.div_ceil(1 << 20)
        );
        let entry_count = word(count).into();
        let header =
            Header { magic: MAGIC, entry_count, release: padded(RELEASE)?, ..Header::new_zeroed() };
        let mut directory = header.as_bytes().to_vec();
        let mut contents = Vec::new();
        for ((kind, name), bytes) in &self.0 {
            let entry = Entry {
                name: padded(name)?,
                kind: (*kind).into(),
                offset: word(header.directory_bytes() + contents.len()).into(),
                bytes: word(bytes.len()).into(),
            };
            directory.extend(entry.as_bytes());
            contents.extend(bytes);
            contents.resize(contents.len().next_multiple_of(ALIGNMENT), 0);
        }
        Ok([directory, contents].concat())
    }
}

fn padded<const BYTES: usize>(name: &str) -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    let too_long = || miette!("the name \"{name}\" is over {BYTES} bytes: rename the file");
    bytes.get_mut(..name.len()).ok_or_else(too_long)?.copy_from_slice(name.as_bytes());
    Ok(bytes)
}

fn word(count: usize) -> u32 {
    u32::try_from(count).expect("a pack is far below 4 GiB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_found_on_whole_cache_lines() {
        let mut pack = Pack::default();
        pack.put(Kind::Art, "one", vec![1; 5]);
        pack.put(Kind::Island, "one", vec![2; 40]);
        let bytes = pack.laid_out().unwrap();
        let entry = Directory::parse(&bytes).unwrap().find(Kind::Island, "one").unwrap();
        assert!((entry.offset.get() as usize).is_multiple_of(ALIGNMENT));
        assert_eq!(entry.of(&bytes), [2; 40]);
    }

    #[test]
    fn what_a_cartridge_cannot_hold_is_refused() {
        for (name, bytes, cause) in [(37, 0, "rename the file"), (1, MOST_BYTES + 1, "61 MiB")] {
            let mut pack = Pack::default();
            pack.put(Kind::Sound, &"x".repeat(name), vec![0; bytes]);
            assert!(pack.laid_out().unwrap_err().to_string().contains(cause));
        }
    }
}
