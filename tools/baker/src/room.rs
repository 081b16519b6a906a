//! Sees that the menus and the save have room for every course.

use std::collections::HashMap;
use std::fmt::Display;

use miette::{Result, bail, ensure};
use updraft_formats::cannon::{Kind, Level};
use updraft_formats::lore::Chapter;
use updraft_formats::pack::MOST_COURSES;
use updraft_formats::task::{Class, Task};
use updraft_save::{Key, Save};

use crate::sort::Id;

/// What a save must be able to keep of a course that the menus list.
#[derive(Clone, Copy)]
pub struct Listing {
    has_score: bool,
    has_secrets: bool,
    /// For a free flight, what its island's places and discoveries are saved under.
    lore: Option<[Key; 2]>,
}

impl Listing {
    pub fn of_task(task: &Task) -> Option<Self> {
        let keys = Chapter::ALL.map(|chapter| Key::joined(&task.island, chapter.suffix()));
        let lore = (!task.is_scored()).then_some(keys);
        let has_score = task.is_scored() && !task.class.is_social();
        let listing = Self { has_score, has_secrets: !task.secrets.is_empty(), lore };
        (task.class != Class::None).then_some(listing)
    }

    pub fn of_level(level: &Level) -> Self {
        Self { has_score: level.kind != Kind::Duel, has_secrets: false, lore: None }
    }
}

/// The courses so far, and the save of a player who has won everything in them.
#[derive(Default)]
pub struct Room {
    /// Each with what messages call it.
    courses: HashMap<Key, (Id, String)>,
    save: Save,
}

impl Room {
    /// Takes in one more course, which messages call `file`, or else stays as it was.
    pub fn admit(&mut self, id: &Id, file: &dyn Display, listing: Listing) -> Result<()> {
        let key = Key::of(&id.name);
        match self.courses.get(&key) {
            Some((other, its_file)) if other.name == id.name => bail!(
                "{file}: a {} has the same name, {its_file}: rename the newer one",
                other.sort.noun()
            ),
            Some((_, its_file)) => {
                bail!("{file}: it would share a saved score with {its_file}: rename the newer one")
            }
            None => {}
        }
        ensure!(
            self.courses.len() < MOST_COURSES,
            "{file}: the menus have room for {MOST_COURSES} tasks and cannon levels, and are \
             full: leave some out"
        );
        let mut save = self.save.clone();
        let fits = (!listing.has_score || save.record_score(key, 0).is_ok())
            && (!listing.has_secrets || save.record_finds(key, 1).is_ok())
            && listing.lore.into_iter().flatten().all(|key| save.record_finds(key, 1).is_ok());
        ensure!(
            fits,
            "{file}: a save has no room for its score and secrets beside all the others: \
             leave out some of your own tasks or levels"
        );
        self.save = save;
        self.courses.insert(key, (id.clone(), file.to_string()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sort::Sort;

    const SCORED: Listing = Listing { has_score: true, has_secrets: false, lore: None };

    fn admit(names: &[String], listing: Listing) -> Result<(), String> {
        let mut room = Room::default();
        let id = |name: &String| Id { sort: Sort::Task, name: name.clone() };
        let result = names.iter().try_for_each(|name| room.admit(&id(name), name, listing));
        result.map_err(|error| error.to_string())
    }

    fn own(count: usize) -> Vec<String> {
        (0..count).map(|number| format!("mine-{number}")).collect()
    }

    #[test]
    fn names_that_share_a_key_are_refused() {
        let mut seen = HashMap::new();
        let mut names = (0..).map(|number| format!("task-{number}"));
        let pair = names.find_map(|name| Some([seen.insert(Key::of(&name), name.clone())?, name]));
        assert!(admit(&pair.unwrap(), SCORED).unwrap_err().contains("rename the newer one"));
    }

    #[test]
    fn more_courses_than_the_menus_hold_are_refused() {
        let unscored = Listing { has_score: false, ..SCORED };
        assert_eq!(admit(&own(160), unscored), Ok(()));
        let error = admit(&own(161), unscored).unwrap_err();
        assert!(error.starts_with("mine-160: the menus have room for 160"), "{error}");
    }

    #[test]
    fn courses_are_refused_from_the_first_that_a_save_could_not_keep() {
        let secretive = Listing { has_secrets: true, ..SCORED };
        assert_eq!(admit(&own(64), SCORED), Ok(()));
        assert_eq!(admit(&own(54), secretive), Ok(()));
        let error = admit(&own(55), secretive).unwrap_err();
        assert!(error.starts_with("mine-54: a save has no room"), "{error}");
    }
}
