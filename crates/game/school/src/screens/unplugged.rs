//! Play, held until a controller is plugged in.

use updraft_rumble::Buttons;
use updraft_wording::{Message, Tone};

use super::conduct::{Conduct, Facts};
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

/// What to say, and under Together the index of the port that it names.
#[derive(Clone, Debug)]
pub(crate) struct Unplugged(Option<Message>, Option<usize>);

fn prompt(port: Option<usize>) -> Message {
    match port.map(|index| index + 1) {
        Some(port) => Message::new(
            Tone::Warning,
            format_args!("Controller {port} is unplugged\nPlug it into port {port}"),
        ),
        None => Message::new(Tone::Warning, "The controller is unplugged\nPlug one in to carry on"),
    }
}

impl Conduct for Unplugged {
    const FACTS: Facts = Facts::new("unplugged", "Paused");

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        Self(Some(prompt(shared.empty_port())), shared.empty_port())
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Message::age(&mut self.0);
        if core::mem::replace(&mut self.1, shared.empty_port()) != self.1 {
            self.0 = Some(prompt(self.1));
        }
        match shared.is_unplugged() {
            false => Transition::Play,
            // The others may want to give up on it.
            true if pressed.contains(Buttons::START) => Transition::To(Screen::Pause),
            true => Transition::Stay,
        }
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Unplugged(self.0.as_ref())
    }

    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        self.0.as_ref()
    }
}
