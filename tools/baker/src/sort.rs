//! The three sorts of file that people make courses from, and the names that they take.

use std::path::Path;

use miette::{Result, ensure, miette};
use toml::Table;
use updraft_formats::pack::Kind;
use updraft_formats::task::MOST_ISLAND_BYTES;
use updraft_pack::Entry;

use crate::task::fields::ascii;

/// Keys that give away what a file is meant to be, even with one of them misspelt.
const COURSE_KEYS: [&str; 4] = ["title", "briefing", "island", "scoring"];
const ISLAND_KEYS: [&str; 6] = ["seed", "climate", "palette", "airfield", "land", "heights"];

/// What a file describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// A flight.
    Task,
    /// A level of a cannon game.
    Level,
    /// An island.
    Island,
}

impl Sort {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Task, Self::Level, Self::Island];

    /// What a file with these keys is meant to be, if they say.
    pub fn of(keys: &Table) -> Option<Self> {
        let count = |of: &[&str]| of.iter().filter(|&&key| keys.contains_key(key)).count();
        match (count(&COURSE_KEYS), count(&ISLAND_KEYS)) {
            (course, island) if island > course => Some(Self::Island),
            (0, _) => None,
            _ if keys.contains_key("game") || keys.contains_key("gun") => Some(Self::Level),
            _ => Some(Self::Task),
        }
    }

    /// Where the project keeps such files.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Task => "tasks",
            Self::Level => "assets/cannon",
            Self::Island => "assets/islands",
        }
    }

    /// What messages call one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Task => "task",
            Self::Level => "cannon level",
            Self::Island => "island",
        }
    }

    /// What the pack calls one.
    pub fn kind(self) -> Kind {
        match self {
            Self::Task => Kind::Task,
            Self::Level => Kind::Cannon,
            Self::Island => Kind::Island,
        }
    }
}

/// One task, level or island of a cartridge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id {
    /// Which of the three it is.
    pub sort: Sort,
    /// Its name in the pack.
    pub name: String,
}

impl Id {
    /// A file is named by its stem. The game shows an island's, so that is spelt in ASCII.
    pub fn of_file(sort: Sort, path: &Path) -> Result<Self> {
        let (file, noun) = (path.display(), sort.noun());
        let stem = path.file_stem().unwrap_or_default().to_str();
        let stem = stem.ok_or_else(|| miette!("{file}: its name is not UTF-8: rename the file"))?;
        // Some editors add `.txt`, and some systems then hide it.
        ensure!(
            !stem.to_lowercase().ends_with(".toml"),
            "{file}: its name goes on after `.toml`: rename the file"
        );
        let (name, most_bytes) = match sort {
            Sort::Task | Sort::Level => (stem.to_owned(), Entry::MOST_NAME_BYTES),
            Sort::Island => {
                let unshowable = |letter| {
                    miette!("{file}: the game's font cannot show {letter:?}: rename the file")
                };
                (ascii(stem).map_err(unshowable)?, MOST_ISLAND_BYTES)
            }
        };
        ensure!(
            (1..=most_bytes).contains(&name.len()),
            "{file}: this {noun}'s name has {} bytes, and may have 1 to {most_bytes}: rename the file",
            name.len()
        );
        Ok(Self { sort, name })
    }
}
