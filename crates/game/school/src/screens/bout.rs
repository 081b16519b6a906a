//! Several flying at once.

use updraft_rumble::{Buttons, Rumble};

use super::conduct::{Conduct, Facts};
use super::{Foreground, Screen, Transition, pause};
use crate::shared::{Home, Shared};
use crate::views::Mood;
use crate::world::World;

/// The bout itself is [`Shared`], since it outlasts a pause.
#[derive(Clone, Debug)]
pub(crate) struct Bout;

impl Conduct for Bout {
    const FACTS: Facts = Facts::new("bout", "").home(Home::Pause).mood(Mood::Playing);

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        if let Some(screen) = pause::interruption(pressed, shared) {
            return Transition::To(screen);
        }
        shared.step_bout(world);
        if shared.party.bout.is_over() {
            Transition::To(Screen::Standings)
        } else {
            Transition::Stay
        }
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Bout(&shared.party.players)
    }

    fn rumble(&self, shared: &Shared) -> Rumble {
        let ports = shared.party.bout.strengths().map(|it| shared.options.rumble.scale(it));
        Rumble { ports, pulses: shared.options.pulses, ..Rumble::OFF }
    }
}
