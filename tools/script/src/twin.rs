//! The game, built for the host and stepped along with a script.
//!
//! It is what lets a script say `autopilot` or `until`, although the ROM takes only a list of
//! controller readings, and what `host` compares the ROM with.

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_craft::Pilot;
use updraft_formats::script::Order;
use updraft_game::Hosted;
use updraft_input::Input;
use updraft_rumble::Pad;
use updraft_runner::State;
use updraft_save::Status;

use crate::grammar::Player;

/// The game as it would stand in the ROM.
pub struct Twin<'a> {
    hosted: Box<Hosted<'a>>,
    save: Status,
    /// The first port has a controller, and so has any other from when the script first names it.
    plugged: [bool; 4],
    /// What each read in the last step.
    pads: [Option<Pad>; 4],
}

impl<'a> Twin<'a> {
    /// The game just after boot, with the content of a ROM's own asset pack and save memory.
    pub fn new(pack: &'a [u8], eeprom: &[u8]) -> Result<Self> {
        let (saved, save) = updraft_save::read_image(eeprom);
        let hosted = Hosted::new(pack, saved).map(Box::new).into_diagnostic();
        let hosted = hosted.wrap_err("cannot read the ROM's asset pack")?;
        Ok(Self { hosted, save, plugged: [true, false, false, false], pads: [None; 4] })
    }

    /// Takes one step, and returns the orders for the ROM to take the same one.
    pub fn step(&mut self, player: &Player) -> Vec<Order> {
        let mut pads = self.plugged.map(|it| it.then(Pad::default));
        match player {
            Player::Holding(pad, guests) => {
                pads[0] = Some(*pad);
                for (guest, port) in guests.iter().zip(1..).filter(|it| it.0.is_some()) {
                    (pads[port], self.plugged[port]) = (*guest, true);
                }
            }
            Player::Unplugged(port) => pads[port.index()] = None,
            Player::Autopilot => {
                let held = self.hosted.autopilot_pads();
                pads = std::array::from_fn(|port| pads[port].and(Some(held[port])));
            }
        }
        self.hosted.step(&Input { pads, save: self.save, ..Input::scripted(pads[0]) });
        let earlier = std::mem::replace(&mut self.pads, pads);
        let changed =
            (1..4_u8).filter(|&port| pads[usize::from(port)] != earlier[usize::from(port)]);
        let guests = changed
            .map(|port| Order::Guest { port, pad: pads[usize::from(port)].map(Pad::to_bytes) });
        let step = pads[0].map_or(Order::Unplugged { steps: 1 }, |pad| Order::Hold {
            pad: pad.to_bytes(),
            steps: 1,
        });
        guests.chain([step]).collect()
    }

    /// Begins a task or a cannon level, or with no pilot opens its briefing. Returns the order for
    /// the ROM to do the same.
    pub fn start(&mut self, name: &str, pilot: Option<Pilot>) -> Result<Order, String> {
        let entry = self.hosted.entry(name).or_else(|| {
            self.hosted.entry(self.hosted.names().find(|it| it.eq_ignore_ascii_case(name))?)
        });
        let entry = entry.ok_or_else(|| {
            let names: Vec<_> = self.hosted.names().collect();
            format!("the ROM has no `{name}`, only {}", names.join(", "))
        })?;
        let Some(pilot) = pilot else {
            self.hosted.brief(entry);
            return Ok(Order::Brief { entry });
        };
        self.hosted.start(entry, pilot);
        Ok(Order::Start { entry, pilot: pilot as u8 })
    }

    /// The game's own report, which lacks the console's keys.
    pub fn state(&self) -> State {
        State::new(&std::fmt::from_fn(|formatter| self.hosted.game.report(formatter)).to_string())
    }
}
