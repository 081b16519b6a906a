//! What is about to be played, and whose turn it is, so that a controller can be passed on.

use updraft_party::{Pastime, Placings, Roster};
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts, Guard};
use super::intent::Intent;
use super::{Foreground, Screen, Transition};
use crate::shared::{Home, Shared};
use crate::world::World;

#[derive(Clone, Debug)]
pub(crate) struct Turn;

/// A call to play, to draw.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// The game.
    pub pastime: Pastime,
    /// Its course.
    pub title: &'a str,
    /// All who are in it.
    pub players: &'a Roster,
    /// The seat that is called, and what for, unless it is everyone.
    pub called: Option<(usize, &'static str)>,
    /// The turns so far.
    pub placings: &'a Placings,
}

impl Conduct for Turn {
    const FACTS: Facts = Facts::new("turn", "").home(Home::Pause);

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        match Intent::of(pressed, shared) {
            Intent::Choose => Transition::Play,
            Intent::Move { .. } => Transition::Stay,
            Intent::Go(transition) => transition,
        }
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let (party, pastime) = (&shared.party, shared.party.pastime.unwrap_or_default());
        let job = if party.contest.is_laying() { " leads" } else { "'s turn" };
        let turn = party.contest().and_then(|it| it.seat()).filter(|_| pastime != Pastime::Duel);
        let gunner = party.bout().and_then(|it| it.gunner()).map(|it| (it.seat, " is the gunner"));
        Foreground::Turn(Call {
            pastime,
            title: shared.title(),
            players: &party.players,
            called: turn.map(|seat| (seat, job)).or(gunner),
            placings: party.placings(),
        })
    }

    /// The last player may still be holding a flare.
    fn guard(&self, shared: &Shared) -> Guard {
        Guard { buttons: Buttons::A | Buttons::B, ..Guard::double_tap(0, shared) }
    }
}

/// Where play goes once a flight or a cannon game has ended.
pub(super) fn after_play(shared: &mut Shared, world: &mut World) -> Transition {
    if shared.party.pastime.is_none() {
        return Transition::To(Screen::Results);
    }
    Transition::To(if shared.end_turn(world) { Screen::Turn } else { Screen::Standings })
}
