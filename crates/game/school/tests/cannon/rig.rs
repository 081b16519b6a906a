//! A cannon game with a record of what happened in it.

use std::path::PathBuf;
use std::sync::LazyLock;

use updraft_baker::Library;
use updraft_baker::cannon::Playable;
use updraft_baker::source::Source;
use updraft_cannon::{Autopilot, Cannon, Controls, Event, Field, Phase};
use updraft_craft::Pilot;
use updraft_formats::cannon::Level;
use updraft_input::Calibration;
use updraft_rumble::{Buttons, Pad};
use updraft_wording::Units;
use updraft_world::terrain::Terrain;

pub const PUZZLES: [&str; 4] =
    ["range-halcyon", "range-sirocco", "range-frostholm", "range-cinder"];
pub const DUELS: [&str; 4] = ["duel", "duel-sirocco", "duel-frostholm", "duel-cinder"];
pub const SKYSHOTS: [&str; 7] = [
    "skyshot-1",
    "skyshot-2",
    "skyshot-3",
    "skyshot-4",
    "skyshot-5",
    "skyshot-6",
    "lighthouse-express",
];
pub static LEVELS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let others = ["range", "giant-killer", "cannonball-1", "cannonball-2", "cannonball-3"];
    [&others[..], &PUZZLES, &DUELS, &SKYSHOTS].concat()
});
/// One of each weight.
pub const PILOTS: [Pilot; 3] = [Pilot::Pip, Pilot::Juno, Pilot::Bruno];
/// No wait in a test is longer than this.
const MOST_STEPS: u32 = 120_000;

static PLAYABLES: LazyLock<Vec<Playable>> = LazyLock::new(|| {
    let library = Library::of_project("../../..").unwrap();
    let source = |name| Source::read(assets().join(format!("cannon/{name}.toml"))).unwrap();
    LEVELS.iter().map(|name| Playable::read(&source(name), &library).unwrap()).collect()
});

pub fn assets() -> PathBuf {
    PathBuf::from("../../../assets")
}

pub fn playable(name: &str) -> &'static Playable {
    &PLAYABLES[LEVELS.iter().position(|&level| level == name).unwrap()]
}

pub struct Rig {
    pub level: Level,
    pub terrain: Terrain<'static>,
    pub cannon: Cannon,
    pub controllers: [bool; 4],
    pub units: Units,
    pub events: Vec<Event>,
    pub steps: u32,
    autopilot: Autopilot,
}

impl Rig {
    pub fn new(name: &str) -> Self {
        Self::with(name, Pilot::default(), 1)
    }

    pub fn with(name: &str, pilot: Pilot, seed: u32) -> Self {
        let (level, terrain) = (playable(name).level.clone(), playable(name).terrain().unwrap());
        let cannon = Cannon::new(&level, &terrain, pilot, seed);
        let (controllers, units, events, steps, autopilot) = Default::default();
        Self { level, terrain, cannon, controllers, units, events, steps, autopilot }
    }

    pub fn field(&self) -> &Field {
        self.cannon.field()
    }

    pub fn step(&mut self, pad: Pad) {
        let stick = Calibration::default().deflection(pad);
        let (buttons, controllers) = (pad.buttons, self.controllers);
        let controls = Controls { buttons, stick, player: None, controllers, units: self.units };
        self.cannon.step(&controls, &self.level, &self.terrain);
        self.events.extend(self.cannon.events());
        self.steps += 1;
    }

    pub fn hold(&mut self, buttons: Buttons, steps: u32) {
        (0..steps).for_each(|_| self.step(Pad { buttons, ..Pad::default() }));
    }

    pub fn press(&mut self, buttons: Buttons, times: u32) {
        for _ in 0..times {
            self.hold(buttons, 1);
            self.hold(Buttons::empty(), 1);
        }
    }

    pub fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.until(is_done, |_| Pad::default());
    }

    pub fn wait_for(&mut self, phase: Phase) {
        self.wait(|rig| rig.field().phase == phase);
    }

    pub fn autopilot(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.until(is_done, Self::autopilot_pad);
    }

    pub fn finish(&mut self) {
        self.autopilot(|rig| rig.cannon.outcome().is_some() || rig.cannon.launch().is_some());
    }

    pub fn message(&self) -> String {
        self.cannon.message().into_iter().flat_map(|it| it.lines()).collect::<Vec<_>>().join(" / ")
    }

    pub fn report(&self) -> String {
        let mut report = String::new();
        updraft_cannon::report(Some((&self.cannon, &self.level)), &mut report).unwrap();
        report
    }

    /// The autopilot's reading for this step.
    pub fn autopilot_pad(&mut self) -> Pad {
        self.autopilot.pad(&self.cannon, &self.level, &self.terrain)
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool, pad: impl Fn(&mut Self) -> Pad) {
        for _ in 0..MOST_STEPS {
            if is_done(self) {
                return;
            }
            let pad = pad(self);
            self.step(pad);
        }
        panic!("{} is stuck at{}", self.level.title, self.report());
    }
}
