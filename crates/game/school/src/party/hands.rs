//! Every port's controller, each with its own stick and its own presses.

use updraft_formats::task::CraftKind;
use updraft_input::{Gate, Input, Navigator, Stick};
use updraft_party::{Move, Roster, SEATS};
use updraft_rumble::{Buttons, Pad};

#[derive(Clone, Debug, Default)]
pub(crate) struct Hands {
    /// What has been learned of each port's stick.
    pub sticks: [Stick; SEATS],
    /// What has just been pressed on each, as a menu takes it.
    pub pressed: [Buttons; SEATS],
    /// The player's own stick, kept safe while others are played through it.
    pub own_stick: Stick,
    /// The port whose stick stands in for the player's, during its turn.
    pub port_in_turn: Option<usize>,
    navigators: [Navigator; SEATS],
    gates: [Gate; SEATS],
    were_plugged: [bool; SEATS],
}

impl Hands {
    /// Everyone has the player's curve and dead zone. Only the player has their buttons and calibration.
    pub fn gather(&mut self, stick: &Stick, port: usize, input: &Input) {
        (self.own_stick, self.port_in_turn) = (stick.clone(), None);
        for guest in &mut self.sticks {
            *guest = Stick::new(stick.curve);
            guest.dead_zone = stick.dead_zone;
        }
        self.sticks[port] = stick.clone();
        self.were_plugged = input.pads.map(|it| it.is_some());
        // What is down already is no press.
        self.listen(input, true);
        self.pressed = Default::default();
    }

    /// A stick `is_idle` in the menus, where lying still shows its centre.
    #[inline(never)]
    pub fn listen(&mut self, input: &Input, is_idle: bool) {
        for (port, pad) in input.pads.into_iter().enumerate() {
            let stick = &mut self.sticks[port];
            if core::mem::replace(&mut self.were_plugged[port], pad.is_some()) && pad.is_none() {
                // The next one to be plugged in takes its centre afresh.
                (stick.calibration.x.centre, stick.calibration.y.centre) = (0, 0);
            }
            let pad = pad.unwrap_or_default();
            self.pressed[port] = if is_idle {
                stick.idle(pad);
                let deflection = stick.calibration.deflection_beyond(pad, stick.dead_zone);
                self.navigators[port].presses(pad.buttons, deflection)
            } else {
                self.navigators[port].button_presses(pad.buttons)
            };
        }
    }

    /// Follows a step in which play is stopped, so that what closes a menu does nothing in play.
    pub fn wait(&mut self, input: &Input) {
        for ((gate, pad), pressed) in self.gates.iter_mut().zip(input.pads).zip(self.pressed) {
            gate.wait(pad.unwrap_or_default().buttons, pressed);
        }
    }

    /// What a person's reading means in a bout.
    #[inline(never)]
    pub fn play(&mut self, port: usize, pad: Pad, craft: CraftKind) -> Move {
        let stick = &mut self.sticks[port];
        let pad = self.gates[port].admit(pad, stick.layout);
        interpret(stick, pad, craft)
    }

    /// All the players' controllers as one, so that anyone can work a menu.
    pub fn merged(roster: &Roster, input: &Input) -> Option<Pad> {
        let pads = roster.seats().filter_map(|it| input.pads[roster.port(it.0)?]);
        let push = |pad: &Pad| pad.stick_x.unsigned_abs().max(pad.stick_y.unsigned_abs());
        pads.reduce(|one, other| Pad {
            buttons: one.buttons | other.buttons,
            ..if push(&other) > push(&one) { other } else { one }
        })
    }
}

/// What a reading means, through a stick.
pub fn interpret(stick: &mut Stick, pad: Pad, craft: CraftKind) -> Move {
    stick.craft = craft;
    let (controls, buttons) = (stick.controls(pad), stick.camera_buttons(pad));
    Move {
        controls,
        buttons,
        deflection: stick.calibration.deflection_beyond(pad, stick.dead_zone),
    }
}
