//! This crate holds the rules of the four cannon games: the gunnery range, Cannonball, the duel and
//! Skyshot. A [`Cannon`] is one attempt at a level, which you advance 60 times a second.
//!
//! ```
//! use updraft_cannon::{Cannon, Controls};
//! use updraft_craft::Pilot;
//! use updraft_formats::cannon::Level;
//! use updraft_world::terrain::Terrain;
//!
//! fn score_of(recording: &[Controls], level: &Level, terrain: &Terrain) -> Option<u8> {
//!     let mut cannon = Cannon::new(level, terrain, Pilot::Suki, 0);
//!     for controls in recording {
//!         cannon.step(controls, level, terrain);
//!     }
//!     cannon.score()
//! }
//! ```
//!
//! A [`Field`] holds what the games share: guns, shots, the air and the firing computer. Each
//! game's [`Rules`] read the controller and judge the shots. See `docs/courses/artillery.md`.
//!
//! Only functions with several callers are `#[inline(never)]`, since copies cost RAM and cache.

#![no_std]
#![forbid(unsafe_code)]

mod autopilot;
mod camera;
mod cannonball;
mod computer;
mod duel;
mod event;
mod field;
mod gun;
mod outcome;
mod range;
mod report;
mod shot;
mod skyshot;

use updraft_craft::Pilot;
use updraft_formats::cannon::{Kind, Level, MOST_GUNS};
use updraft_input::Navigator;
use updraft_math::{Vec2, Vec3};
use updraft_rumble::{Buttons, Port, Rumble, Strength};
use updraft_wording::{Message, Units};
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

pub use self::autopilot::Autopilot;
use self::camera::Camera;
pub use self::cannonball::{Cannonball, SHOTS_PER_TARGET, TARGET_POINTS};
pub use self::computer::{Answer, Computer, Course, Height, PATH_POINTS};
pub use self::duel::{COLOURS, Duel, FULL_HEALTH, Gunner, SPEEDS_MPS, Seat, Skill};
pub use self::event::{Burst, BurstKind, Event, Struck};
pub use self::field::{Field, Phase};
pub use self::gun::Gun;
pub use self::outcome::{Outcome, Standing};
pub use self::range::{
    Assessment, Charge, Guard, Range, Row, SHELLS, Shell, Siege, Stock, least_charge, sure_victims,
};
pub use self::report::report;
pub use self::shot::Flier;
pub use self::skyshot::{Launch, Skyshot};

/// While Z is held, a shot flies this many times as fast.
const HURRY: u32 = 4;
/// Likewise in a computer's turn that is being skipped.
const SKIP: u32 = 12;
/// How long the end of a game stays on show before the results.
const AFTERMATH_STEPS: u32 = 150;

/// All that a cannon game hears from outside in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The buttons held on the active controller.
    pub buttons: Buttons,
    /// Its stick, from −1 to 1 on each axis, before any curve.
    pub stick: Vec2,
    /// The player's port.
    pub player: Option<Port>,
    /// Which ports hold a controller.
    pub controllers: [bool; 4],
    /// What messages give measures in.
    pub units: Units,
}

/// The controls, with the presses that are new in this step.
#[derive(Clone, Copy)]
struct Hand<'a> {
    controls: &'a Controls,
    pressed: Buttons,
}

impl Hand<'_> {
    fn presses(&self, buttons: Buttons) -> bool {
        self.pressed.intersects(buttons)
    }

    /// 1 or −1 for a press of one of two opposite buttons.
    fn pressed_axis(&self, less: Buttons, more: Buttons) -> i8 {
        i8::from(self.presses(more)) - i8::from(self.presses(less))
    }

    fn holds(&self, buttons: Buttons) -> bool {
        self.controls.buttons.intersects(buttons)
    }
}

/// The state that belongs to one of the games.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is described by its type")]
#[expect(clippy::large_enum_variant, reason = "there is no heap to put one on")]
pub enum Rules {
    Range(Range),
    Cannonball(Cannonball),
    Duel(Duel),
    Skyshot(Skyshot),
}

/// One attempt at a level. The same controls always give the same states.
#[derive(Clone, Debug)]
pub struct Cannon {
    field: Field,
    rules: Rules,
    camera: Camera,
    navigator: Navigator,
    pilot: Pilot,
}

impl Cannon {
    /// The start of a level. Only a duel depends on the seed.
    pub fn new(level: &Level, terrain: &Terrain, pilot: Pilot, seed: u32) -> Self {
        let mut field = Field::new(level);
        let rules = match level.kind {
            Kind::Range => Rules::Range(Range::new(&mut field, level)),
            Kind::Cannonball => Rules::Cannonball(Cannonball::new(&mut field, level, pilot)),
            Kind::Duel => Rules::Duel(Duel::new(&mut field, level, pilot, seed)),
            Kind::Skyshot => Rules::Skyshot(Skyshot::new(&mut field, level, pilot)),
        };
        let camera = Camera::new(&field, terrain);
        let mut cannon = Self { field, rules, camera, navigator: Navigator::default(), pilot };
        cannon.place_giant(level, terrain);
        cannon
    }

    /// Begins a duel with these gunners, in place of asking for them.
    pub fn seat(&mut self, gunners: [(Seat, Pilot); MOST_GUNS], level: &Level) {
        if let Rules::Duel(duel) = &mut self.rules {
            duel.begin_with(gunners, &mut self.field, level);
        }
    }

    /// How strongly the gun with this index is shaking.
    pub fn strength(&self, gun: usize) -> Strength {
        self.field.guns[gun].feel.strength()
    }

    fn place_giant(&mut self, level: &Level, terrain: &Terrain) {
        if let (Rules::Range(range), Some(giant)) = (&mut self.rules, level.giants.first()) {
            range.siege.place(giant, &self.field, terrain);
        }
    }

