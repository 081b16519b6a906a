//! Where players join, and choose their pilots. Each controller works its own part of it.

use updraft_input::Click;
use updraft_party::{Hand, Roster, SEATS};
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts};
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::{Home, Shared};
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Together", "Play with friends, or the computer", Screen::Lobby);

#[derive(Clone, Debug)]
pub(crate) struct Lobby;

/// A lobby to draw.
#[derive(Clone, Copy, Debug)]
pub struct Gathering {
    /// Who has joined.
    pub people: Roster,
    /// Which ports hold a controller.
    pub plugged: [bool; SEATS],
}

impl Conduct for Lobby {
    const FACTS: Facts = Facts::new("lobby", "Together").home(Home::Title);

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        if !shared.party.is_on {
            shared.gather();
        }
        Self
    }

    fn act(&mut self, _: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        for port in 0..SEATS {
            let (people, pressed) = (&mut shared.party.people, shared.party.hands.pressed[port]);
            let has_joined = people.get(port).is_some_and(|it| it.hand == Hand::Own);
            let by = |more, less| {
                i8::from(pressed.intersects(more)) - i8::from(pressed.intersects(less))
            };
            let turn = by(Buttons::RIGHT | Buttons::DOWN, Buttons::LEFT | Buttons::UP);
            shared.click = Some(match has_joined {
                // With those who were to borrow it, one at each step.
                true if shared.input.pads[port].is_none() => {
                    people.leave(people.newest(port));
                    Click::Back
                }
                true if pressed.contains(Buttons::START) => {
                    shared.click = Some(Click::Choose);
                    return Transition::To(Screen::Programme);
                }
                true if pressed.contains(Buttons::B) && people.seats().count() > 1 => {
                    people.leave(people.newest(port));
                    Click::Back
                }
                _ if pressed.contains(Buttons::B)
                    && (has_joined || people.seats().count() == 0) =>
                {
                    return Transition::Back;
                }
                true if pressed.contains(Buttons::Z) => match people.add(Hand::Borrowed(port)) {
                    true => Click::Choose,
                    false => Click::Refuse,
                },
                true if turn != 0 => {
                    people.turn_pilot(people.newest(port), turn);
                    Click::Move
                }
                false if pressed.contains(Buttons::A) => {
                    people.join(port, shared.pilot);
                    Click::Choose
                }
                _ => continue,
            });
        }
        Transition::Stay
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let plugged = shared.input.pads.map(|it| it.is_some());
        Foreground::Lobby(Gathering { people: shared.party.people, plugged })
    }
}
