//! The game, built for the host and stepped along with a script.
//!
//! It is what lets a script say `autopilot` or `until`, although the ROM takes only a list of
//! controller readings, and what `host` compares the ROM with.

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_formats::Damaged;
use updraft_formats::island::Island;
use updraft_formats::pack::{Directory, Entry, FIRST_TASK, Kind};
use updraft_formats::script::Order;
use updraft_formats::task::Task;
use updraft_game::autopilot::Autopilot;
use updraft_game::flight::Flight;
use updraft_game::input::{Input, Stick};
use updraft_game::terrain::Terrain;
use updraft_game::{Content, Game, Screen};
use updraft_rumble::Pad;

use crate::grammar::Player;
use crate::state::State;

/// The game as it would stand in the ROM.
pub struct Twin<'a> {
    task: Task,
    terrain: Terrain<'a>,
    game: Game,
    autopilot: Autopilot,
    /// The digest of a flight before its first step.
    unflown_digest: u32,
}

impl<'a> Twin<'a> {
    /// The game just after boot, with the content of a ROM's own asset pack.
    pub fn new(pack: &'a [u8]) -> Result<Self> {
        let (task, terrain) =
            first_task(pack).into_diagnostic().wrap_err("cannot read the ROM's asset pack")?;
        let game = Game::new(&Content { task: &task, terrain });
        let unflown_digest = Flight::new(&task, &terrain).digest();
        Ok(Self { task, terrain, game, autopilot: Autopilot::default(), unflown_digest })
    }

    /// Takes one step, and returns the order for the ROM to take the same one.
    pub fn step(&mut self, player: &Player) -> Order {
        if self.game.flight().digest() == self.unflown_digest {
            self.autopilot = Autopilot::new(&self.stick());
        }
        let pad = match player {
            Player::Holding(input) => Some(input.pad),
            Player::Unplugged => None,
            Player::Autopilot if self.game.screen() == Screen::Flight => {
                Some(self.autopilot.pad(self.game.flight(), &self.task, &self.terrain))
            }
            Player::Autopilot => Some(Pad::default()),
        };
        self.game.step(&Input::scripted(pad), &Content { task: &self.task, terrain: self.terrain });
        match pad {
            Some(pad) => Order::Hold { pad: pad.to_bytes(), steps: 1 },
            None => Order::Unplugged { steps: 1 },
        }
    }

    /// The game's own report, which lacks the console's keys.
    pub fn state(&self) -> State {
        State::new(&std::fmt::from_fn(|formatter| self.game.report(formatter)).to_string())
    }

    /// The stick as the player's options have it.
    fn stick(&self) -> Stick {
        let mut stick = Stick::default();
        stick.curve = self.game.options().curve;
        stick.invert_pitch = self.game.options().invert_pitch;
        stick.calibration = self.game.calibration();
        stick
    }
}

fn first_task(pack: &[u8]) -> Result<(Task, Terrain<'_>), Damaged> {
    let directory = Directory::parse(pack)?;
    let bytes = |entry: Option<&Entry>| {
        let contents = |entry: &Entry| {
            pack.get(entry.offset.get() as usize..)?.get(..entry.bytes.get() as usize)
        };
        entry.and_then(contents).ok_or(Damaged("pack directory"))
    };
    let task = Task::parse(bytes(directory.find(Kind::Task, FIRST_TASK))?)?;
    let island = Island::parse(bytes(directory.find(Kind::Island, &task.island))?)?;
    Ok((task, Terrain::new(island)))
}
