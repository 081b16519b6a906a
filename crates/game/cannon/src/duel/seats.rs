//! Choosing who aims each gun.

use updraft_craft::Pilot;
use updraft_formats::cannon::{Level, MOST_GUNS};
use updraft_input::Click;
use updraft_math::Vec3;
use updraft_rumble::{Buttons, Port};
use updraft_wording::Tone;

use super::Duel;
use crate::Hand;
use crate::camera::Watch;
use crate::event::Event;
use crate::field::Field;
use crate::range::cycle;

/// How well a computer gunner shoots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// It ignores the wind, and learns slowly.
    Rookie,
    /// It allows for some of the wind.
    Steady,
    /// It reads the wind, and soon has the range.
    Ace,
}

/// Who aims a gun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    /// Nobody: there is no gun.
    #[default]
    Empty,
    /// A person with the player's controller, which may be passed round.
    Shared,
    /// A person with the controller in the port of the gun's number.
    Own,
    /// The computer.
    Computer(Skill),
}

impl Seat {
    const ALL: [Self; 6] = [
        Self::Empty,
        Self::Shared,
        Self::Own,
        Self::Computer(Skill::Rookie),
        Self::Computer(Skill::Steady),
        Self::Computer(Skill::Ace),
    ];

    /// What the panel calls it.
    pub fn name(self) -> &'static str {
        [
            "Nobody",
            "This controller",
            "Own controller",
            "Computer: rookie",
            "Computer: steady",
            "Computer: ace",
        ][self.index()]
    }

    /// Whether it is a person's.
    pub fn is_human(self) -> bool {
        matches!(self, Self::Shared | Self::Own)
    }

    fn index(self) -> usize {
        Self::ALL.iter().position(|&seat| seat == self).unwrap_or(0)
    }
}

impl Duel {
    pub(super) fn choose_seats(&mut self, field: &mut Field, hand: Hand, level: &Level) {
        let controls = hand.controls;
        let has_pad =
            |index: usize| controls.controllers[index] && controls.player != Some(Port::ALL[index]);
        let down = hand.pressed_axis(Buttons::UP, Buttons::DOWN);
        let way = hand.pressed_axis(Buttons::LEFT, Buttons::RIGHT);
        if down != 0 {
            self.row = cycle(self.row, down, MOST_GUNS);
            field.click(Click::Move);
        } else if way != 0 {
            let seat = &mut self.gunners[self.row].seat;
            let next = |seat: Seat| Seat::ALL[cycle(seat.index(), way, Seat::ALL.len())];
            *seat = next(*seat);
            if *seat == Seat::Own && !has_pad(self.row) {
                *seat = next(*seat);
            }
            field.click(Click::Adjust);
        } else if hand.presses(Buttons::Z) {
            let later = Pilot::ALL.into_iter().cycle().skip(self.gunners[self.row].pilot as usize);
            let mut free = later.filter(|&pilot| self.gunners.iter().all(|it| it.pilot != pilot));
            self.gunners[self.row].pilot = free.next().unwrap_or_default();
            field.click(Click::Adjust);
        }
        self.show_seats(field);
        if !hand.presses(Buttons::A) {
            return;
        }
        if field.guns.iter().filter(|gun| gun.is_present).count() < 2 {
            field.say(Tone::Warning, format_args!("A duel takes two guns"));
            field.report(Event::Refused);
        } else {
            self.begin(field, level);
        }
    }

    pub(super) fn show_seats(&self, field: &mut Field) {
        for (gun, gunner) in field.guns.iter_mut().zip(&self.gunners) {
            gun.is_present = gunner.seat != Seat::Empty;
        }
        field.watch = Watch::Place(field.guns[self.row].pivot_m - Vec3::Z * 3.0, 34.0);
    }
}
