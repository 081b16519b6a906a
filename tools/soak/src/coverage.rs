//! What the input has reached in real time, and what it must.

use std::collections::BTreeMap;
use std::fmt;

use updraft_game::{Discipline, Game, Screen};
use updraft_party::Pastime;
use updraft_rumble::Pad;
use updraft_world::step::STEPS_PER_S;

use crate::courses::Listed;

/// The middle and the four corners.
pub const EXTREME_STICKS: [[i8; 2]; 5] =
    [[0, 0], [-128, -128], [-128, 127], [127, -128], [127, 127]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Screens,
    Islands,
    Disciplines,
    Games,
    Pastimes,
    Courses,
    Sticks,
}

/// Steps, by what they were spent on.
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<(Group, String), u32>);

impl Coverage {
    /// Counts the step that `game` has just taken.
    pub fn note(&mut self, game: &Game, pad: Option<Pad>) {
        self.note_screen(game.screen());
        if !game.screen().is_play() {
            return;
        }
        self.add(Group::Islands, game.island_name().into(), 1);
        self.add(Group::Courses, game.course().title.as_str().into(), 1);
        if game.course().discipline != Discipline::Cannon || game.cannon().is_some() {
            self.add(Group::Disciplines, format!("{:?}", game.course().discipline), 1);
        }
        if let Some((cannon, _)) = game.cannon() {
            self.add(Group::Games, format!("{:?}", cannon.kind()), 1);
        }
        if let Some(pastime) = game.pastime() {
            self.add(Group::Pastimes, format!("{pastime:?}"), 1);
        }
        let stick = pad.map(|pad| [pad.stick_x, pad.stick_y]);
        if let Some(stick) = stick.filter(|stick| EXTREME_STICKS.contains(stick)) {
            self.add(Group::Sticks, format!("{stick:?}"), 1);
        }
    }

    /// Counts a step on a screen.
    pub fn note_screen(&mut self, screen: Screen) {
        self.add(Group::Screens, format!("{screen:?}"), 1);
    }

    pub fn has_screen(&self, screen: Screen) -> bool {
        self.0.contains_key(&(Group::Screens, format!("{screen:?}")))
    }

    pub fn merge(&mut self, other: &Self) {
        for ((group, name), &steps) in &other.0 {
            self.add(*group, name.clone(), steps);
        }
    }

    /// What a whole soak must reach, and this has not.
    pub fn missing(&self, courses: &[Listed]) -> Vec<String> {
        let screens = Screen::ALL.iter().map(|it| (Group::Screens, format!("{it:?}")));
        let mut wanted: Vec<_> = screens.collect();
        wanted.extend(EXTREME_STICKS.map(|stick| (Group::Sticks, format!("{stick:?}"))));
        wanted.extend(Pastime::ALL.map(|it| (Group::Pastimes, format!("{it:?}"))));
        for Listed { course, island, cannon, .. } in courses {
            wanted.push((Group::Islands, island.clone()));
            wanted.push((Group::Disciplines, format!("{:?}", course.discipline)));
            wanted.push((Group::Courses, course.title.as_str().into()));
            wanted.extend(cannon.map(|kind| (Group::Games, format!("{kind:?}"))));
        }
        wanted.sort();
        wanted.dedup();
        wanted.into_iter().filter(|it| !self.0.contains_key(it)).map(|(_, name)| name).collect()
    }

    fn add(&mut self, group: Group, name: String, steps: u32) {
        *self.0.entry((group, name)).or_default() += steps;
    }
}

/// A table in Markdown, or nothing if nothing was reached.
impl fmt::Display for Coverage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let entries: Vec<_> = self.0.iter().collect();
        if !entries.is_empty() {
            formatter.write_str("| Reached | Count | Seconds in each |\n|---|---|---|\n")?;
        }
        for group in entries.chunk_by(|one, other| one.0.0 == other.0.0) {
            let each = group
                .iter()
                .map(|((_, name), steps)| format!("{name} {}", steps.div_ceil(STEPS_PER_S)));
            let each = each.collect::<Vec<_>>().join(", ");
            writeln!(formatter, "| {:?} | {} | {each} |", group[0].0.0, group.len())?;
        }
        Ok(())
    }
}
