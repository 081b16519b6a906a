//! The player's progress through the catalogue: what is open, and what has been won.

use core::ops::Range;

use pinned_init::{Init, init};
use updraft_flight::Medal;
use updraft_formats::lore::Chapter;
use updraft_formats::task::CraftKind;
use updraft_save::{Full, Key, Save};

use crate::catalogue::{Catalogue, Course, Discipline, Page, Wing};

/// A save holds the best licence's place in these.
const LICENCES: [Option<Medal>; 5] =
    [None, Some(Medal::Bronze), Some(Medal::Silver), Some(Medal::Gold), Some(Medal::Perfect)];

/// How far the player has got with a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The class before it lacks a medal, or it needs more silver medals.
    Locked,
    /// Never finished, or never scored.
    Open,
    /// The best score.
    Scored(u8),
    /// In free flight, the hidden things.
    Found {
        /// How many have been found.
        count: u8,
        /// How many there are.
        of: u8,
    },
}

impl Standing {
    /// The best score.
    pub fn score(self) -> Option<u8> {
        match self {
            Self::Scored(score) => Some(score),
            _ => None,
        }
    }

    /// The medal that it has won.
    pub fn medal(self) -> Option<Medal> {
        match self {
            Self::Scored(score) => Medal::for_score(score),
            Self::Found { count, of } if count >= of => Some(Medal::Perfect),
            _ => None,
        }
    }
}

/// What a full save could not keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    /// The score and finds of a player's course that this cartridge lacks, to make room.
    AbsentCourse,
    /// What has just been won. The baker sees to it that one cartridge's courses fit, so only a
    /// save from another can be this full.
    NewResult,
}

#[derive(Clone, Debug)]
pub(crate) struct Career {
    pub catalogue: Catalogue,
    pub save: Save,
    /// The player has yet to be told of this.
    pub loss: Option<Loss>,
    /// By course. Menus ask every frame, and the save is slow to search.
    standings: heapless::Vec<Standing, { updraft_formats::pack::MOST_COURSES }>,
}

impl Career {
    pub fn plan(catalogue: &Catalogue, save: &Save) -> impl Init<Self> {
        let unreviewed = init!(Self {
            catalogue: catalogue.clone(),
            save: save.clone(),
            loss: None,
            standings: heapless::Vec::new(),
        });
        unreviewed.chain(|career| {
            career.review();
            Ok(())
        })
    }

    pub fn course(&self, index: usize) -> &Course {
        &self.catalogue.0[index]
    }

    pub fn standing(&self, index: usize) -> Standing {
        self.standings[index]
    }

    /// Keeps a score if it is the best, and says whether it was.
    pub fn record_score(&mut self, index: usize, score: u8) -> bool {
        let key = self.course(index).key;
        self.record_course(index, &|save| save.record_score(key, score))
    }

    /// Adds to the hidden things found, a bit for each, and says whether any was new.
    pub fn record_finds(&mut self, index: usize, bits: u8) -> bool {
        let key = self.course(index).key;
        self.record_course(index, &|save| save.record_finds(key, bits))
    }

    /// The same for one of an island's lists.
    pub fn record_lore(&mut self, island: &str, chapter: Chapter, bits: u8) -> bool {
        self.record(&|save| save.record_finds(lore_key(island, chapter), bits))
    }

    pub fn erase(&mut self) {
        self.save.erase_progress();
        self.review();
    }

    /// How many courses are open in the school's classes, and how many in all.
    pub fn open_counts(&self) -> [usize; 2] {
        let is_open = |it: &Standing| *it != Standing::Locked;
        [
            self.school().filter(is_open).count(),
            self.standings.iter().copied().filter(is_open).count(),
        ]
    }

    /// How many of the school's tasks have silver or better.
    pub fn silvers(&self) -> usize {
        self.school().filter(|it| it.medal() >= Some(Medal::Silver)).count()
    }

    /// Whether free flight offers a craft: unless every course of it is locked.
    pub fn is_craft_open(&self, kind: CraftKind) -> bool {
        let courses = self.catalogue.0.iter().zip(&self.standings);
        let is_its = |it: &Course| {
            it.discipline == Discipline::Craft(kind) && it.page.wing() != Wing::Together
        };
        let mut own = courses.filter(|(it, _)| is_its(it)).peekable();
        own.peek().is_none() || own.any(|(_, &standing)| standing != Standing::Locked)
    }

    /// The least medal in the school, once every task of it has one. Tasks that are added to the
    /// school afterwards never lower it.
    pub fn licence(&self) -> Option<Medal> {
        LICENCES[usize::from(self.save.licence())]
    }

    /// The standing in each task of the school's four classes.
    pub fn school(&self) -> impl Iterator<Item = Standing> {
        (0..self.catalogue.on(Page::PilotClass).end).map(|index| self.standings[index])
    }

