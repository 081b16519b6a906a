//! The game, built for the host and stepped along with a script.
//!
//! It is what lets a script say `autopilot` or `until`, although the ROM takes only a list of
//! controller readings, and what `host` compares the ROM with.

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_craft::Pilot;
use updraft_formats::script::Order;
use updraft_game::Hosted;
use updraft_input::Input;
use updraft_runner::State;
use updraft_save::Status;

use crate::grammar::Player;

/// The game as it would stand in the ROM.
pub struct Twin<'a> {
    hosted: Hosted<'a>,
    save: Status,
}

impl<'a> Twin<'a> {
    /// The game just after boot, with the content of a ROM's own asset pack and save memory.
    pub fn new(pack: &'a [u8], eeprom: &[u8]) -> Result<Self> {
        let (saved, save) = updraft_save::read_image(eeprom);
        let hosted = Hosted::new(pack, saved).into_diagnostic();
        Ok(Self { hosted: hosted.wrap_err("cannot read the ROM's asset pack")?, save })
    }

    /// Takes one step, and returns the order for the ROM to take the same one.
    pub fn step(&mut self, player: &Player) -> Order {
        let pad = match player {
            Player::Holding(pad) => Some(*pad),
            Player::Unplugged => None,
            Player::Autopilot => Some(self.hosted.autopilot_pad()),
        };
        self.hosted.step(&Input { save: self.save, ..Input::scripted(pad) });
        match pad {
            Some(pad) => Order::Hold { pad: pad.to_bytes(), steps: 1 },
            None => Order::Unplugged { steps: 1 },
        }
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
