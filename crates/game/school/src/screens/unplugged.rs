//! Play, held until a controller is plugged in.

use updraft_rumble::Buttons;
use updraft_wording::{Message, Tone};

use super::conduct::{Conduct, Facts};
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Unplugged(Option<Message>);

impl Conduct for Unplugged {
    const FACTS: Facts = Facts::new("unplugged", "Paused");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        let words = "The controller is unplugged\nPlug one in to carry on";
        Self(Some(Message::new(Tone::Warning, words)))
    }

    fn act(&mut self, _: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Message::age(&mut self.0);
        if shared.input.pad.is_some() { Transition::Play } else { Transition::Stay }
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Unplugged(self.0.as_ref())
    }

    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        self.0.as_ref()
    }
}
