//! What there is to draw of each screen.

use updraft_craft::Pilot;
use updraft_flight::Flight;
use updraft_party::Roster;
use updraft_rumble::Pad;
use updraft_wording::Message;

use super::{
    BenchmarkStage, Brief, Call, ControlsCard, Diploma, Gathering, Journal, Listing, Menu,
    MotorBench, Print, ScoreSheet, Scoreboard, StickTrial,
};

/// The part of a screen that is its own. Screens that look alike share a variant.
#[derive(Clone, Copy, Debug)]
pub enum Foreground<'a> {
    /// A flight's instruments.
    Flight,
    /// A cannon game's.
    Cannon,
    /// A menu on a card, under the screen's heading.
    Card(Menu<'a>),
    /// The same, narrow enough to show what is behind it.
    NarrowCard(Menu<'a>),
    /// The logo and the first menu.
    Title(Menu<'a>),
    /// The pilots, of whom this one is chosen.
    Pilots(Pilot),
    /// A page of courses.
    Courses(Listing<'a>),
    /// The file stem of the island that is being read.
    Loading(&'a str),
    /// What to do, and a menu.
    Briefing(Brief<'a>),
    /// What the buttons do.
    Controls(ControlsCard),
    /// A flight's instruments, and the controller that the instructor holds.
    Instructor(Pad),
    /// A call for a controller.
    Unplugged(Option<&'a Message>),
    /// The title of a flight, and the flight, to mark on the island.
    Map(&'a str, &'a Flight),
    /// A page of the logbook.
    Journal(&'a Journal),
    /// What a go has won, and a menu.
    Results(ScoreSheet<'a>),
    /// The title of a replay, and its clock in seconds.
    Replay(&'a str, f32),
    /// A free camera, which has been in hand for so many steps.
    Lens(u32),
    /// One photograph.
    Album(Print<'a>),
    /// The licence.
    Ending(Diploma<'a>),
    /// The stick's travel.
    Calibration(StickTrial<'a>),
    /// The ports and their motors.
    MotorTest(MotorBench<'a>),
    /// The console benchmark.
    Benchmark(BenchmarkStage),
    /// Who has joined.
    Lobby(Gathering),
    /// The choice of a game, whose values are too long to have labels beside them.
    Programme(Menu<'a>),
    /// What is about to be played.
    Turn(Call<'a>),
    /// The instruments of several who fly at once, and who they are.
    Bout(&'a Roster),
    /// How they finished.
    Standings(Scoreboard<'a>),
}

impl<'a> Foreground<'a> {
    /// Its menu, if it has one.
    pub fn menu(self) -> Option<Menu<'a>> {
        match self {
            Self::Card(menu)
            | Self::NarrowCard(menu)
            | Self::Title(menu)
            | Self::Programme(menu)
            | Self::Standings(Scoreboard { menu, .. })
            | Self::Briefing(Brief { menu, .. })
            | Self::Results(ScoreSheet { menu, .. }) => Some(menu),
            Self::Flight
            | Self::Cannon
            | Self::Pilots(_)
            | Self::Courses(_)
            | Self::Loading(_)
            | Self::Controls(_)
            | Self::Instructor(_)
            | Self::Unplugged(_)
            | Self::Map(..)
            | Self::Lobby(_)
            | Self::Turn(_)
            | Self::Bout(_)
            | Self::Journal(_)
            | Self::Replay(..)
            | Self::Lens(_)
            | Self::Album(_)
            | Self::Ending(_)
            | Self::Calibration(_)
            | Self::Benchmark(_)
            | Self::MotorTest(_) => None,
        }
    }

    /// The name of what is selected.
    pub(crate) fn selection(self) -> Option<&'a str> {
        if let Self::Pilots(pilot) = self {
            Some(pilot.name())
        } else if let Self::Courses(listing) = self {
            Some(&listing.selected_row().course.title)
        } else {
            self.menu().map(|menu| menu.selected_row().label)
        }
    }
}
