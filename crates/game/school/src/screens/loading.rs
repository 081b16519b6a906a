//! The wait while the host reads another island.

use updraft_flight::map::Window;
use updraft_rumble::Buttons;

use super::conduct::{Backdrop, Conduct, Facts};
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::views::Mood;
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Loading(pub Destination);

impl Conduct for Loading {
    const FACTS: Facts = Facts::new("loading", "").mood(Mood::Loading);

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        Self(if shared.benchmark_leg.is_some() {
            Destination::Benchmark
        } else {
            Destination::Briefing
        })
    }

    fn act(&mut self, _: Buttons, _: &mut Shared, _: &mut World) -> Transition {
        Transition::Stay
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Loading(&shared.island_name)
    }

    fn animate(&mut self, _: &mut Shared, _: &mut World) -> Transition {
        Transition::Stay
    }

    fn backdrop(&self, _: &Shared) -> Backdrop<'_> {
        Backdrop::Nothing
    }
}

/// What comes once the selected course's island is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Title,
    Briefing,
    Play,
    Benchmark,
}

impl Destination {
    pub fn arrive(self, shared: &mut Shared, world: &mut World) -> Transition {
        if shared.party.pastime.is_some() {
            shared.begin_event(world);
            if !shared.has_attract() {
                shared.choose_attract(world);
            }
            return if self == Self::Play {
                Transition::Play
            } else {
                Transition::To(Screen::Turn)
            };
        }
        shared.read_course(world);
        if self == Self::Title || !shared.has_attract() {
            shared.choose_attract(world);
        } else if self == Self::Benchmark {
            // There has been no loading screen to hide a take-off behind.
            shared.attract.open(world.terrain);
        }
        match self {
            Self::Title => {
                shared.apply_options();
                Transition::To(Screen::Title)
            }
            Self::Briefing => {
                shared.briefing_view = shared.map_view(Window::BRIEFING, world);
                Transition::To(Screen::Briefing)
            }
            Self::Benchmark => Transition::To(Screen::Benchmark),
            Self::Play => {
                shared.begin(world);
                Transition::Play
            }
        }
    }
}
