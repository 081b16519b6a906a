//! Choosing a course, from pages that show the player's best in each.

use core::ops::Range;

use updraft_input::Click;
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::intent::{Intent, around, select};
use super::loading::Destination;
use super::{Foreground, Screen, Transition};
use crate::career::{Career, Standing};
use crate::catalogue::{Course, Page};
use crate::shared::{Home, Shared};
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Courses;

impl Conduct for Courses {
    const FACTS: Facts = Facts::new("courses", "").home(Home::Title);

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        let course = match Intent::of(pressed, shared) {
            Intent::Choose if shared.career.standing(shared.course) == Standing::Locked => {
                shared.click = Some(Click::Refuse);
                return Transition::Stay;
            }
            Intent::Choose => return travel(shared, world),
            Intent::Move { down, right: 0 } if shared.pad().buttons.contains(Buttons::Z) => {
                Listing::of(shared).cards_below(down)
            }
            Intent::Move { down, right: 0 } => Listing::of(shared).below(down),
            Intent::Move { right, .. } => Listing::of(shared).beside(right),
            Intent::Go(transition) => return transition,
        };
        select(&mut shared.course, course, &mut shared.click);
        Transition::Stay
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Courses(Listing::of(shared))
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Pilots)
    }
}

/// Opens the selected course, after the loading screen if it is on another island.
pub(super) fn travel(shared: &mut Shared, world: &mut World) -> Transition {
    if shared.change_island(world) {
        return Transition::To(Screen::Loading);
    }
    Destination::Briefing.arrive(shared, world)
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
    career: &'a Career,
    /// The selected course's index in the catalogue.
    course: usize,
}

impl<'a> Listing<'a> {
    /// How many rows a card shows.
    pub const ROWS_SHOWN: usize = 6;

    pub(crate) fn of(shared: &'a Shared) -> Self {
        Self { career: &shared.career, course: shared.course }
    }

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
        self.indices().map(|index| self.row(index))
    }

    /// The rows that the card shows, each with whether it is selected.
    pub fn rows_shown(&self) -> impl Iterator<Item = (CourseRow<'a>, bool)> {
        let Range { start, end } = self.indices();
        let first = self.course.saturating_sub(Self::ROWS_SHOWN / 2);
        let first = first.min(end.saturating_sub(Self::ROWS_SHOWN)).max(start);
        (first..end).take(Self::ROWS_SHOWN).map(|index| (self.row(index), index == self.course))
    }

    /// How many rows there are, and the index of the selected one.
    pub fn count_and_selected(&self) -> (usize, usize) {
        let indices = self.indices();
        (indices.len(), self.course - indices.start)
    }

    /// How many more silver medals the selected course needs.
    pub fn silvers_lacking(&self) -> usize {
        usize::from(self.selected_row().course.silvers).saturating_sub(self.career.silvers())
    }

    /// The selected row.
    pub fn selected_row(&self) -> CourseRow<'a> {
        self.row(self.course)
    }

    fn row(&self, index: usize) -> CourseRow<'a> {
        CourseRow { course: self.career.course(index), standing: self.career.standing(index) }
    }

    fn indices(&self) -> Range<usize> {
        self.career.catalogue.on(self.page())
    }

    /// The course that is further round the page.
    fn below(&self, by: i8) -> usize {
        let (count, selected) = self.count_and_selected();
        self.course - selected + around(selected, by, count)
    }

    /// The course that is whole cards further down the page, or at its end.
    fn cards_below(&self, by: i8) -> usize {
        let Range { start, end } = self.indices();
        let rows = isize::from(by) * Self::ROWS_SHOWN.cast_signed();
        self.course.saturating_add_signed(rows).clamp(start, end - 1)
    }

    /// On a page that is further round the wing, the first course of the same discipline, or else
    /// its first.
    fn beside(&self, by: i8) -> usize {
        let Course { page, discipline, .. } = *self.selected_row().course;
        let place = self.pages().take_while(|&it| it < page).count();
        let other = self.pages().nth(around(place, by, self.pages().count())).unwrap_or(page);
        let mut indices = self.career.catalogue.on(other);
        let first = indices.start;
        indices.find(|&index| self.career.course(index).discipline == discipline).unwrap_or(first)
    }
}