    /// What there is to draw of the level's giant.
    pub fn giant(&self, level: &Level) -> Option<updraft_flight::giant::Show<'_>> {
        match &self.rules {
            Rules::Range(range) if !level.giants.is_empty() => Some(range.siege.show(&self.field)),
            _ => None,
        }
    }

    /// Advances by 1/60 s. It must be given the same level and terrain from start to end.
    pub fn step(&mut self, controls: &Controls, level: &Level, terrain: &Terrain) {
        let field = &mut self.field;
        field.begin_step();
        field.units = controls.units;
        // Elsewhere the stick turns the barrel, and the D-pad nudges it.
        let is_menu = level.kind == Kind::Range || field.phase == Phase::Setup;
        let pointing = if is_menu { controls.stick } else { Vec2::ZERO };
        let hand = Hand { controls, pressed: self.navigator.presses(controls.buttons, pointing) };
        match &mut self.rules {
            _ if field.phase == Phase::Over => {}
            Rules::Range(rules) => rules.step(field, hand, level, terrain),
            Rules::Cannonball(rules) => rules.step(field, hand, level, terrain),
            Rules::Duel(rules) => rules.step(field, hand, level, terrain),
            Rules::Skyshot(rules) => rules.step(field, hand, level, terrain),
        }

        let is_hurried = field.is_following() && hand.holds(Buttons::Z);
        let is_skipped =
            field.is_following() && matches!(&self.rules, Rules::Duel(it) if it.is_skipping);
        for _ in 0..if is_skipped {
            SKIP
        } else if is_hurried {
            HURRY
        } else {
            1
        } {
            field.ticks += 1;
            while let Some(landing) = field.next_landing(level, terrain) {
                match &mut self.rules {
                    Rules::Range(rules) => rules.land(field, &landing, level),
                    Rules::Cannonball(rules) => rules.land(field, &landing, level),
                    Rules::Duel(rules) => rules.land(field, &landing),
                    Rules::Skyshot(rules) => rules.land(field, &landing, level),
                }
            }
        }
        self.camera.step(field, terrain);
        self.place_giant(level, terrain);
    }

    /// Which game this is.
    pub fn kind(&self) -> Kind {
        match self.rules {
            Rules::Range(_) => Kind::Range,
            Rules::Cannonball(_) => Kind::Cannonball,
            Rules::Duel(_) => Kind::Duel,
            Rules::Skyshot(_) => Kind::Skyshot,
        }
    }

    /// What all the games have.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// What only this one has.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who is fired, in the games that fire someone.
    pub fn pilot(&self) -> Pilot {
        self.pilot
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.field.events
    }

    /// Where the game is watched from.
    pub fn camera(&self) -> Pose {
        self.camera.pose()
    }

    /// Whether the camera jumped in the last step, so that its poses must not be blended.
    pub fn is_cut(&self) -> bool {
        self.camera.is_cut()
    }

    /// The world's clock, which runs faster while a shot is hurried.
    pub fn time_s(&self) -> f32 {
        self.field.time_s()
    }

    /// The wind over the whole island.
    pub fn wind_mps(&self) -> Vec3 {
        self.field.air.wind_mps
    }

    /// News or a hint, in at most two lines.
    pub fn message(&self) -> Option<&Message> {
        self.field.message.as_ref()
    }

    /// What the motors should do, before the player's setting scales it.
    pub fn rumble(&self) -> Rumble {
        match &self.rules {
            Rules::Duel(duel) => duel.rumble(&self.field),
            _ => Rumble::player(self.field.gun().feel.strength()),
        }
    }

    /// The controller to read in place of the player's, on the turn of a duellist who has one.
    pub fn wanted_pad(&self) -> Option<Port> {
        match &self.rules {
            Rules::Duel(duel) => duel.wanted_pad(&self.field),
            _ => None,
        }
    }

    /// Whether nothing can change the result any more, though its end may still be on show.
    pub fn is_decided(&self, level: &Level) -> bool {
        match &self.rules {
            _ if self.field.outcome.is_some() => true,
            Rules::Cannonball(rules) => rules.is_decided(&self.field, level),
            Rules::Range(_) | Rules::Duel(_) | Rules::Skyshot(_) => false,
        }
    }

    /// The score of a game that is decided. A duel has none.
    pub fn score(&self) -> Option<u8> {
        match &self.rules {
            Rules::Cannonball(rules) => Some(rules.points.iter().sum()),
            _ => self.field.outcome.as_ref()?.score,
        }
    }

    /// How the game ended, once its end has been shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.field.outcome.as_ref().filter(|_| self.field.phase_steps >= AFTERMATH_STEPS)
    }

    /// The start of Skyshot's flight, from the step in which the glider opens.
    pub fn launch(&self) -> Option<&Launch> {
        match &self.rules {
            Rules::Skyshot(skyshot) => skyshot.launch(),
            _ => None,
        }
    }

    /// How fast the barrel is turning, from 0 to 1.
    pub fn traverse(&self) -> f32 {
        self.field.gun().traverse
    }

    /// Cannonball's power meter, from 0 to 1, while it runs.
    pub fn meter(&self) -> Option<f32> {
        match self.rules {
            Rules::Cannonball(_) => Cannonball::meter(&self.field),
            _ => None,
        }
    }

    /// The latest shot, while it flies.
    pub fn shot(&self) -> Option<&Flier> {
        self.field.latest_shot()
    }

    /// Where the lit beacons are.
    pub fn fires(&self) -> impl Iterator<Item = Vec3> {
        self.field.fires().iter().map(|fire| fire.base_m)
    }
}
