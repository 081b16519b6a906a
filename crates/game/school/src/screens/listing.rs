//! One page of courses, with the player's best in each.

use updraft_flight::Medal;

use crate::career::Career;
use crate::catalogue::{Course, Page};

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

/// One line of a listing.
#[derive(Clone, Copy, Debug)]
pub struct CourseRow<'a> {
    /// The task or level.
    pub course: &'a Course,
    /// How far the player has got with it.
    pub standing: Standing,
}

/// A page of courses to draw. It has at least one row.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    pub(crate) career: &'a Career,
    /// The selected course's index in the catalogue.
    pub(crate) course: usize,
}

impl<'a> Listing<'a> {
    /// Which page it is.
    pub fn page(&self) -> Page {
        self.selected_row().course.page
    }

    /// The pages that left and right go through.
    pub fn pages(&self) -> impl Iterator<Item = Page> + Clone {
        self.career.catalogue.pages(self.page().wing())
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = CourseRow<'a>> + Clone {
        self.career.catalogue.on(self.page()).map(|(index, _)| self.row(index))
    }

    /// How many rows there are, and the index of the selected one.
    pub fn count_and_selected(&self) -> (usize, usize) {
        let indices = self.career.catalogue.on(self.page()).map(|(index, _)| index);
        (indices.clone().count(), indices.take_while(|&index| index < self.course).count())
    }

    /// The selected row.
    pub fn selected_row(&self) -> CourseRow<'a> {
        self.row(self.course)
    }

    fn row(&self, index: usize) -> CourseRow<'a> {
        CourseRow { course: self.career.course(index), standing: self.career.standing(index) }
    }
}
