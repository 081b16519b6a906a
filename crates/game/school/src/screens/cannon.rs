//! A cannon game.

use updraft_rumble::{Buttons, Rumble};
use updraft_wording::Message;

use super::conduct::{Conduct, Facts};
use super::{Foreground, Screen, Transition, pause, turn};
use crate::shared::{Home, Shared};
use crate::views::Mood;
use crate::world::World;

/// The game itself is [`Shared`], since it outlasts a pause.
#[derive(Clone, Debug)]
pub(crate) struct Cannon;

impl Conduct for Cannon {
    const FACTS: Facts = Facts::new("cannon", "").home(Home::Pause).mood(Mood::Playing);

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        if let Some(screen) = pause::interruption(pressed, shared) {
            return Transition::To(screen);
        }
        shared.step_cannon(world);
        match &shared.cannon {
            // A glider has taken over.
            None => Transition::Play,
            Some(cannon) if cannon.outcome().is_some() => turn::after_play(shared, world),
            Some(_) => Transition::Stay,
        }
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Cannon
    }

    fn message<'a>(&'a self, shared: &'a Shared) -> Option<&'a Message> {
        shared.cannon.as_ref()?.message()
    }

    fn rumble(&self, shared: &Shared) -> Rumble {
        let Some(cannon) = &shared.cannon else { return Rumble::OFF };
        let (pulses, scale) = (shared.options.pulses, |it| shared.options.rumble.scale(it));
        let Rumble { player, ports, .. } = cannon.rumble();
        Rumble { player: scale(player), ports: ports.map(scale), pulses }
    }
}
