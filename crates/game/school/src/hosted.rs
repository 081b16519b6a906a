//! The game with its whole pack in memory, as a host runs it.

use updraft_autopilot::Autopilot;
use updraft_craft::Pilot;
use updraft_formats::pack::Kind;
use updraft_formats::task::Task;
use updraft_input::Input;
use updraft_island::Island;
use updraft_pack::{Damaged, Directory, Entry, Pack};
use updraft_party::{Brain, SEATS, Skill};
use updraft_rumble::Pad;
use updraft_save::Save;
use updraft_world::content::Content;
use updraft_world::terrain::Terrain;

use crate::catalogue::Catalogue;
use crate::game::Game;
use crate::screens::Screen;
use crate::world::{LOGBOOK_BYTES, World};

use pinned_init::stack_pin_init;
use updraft_cannon as cannon;

#[derive(Clone, Copy, Debug)]
struct WholePack<'a> {
    bytes: &'a [u8],
    directory: Directory<'a>,
}

impl<'a> WholePack<'a> {
    fn contents(&self, entry: &Entry) -> Option<&'a [u8]> {
        self.bytes.get(entry.offset.get() as usize..)?.get(..entry.bytes.get() as usize)
    }

    fn terrain(&self, island: u16) -> Result<Terrain<'a>, Damaged> {
        let bytes = self.contents(&self.directory.all()[usize::from(island)]);
        Island::parse(bytes.unwrap_or_default()).map(Terrain::new)
    }
}

impl Pack for WholePack<'_> {
    fn directory(&self) -> Directory<'_> {
        self.directory
    }

    fn read(&mut self, entry: &Entry, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.contents(entry).unwrap_or_default()[..bytes.len()]);
    }
}

/// A [`Game`] and its [`World`]. It takes the same steps as the ROM, which loads piece by piece.
#[derive(Clone, Debug)]
pub struct Hosted<'a> {
    /// The game.
    pub game: Game,
    pack: WholePack<'a>,
    terrain: Terrain<'a>,
    island: u16,
    logbook: [u8; LOGBOOK_BYTES],
    /// The game's count of beginnings when they were made, and the autopilots.
    pilots: Option<(u32, Autopilot, cannon::Autopilot)>,
    /// Likewise for the people in a bout.
    brains: (u32, [Brain; SEATS]),
}

impl<'a> Hosted<'a> {
    /// The game just after boot, from a baked pack and what the player has saved.
    pub fn new(bytes: &'a [u8], save: Save) -> Result<Self, Damaged> {
        let mut pack = WholePack { bytes, directory: Directory::parse(bytes)? };
        for (index, entry) in (0..).zip(pack.directory.all()) {
            pack.contents(entry).ok_or(Damaged("pack directory"))?;
            if entry.is(Kind::Island) {
                pack.terrain(index)?;
            }
        }
        let catalogue = Catalogue::read(&mut pack);
        let (island, logbook) = (catalogue.first_island(), [0; LOGBOOK_BYTES]);
        let terrain = pack.terrain(island)?;
        stack_pin_init!(let game = Game::plan(&catalogue, &save, terrain));
        let game = Game::clone(&game);
        let mut hosted =
            Self { game, pack, terrain, island, logbook, pilots: None, brains: Default::default() };
        hosted.lend(Game::arrive);
        Ok(hosted)
    }

    /// See [`Game::step`].
    pub fn step(&mut self, input: &Input) {
        self.lend(|game, world| game.step(input, world));
        if self.game.island() != self.island {
            self.lend(Game::arrive);
        }
    }

    /// What the autopilot would hold in the first port for the next step: outside play, nothing.
    pub fn autopilot_pad(&mut self) -> Pad {
        self.autopilot_pads()[0]
    }

    /// The same in every port. Call only one of the two for each step.
    pub fn autopilot_pads(&mut self) -> [Pad; SEATS] {
        let (mut pads, port) = ([Pad::default(); SEATS], self.game.port_in_turn());
        let Some(bout) = self.game.bout().filter(|_| self.game.screen().is_play()) else {
            pads[port.unwrap_or(0)] = self.lone_pad();
            return pads;
        };
        if core::mem::replace(&mut self.brains.0, self.game.beginnings()) != self.game.beginnings()
        {
            self.brains.1 = Default::default();
        }
        let content = &self.game.content(self.terrain);
        for seat in bout.viewers() {
            pads[seat] =
                self.brains.1[seat].pad(seat, Skill::Ace, self.game.stick_of(seat), bout, content);
        }
        pads
    }

    fn lone_pad(&mut self) -> Pad {
        let Self { game, terrain, pilots, .. } = self;
        pilots.take_if(|(beginnings, ..)| *beginnings != game.beginnings());
        let fresh = || (game.beginnings(), Autopilot::new(game.stick()), Default::default());
        match (game.screen(), game.cannon()) {
            (Screen::Flight, _) => {
                let task = game.content(*terrain).task;
                pilots.get_or_insert_with(fresh).1.pad(game.flight(), task, terrain)
            }
            (Screen::Cannon, Some((cannon, level))) => {
                pilots.get_or_insert_with(fresh).2.pad(cannon, level, terrain)
            }
            _ => Pad::default(),
        }
    }

    /// The directory's index of the task or cannon level with this file stem, if it is listed.
    pub fn entry(&self, name: &str) -> Option<u16> {
        let index = |kind| self.pack.directory.index(kind, name);
        [Kind::Cannon, Kind::Task].into_iter().filter_map(index).find(|&it| self.game.lists(it))
    }

    /// Every file stem that [`Hosted::entry`] knows.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let entries = (0..).zip(self.pack.directory.all());
        entries.filter(|&(index, _)| self.game.lists(index)).map(|(_, entry)| entry.stem())
    }

    /// See [`Game::start`].
    pub fn start(&mut self, entry: u16, pilot: Pilot) {
        self.game.start(entry, pilot);
        self.lend(Game::arrive);
    }

    /// See [`Game::brief`].
    pub fn brief(&mut self, entry: u16) {
        self.game.brief(entry);
        self.lend(Game::arrive);
    }

    /// See [`Game::fly`].
    pub fn fly(&mut self, task: Task) {
        self.lend(|game, world| game.fly(task, world));
    }

    /// The task on show, and its island.
    pub fn content(&self) -> Content<'_> {
        self.game.content(self.terrain)
    }

    fn lend(&mut self, act: impl FnOnce(&mut Game, &mut World)) {
        if core::mem::replace(&mut self.island, self.game.island()) != self.island {
            self.terrain = self.pack.terrain(self.island).expect("every island has been parsed");
        }
        let Self { game, pack, terrain, logbook, .. } = self;
        act(game, &mut World { terrain: *terrain, pack, logbook });
    }
}
