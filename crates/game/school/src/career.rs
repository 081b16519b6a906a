//! The player's progress through the catalogue: what is open, and what has been won.

use updraft_flight::Medal;
use updraft_save::{Full, Save};

use crate::catalogue::{Catalogue, Course, Page, Wing};

/// A save holds the best licence's place in these.
const LICENCES: [Option<Medal>; 5] =
    [None, Some(Medal::Bronze), Some(Medal::Silver), Some(Medal::Gold), Some(Medal::Perfect)];

/// How far the player has got with a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The class before it lacks a medal.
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
    pub fn new(catalogue: Catalogue, save: Save) -> Self {
        let mut career = Self { catalogue, save, loss: None, standings: heapless::Vec::new() };
        career.review();
        career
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
        self.record(&|save| save.record_score(key, score))
    }

    /// Adds to the hidden things found, a bit for each, and says whether any was new.
    pub fn record_finds(&mut self, index: usize, bits: u8) -> bool {
        let key = self.course(index).key;
        self.record(&|save| save.record_finds(key, bits))
    }

    pub fn erase(&mut self) {
        self.save.erase_progress();
        self.review();
    }

    /// How many of the school's courses are open.
    pub fn open_count(&self) -> usize {
        self.school().filter(|&it| it != Standing::Locked).count()
    }

    /// The least medal in the school, once every task of it has one. Tasks that are added to the
    /// school afterwards never lower it.
    pub fn licence(&self) -> Option<Medal> {
        LICENCES[usize::from(self.save.licence())]
    }

    pub fn school(&self) -> impl Iterator<Item = Standing> {
        self.in_wing(Wing::School).map(|index| self.standings[index])
    }

    pub fn has_stars_to_find(&self) -> bool {
        self.standings.iter().any(|&it| matches!(it, Standing::Found { count, of } if count < of))
    }

    /// Where a wing's list opens: its first open course without a medal, or else its first.
    pub fn first_to_do(&self, wing: Wing) -> Option<usize> {
        self.in_wing(wing).find(|&it| self.is_to_do(it)).or(self.in_wing(wing).next())
    }

    /// The open course without a medal that follows one in its wing, with the same craft if it can.
    pub fn next_after(&self, index: usize) -> Option<usize> {
        let done = self.course(index);
        let others = self.in_wing(done.page.wing()).filter(|&it| it != index && self.is_to_do(it));
        others.min_by_key(|&it| (self.course(it).discipline != done.discipline, it < index))
    }

    fn is_to_do(&self, index: usize) -> bool {
        let standing = self.standings[index];
        standing != Standing::Locked && standing.medal().is_none() && !self.course(index).is_duel
    }

    fn in_wing(&self, wing: Wing) -> impl Iterator<Item = usize> {
        (0..self.standings.len()).filter(move |&it| self.course(it).page.wing() == wing)
    }

    #[inline(never)]
    fn record(&mut self, change: &dyn Fn(&mut Save) -> Result<bool, Full>) -> bool {
        let is_listed = |key| self.catalogue.0.iter().any(|course| course.key == key);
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
        self.review();
        true
    }

    /// Works out each course's standing, and has the save remember the classes and the licence.
    #[inline(never)]
    fn review(&mut self) {
        self.standings.clear();
        for index in 0..self.catalogue.0.len() {
            let is_open = self.open_if_earned(index);
            let course = self.course(index);
            let standing = match self.save.best_score(course.key) {
                _ if course.secrets > 0 && course.page == Page::FreeFlight => {
                    let count = self.save.finds(course.key).count_ones().to_le_bytes()[0];
                    Standing::Found { count: count.min(course.secrets), of: course.secrets }
                }
                Some(score) => Standing::Scored(score),
                None if is_open => Standing::Open,
                None => Standing::Locked,
            };
            self.standings.extend([standing]);
        }
        let least = self.school().map(Standing::medal).min().flatten();
        let licence = LICENCES.iter().position(|&it| it == least).unwrap_or(0);
        self.save.record_licence(licence.to_le_bytes()[0]);
    }

    /// Whether a course's class is open. A craft's class opens when all its tasks in earlier
    /// classes have medals, and stays open for good.
    fn open_if_earned(&mut self, index: usize) -> bool {
        let course = &self.catalogue.0[index];
        let (Some(craft), Some(class)) = (course.discipline.school_number(), course.page.class())
        else {
            return true;
        };
        // Courses are in order of class, so the earlier ones have their standings already.
        let is_earned = self.catalogue.0.iter().zip(&self.standings).all(|(other, standing)| {
            other.discipline != course.discipline
                || other.page == course.page
                || standing.medal().is_some()
        });
        if is_earned {
            self.save.record_open_class(craft, class);
        }
        class <= self.save.open_class(craft)
    }
}
