//! Reads a library's files, and judges them together. The build bakes what this accepts.

use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure};
use updraft_formats::cannon::Level;
use updraft_formats::task::{Class, Task};

use crate::cannon::Playable;
use crate::island;
use crate::library::Library;
use crate::room::{Listing, Room};
use crate::sort::{Id, Sort};
use crate::source::Source;
use crate::task::Flyable;

/// What a file with no mistake describes.
#[expect(clippy::large_enum_variant, reason = "there are few, and they are on a host")]
pub enum Checked {
    /// A task.
    Task(Flyable),
    /// A cannon level.
    Level(Playable),
    /// An island.
    Island(island::Baked),
}

/// The verdict on one file.
pub struct Verdict<'a> {
    /// What it is called in the pack.
    pub id: &'a Id,
    /// Where it is.
    pub path: &'a Path,
    /// What it describes, or its first mistake.
    pub result: Result<Checked>,
}

impl Library {
    /// Judges the files that are `chosen`, and any others that those break.
    ///
    /// Courses come first. Each island is baked when the iterator reaches it, which takes seconds.
    pub fn check(&self, chosen: impl Fn(&Id) -> bool) -> impl Iterator<Item = Verdict<'_>> {
        let judge = |(id, path)| Verdict { id, path, result: self.read(id, path) };
        let (islands, courses): (Vec<_>, _) =
            self.files().partition(|(id, _)| id.sort == Sort::Island);
        let mut courses: Vec<_> = courses.into_iter().map(judge).collect();

        // Whatever comes last is blamed when there is no room, so that should be the newcomer.
        let is_own = |it: &Verdict| matches!(&it.result, Ok(Checked::Task(it)) if it.task.class == Class::Own);
        courses.sort_by_key(|it| (chosen(it.id), is_own(it)));
        let mut room = self.room_beside_what_is_baked();
        for Verdict { id, path, result } in &mut courses {
            let listing = match result {
                Ok(Checked::Task(it)) => Listing::of_task(&it.task),
                Ok(Checked::Level(it)) => Some(Listing::of_level(&it.level)),
                Ok(Checked::Island(_)) | Err(_) => None,
            };
            if let Some(Err(error)) = listing.map(|it| room.admit(id, &path.display(), it)) {
                *result = Err(error);
            }
        }

        let relied_on = self.files.keys().filter(|id| id.sort != Sort::Level && chosen(id));
        let has_others = courses.iter().any(|it| !chosen(it.id) && it.result.is_err());
        let affected: Vec<_> =
            relied_on.filter(|_| has_others).flat_map(|id| self.dependents(id)).collect();
        courses.retain(|it| chosen(it.id) || it.result.is_err() && affected.contains(it.id));
        courses.into_iter().chain(islands.into_iter().filter(move |(id, _)| chosen(id)).map(judge))
    }

    fn read(&self, id: &Id, path: &Path) -> Result<Checked> {
        let checked = match id.sort {
            Sort::Task => Checked::Task(self.task(id)?),
            Sort::Level => Checked::Level(Playable::read(&Source::read(path)?, self)?),
            Sort::Island => Checked::Island(self.workshop.bake(path)?),
        };
        // A baked course holds the heights of its island, and cannot be fitted to another.
        if self.baked_bytes(id).is_ok_and(|old| *old != checked.bytes()) {
            let stranded =
                self.dependents(id).into_iter().filter(|it| !self.files.contains_key(it));
            let names: Vec<_> = stranded.map(|id| id.name).collect();
            ensure!(
                names.is_empty(),
                help = "rename the file, or else add all of those again along with it",
                "{}: the ROM has another {} of this name, which is needed by {}",
                path.display(),
                id.sort.noun(),
                names.join(", ")
            );
        }
        Ok(checked)
    }

    fn room_beside_what_is_baked(&self) -> Room {
        let listing = |id: &Id| -> Result<_> {
            let bytes = self.baked_bytes(id)?;
            Ok(match id.sort {
                Sort::Task => Listing::of_task(&Task::parse(bytes).into_diagnostic()?),
                _ => Some(Listing::of_level(&Level::parse(bytes).into_diagnostic()?)),
            })
        };
        let mut room = Room::default();
        let ids = [Sort::Task, Sort::Level].into_iter().flat_map(|sort| self.all(sort));
        for id in ids.filter(|id| !self.files.contains_key(id)) {
            // All of these were admitted when they were baked.
            if let Ok(Some(listing)) = listing(&id) {
                room.admit(&id, &format_args!("the ROM's {}", id.name), listing).ok();
            }
        }
        room
    }
}

impl Checked {
    /// Its main entry in the pack.
    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Task(it) => it.task.to_bytes().into(),
            Self::Level(it) => it.level.to_bytes().into(),
            Self::Island(it) => it.resident.clone(),
        }
    }
}