    pub fn has_stars_to_find(&self) -> bool {
        self.standings.iter().any(|&it| matches!(it, Standing::Found { count, of } if count < of))
    }

    /// Where a wing's list opens: its first open course without a medal, or else its first.
    pub fn first_to_do(&self, wing: Wing) -> Option<usize> {
        self.in_wing(wing).find(|&it| self.is_to_do(it)).or(self.in_wing(wing).next())
    }

    /// The open course without a medal that follows one in its wing. If it can, it keeps to the
    /// school's classes or to what is beside them, and to the same craft.
    pub fn next_after(&self, index: usize) -> Option<usize> {
        let done = self.course(index);
        let others = self.in_wing(done.page.wing()).filter(|&it| it != index && self.is_to_do(it));
        others.min_by_key(|&it| {
            let Course { page, discipline, .. } = *self.course(it);
            (
                page.class().is_some() != done.page.class().is_some(),
                discipline != done.discipline,
                it < index,
            )
        })
    }

    fn is_to_do(&self, index: usize) -> bool {
        let standing = self.standings[index];
        standing != Standing::Locked && standing.medal().is_none() && !self.course(index).is_duel
    }

    fn in_wing(&self, wing: Wing) -> Range<usize> {
        self.catalogue.in_wing(wing)
    }

    /// Makes a change to the save, and says whether that is any different.
    fn record(&mut self, change: &dyn Fn(&mut Save) -> Result<bool, Full>) -> bool {
        let is_listed =
            |key| self.catalogue.0.iter().any(|it| it.key == key || it.lore_keys.contains(&key));
        // On a copy, so that nothing is forgotten unless that makes enough room.
        let mut save = self.save.clone();
        loop {
            match change(&mut save) {
                Ok(false) => return false,
                Ok(true) => break,
                Err(Full) if save.forget_one(&is_listed) => self.loss = Some(Loss::AbsentCourse),
                Err(Full) => {
                    self.loss = Some(Loss::NewResult);
                    return false;
                }
            }
        }
        self.save = save;
        true
    }

    /// The same for a change to one course.
    fn record_course(
        &mut self,
        index: usize,
        change: &dyn Fn(&mut Save) -> Result<bool, Full>,
    ) -> bool {
        if !self.record(change) {
            return false;
        }
        // This happens in flight, where there is no time to look every course up again.
        self.standings[index] = saved_standing(self.course(index), &self.save);
        self.review_school();
        true
    }

    /// Works out every course's standing.
    fn review(&mut self) {
        self.standings.clear();
        self.standings.extend(self.catalogue.0.iter().map(|it| saved_standing(it, &self.save)));
        self.review_school();
    }

    /// Locks and opens the school's courses, and has the save remember the classes and the licence.
    /// A craft's class opens when all its tasks in earlier classes have medals, and stays open for
    /// good. Extras, relays and adventures open with so many silver medals.
    fn review_school(&mut self) {
        // By craft, its first class that lacks a medal. Courses are in order of class.
        let mut unfinished = [u8::MAX; Save::MOST_CRAFT as usize];
        for index in self.in_wing(Wing::School) {
            let (course, standing) = (&self.catalogue.0[index], &mut self.standings[index]);
            let (Some(craft), Some(class)) =
                (course.discipline.school_number(), course.page.class())
            else {
                continue;
            };
            let unfinished = &mut unfinished[usize::from(craft)];
            if class <= *unfinished {
                self.save.record_open_class(craft, class);
            }
            if standing.medal().is_none() {
                *unfinished = class.min(*unfinished);
            }
            if standing.score().is_none() {
                let is_open = class <= self.save.open_class(craft);
                *standing = if is_open { Standing::Open } else { Standing::Locked };
            }
        }
        let silvers = self.silvers();
        for index in self.catalogue.on(Page::Extras).start..self.catalogue.on(Page::Adventures).end
        {
            if self.standings[index].score().is_none() {
                let is_open = usize::from(self.course(index).silvers) <= silvers;
                self.standings[index] = if is_open { Standing::Open } else { Standing::Locked };
            }
        }
        let least = self.school().map(Standing::medal).min().flatten();
        let licence = LICENCES.iter().position(|&it| it == least).unwrap_or(0);
        self.save.record_licence(licence.to_le_bytes()[0]);
    }
}

/// What the finds of one of an island's lists are saved under.
pub(crate) fn lore_key(island: &str, chapter: Chapter) -> Key {
    Key::joined(island, chapter.suffix())
}

/// What a save holds of a course, as if it were open.
fn saved_standing(course: &Course, save: &Save) -> Standing {
    if course.secrets > 0 {
        let count = save.finds(course.key).count_ones().to_le_bytes()[0];
        return Standing::Found { count: count.min(course.secrets), of: course.secrets };
    }
    save.best_score(course.key).map_or(Standing::Open, Standing::Scored)
}
