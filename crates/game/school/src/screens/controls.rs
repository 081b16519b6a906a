//! The card that says what each button does.

use updraft_cannon::Cannon;
use updraft_craft::Spec;
use updraft_formats::cannon::Kind;
use updraft_formats::task::CraftKind;
use updraft_input::Layout;
use updraft_rumble::Buttons;

use super::conduct::{Conduct, Facts, Guard};
use super::intent::Intent;
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item = Item::Open("Controls", "See what the buttons do", Screen::Controls);

#[derive(Clone, Debug)]
pub(crate) struct Controls;

impl Conduct for Controls {
    const FACTS: Facts = Facts::new("controls", "Controls");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Intent::of(pressed, shared).dismiss()
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Controls(ControlsCard {
            craft: match &shared.level {
                Some(level) if shared.cannon.is_some() => level.craft,
                _ => shared.attempt.scene.flight.craft().kind(),
            },
            cannon: shared.cannon.as_ref().map(Cannon::kind),
            is_puzzle: shared.level.as_ref().is_some_and(|level| level.puzzle.is_some()),
            has_giant: shared.level.as_ref().is_some_and(|level| !level.giants.is_empty()),
            has_cargo: shared.task.has_cargo(),
            layout: shared.stick.layout,
            is_pitch_inverted: shared.options.invert_pitch,
        })
    }

    fn guard(&self, shared: &Shared) -> Guard {
        Guard::double_tap(0, shared)
    }
}

/// One line of the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlRow {
    /// One button; all four C buttons; or, if empty, the stick.
    pub button: Buttons,
    /// What it does.
    pub words: &'static str,
}

/// The controls of the selected course, in the player's layout.
#[derive(Clone, Copy, Debug)]
pub struct ControlsCard {
    craft: CraftKind,
    cannon: Option<Kind>,
    is_puzzle: bool,
    has_giant: bool,
    has_cargo: bool,
    layout: Layout,
    is_pitch_inverted: bool,
}

impl ControlsCard {
    /// Its lines, from the top.
    pub fn rows(self) -> heapless::Vec<ControlRow, 8> {
        let [more, less, aim, view] = self.layout.buttons();
        let (stick, look) = (Buttons::empty(), Buttons::C_UP | Buttons::C_DOWN);
        let spec = Spec::of(self.craft);
        let steer = spec.stick_uses[usize::from(self.is_pitch_inverted)];
        let [more_use, less_use, aim_use] = spec.button_uses;
        let aim_use = if self.has_cargo { Some("Drop what you carry") } else { aim_use };
        let uses = [more, less, aim].into_iter().zip([more_use, less_use, aim_use]);
        let uses = uses.filter_map(|(button, words)| Some((button, words?)));
        let flying: heapless::Vec<_, 4> = [(stick, steer)].into_iter().chain(uses).collect();
        let own: &[_] = match self.cannon {
            Some(Kind::Range) if self.is_puzzle => &[
                (stick, "Choose a setting, and change it"),
                (Buttons::A, "Fire"),
                (Buttons::B, "Hold to cease fire, and be scored"),
                (Buttons::R, "See the target, or the chart"),
            ],
            Some(Kind::Range) if self.has_giant => &[
                (stick, "Choose a setting, and change it"),
                (Buttons::A, "Fire"),
                (look, "Sideways: roll out of the way"),
                (Buttons::R, "See the giant, or the arcs"),
            ],
            Some(Kind::Range) => &[
                (stick, "Choose a setting, and change it"),
                (Buttons::A, "Fire"),
                (Buttons::Z, "Hold for small steps of speed"),
                (Buttons::R, "See the gun, or the arcs"),
            ],
            Some(Kind::Cannonball) => &[
                (stick, "Aim"),
                (Buttons::A, "Fire at the meter's power"),
                (Buttons::Z, "Hold to aim finely"),
            ],
            Some(Kind::Duel) => &[
                (stick, "Aim"),
                (look, "Up, down: speed. Sideways: rival"),
                (Buttons::A, "Fire"),
                (Buttons::Z, "Hold to aim finely"),
                (Buttons::R, "Hold to see every gun"),
            ],
            Some(Kind::Skyshot) => &[
                (stick, "Aim"),
                (look, "Sideways: choose a beacon"),
                (Buttons::A, "Fire; at the top, start to fly"),
                (Buttons::B, "Load the pilot, or a shell"),
                (Buttons::Z, "Hold to aim finely"),
                (Buttons::R, "Hold to see from the side"),
            ],
            None => &flying,
        };
        let second_view = spec.chase.seat.map_or("See from overhead", |_| "Change the view");
        let views = [(view, second_view), (look, "Look around")];
        let views = views.iter().filter(|_| self.cannon.is_none());
        let rows = own.iter().chain(views).chain(&[(Buttons::START, "Pause")]);
        rows.map(|&(button, words)| ControlRow { button, words }).collect()
    }
}
