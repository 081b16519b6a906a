//! Menu items, and what they say.

use crate::catalogue::Wing;
use crate::options::{Options, Setting};

pub(super) const MOST_ITEMS: usize = 7;

/// A screen's menu, from the top.
pub(crate) type Items = heapless::Vec<Item, MOST_ITEMS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Enter(Wing),
    Options,
    MotorTest,

    Begin,
    Instructor,
    Controls,

    Resume,
    Map,
    Retry,
    Quit,

    Next,
    Replay,
    Photos,
    Courses,

    ControlOptions,
    SenseOptions,
    Erase,
    Calibrate,
    Set(Setting),

    /// The answers to a question, each with its help.
    No(&'static str),
    Yes(&'static str),
}

impl Item {
    #[inline(never)]
    fn row(self, options: &Options) -> MenuRow {
        let (label, help) = match self {
            Self::Enter(Wing::School) => ("Flight school", "Earn your wings in two craft"),
            Self::Enter(Wing::FreeFlight) => ("Free flight", "Explore, or practise landings"),
            Self::Enter(Wing::Cannon) => ("Cannon games", "Aim, fire, and be fired"),
            Self::Options => ("Options", "Controls, sound and picture"),
            Self::MotorTest => ("Motor test", "Check controllers and Rumble Paks"),
            Self::Begin => ("Start", "Off you go"),
            Self::Instructor => ("Instructor", "Watch the instructor fly it"),
            Self::Controls => ("Controls", "See what the buttons do"),
            Self::Resume => ("Resume", "Carry on"),
            Self::Map => ("Map", "See what is left, and where"),
            Self::Retry => ("Retry", "Go again from the start"),
            Self::Quit => ("Quit", "Choose something else"),
            Self::Next => ("Next", "On to the next one"),
            Self::Replay => ("Replay", "Watch the whole flight again"),
            Self::Photos => ("Photos", "Look at your photographs"),
            Self::Courses => ("Leave", "Choose something else"),
            Self::ControlOptions => ("Controls", "The stick, buttons and rumble"),
            Self::SenseOptions => ("Sound and picture", "Volumes, 16:9, units and hints"),
            Self::Erase => ("Erase scores", "Start the school again"),
            Self::Calibrate => ("Calibrate stick", "For a worn or off-centre stick"),
            Self::Set(setting) => return setting.menu_row(options),
            Self::No(help) => ("No", help),
            Self::Yes(help) => ("Yes", help),
        };
        MenuRow { label, value: None, help }
    }
}

/// One line of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuRow {
    /// What it is called.
    pub label: &'static str,
    /// For a setting, its present value, which left and right change.
    pub value: Option<&'static str>,
    /// One line to show while it is selected.
    pub help: &'static str,
}

/// A menu to draw. It has at least one row.
#[derive(Clone, Copy, Debug)]
pub struct Menu<'a> {
    pub(crate) items: &'a [Item],
    pub(crate) selected: usize,
    pub(crate) options: &'a Options,
}

impl Menu<'_> {
    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = MenuRow> + Clone {
        self.items.iter().map(|item| item.row(self.options))
    }

    /// The index of the selected row.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The selected row.
    pub fn selected_row(&self) -> MenuRow {
        self.items[self.selected].row(self.options)
    }
}
