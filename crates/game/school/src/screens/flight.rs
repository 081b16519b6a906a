//! The player's flight.

use updraft_party::Contest;
use updraft_rumble::{Buttons, Rumble};
use updraft_wording::Message;

use super::conduct::{Conduct, Facts};
use super::{Foreground, Screen, Transition, pause, turn};
use crate::shared::{Home, Shared};
use crate::views::Mood;
use crate::world::World;

/// The flight itself is [`Shared`], since it outlasts a pause.
#[derive(Clone, Debug)]
pub(crate) struct Flight;

impl Conduct for Flight {
    const FACTS: Facts = Facts::new("flight", "").home(Home::Pause).mood(Mood::Playing);

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        shared.attempt.heed(&shared.options, &shared.task);
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        if let Some(screen) = pause::interruption(pressed, shared) {
            return Transition::To(screen);
        }
        if pressed.contains(Buttons::L)
            && !shared.party.is_on
            && shared.attempt.scene.flight.crash().is_some()
        {
            return pause::retry(shared, world);
        }
        shared.step_flight(world);
        let has_led =
            shared.party.contest().is_some_and(Contest::is_laying) && shared.lead(pressed);
        match shared.attempt.scene.is_over() || has_led {
            true => turn::after_play(shared, world),
            false => Transition::Stay,
        }
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Flight
    }

    fn message<'a>(&'a self, shared: &'a Shared) -> Option<&'a Message> {
        shared.attempt.message()
    }

    fn rumble(&self, shared: &Shared) -> Rumble {
        let strength = shared.options.rumble.scale(shared.attempt.strength());
        Rumble { pulses: shared.options.pulses, ..Rumble::player(strength) }
    }
}
