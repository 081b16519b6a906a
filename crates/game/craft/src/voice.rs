//! How a craft sounds, as plain data that the listener plays without knowing which craft it is.

use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_math::{Magnitude, Vec3, lerp, min};
use updraft_sim::ground::Surface;
use updraft_world::floor::Floor;

use crate::{Craft, Situation, any_craft};

/// Rolling or running is no louder above this speed.
const FULL_ROLL_MPS: f32 = 25.0;

/// What a craft sounds like in one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Voice {
    /// All that sounds.
    pub notes: heapless::Vec<Note, 6>,
    /// Whether its variometer can be heard.
    pub has_variometer: bool,
}

/// One sound of a [`Voice`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What sounds.
    pub source: Source,
    /// How loud, from 0 to 1.
    pub level: f32,
    /// How far above its own pitch.
    pub semitones: f32,
}

/// What a [`Note`] is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It sounds for as long as every step holds it.
    Drone(Drone),
    /// Likewise the wind, in both ears.
    Winds,
    /// It starts in this step, and plays to its end.
    Effect(Effect),
}

/// The sounds that a craft has for what can happen to any.
#[derive(Debug)]
pub struct Sounds {
    /// The music that it flies to.
    pub tune: Tune,
    /// A touchdown on a runway or a pad.
    pub paved_touchdown: Effect,
    /// A wreck on dry land.
    pub wreck: Effect,
}

/// What a craft's `voice.rs` says of its physics.
pub(crate) trait Voiced {
    fn sound(&self, situation: &Situation, floor: &Floor, voice: &mut Voice);
    fn sound_from_afar(&self, situation: &Situation, voice: &mut Voice);
}

impl Craft {
    /// What its pilot hears of it.
    pub fn voice(&self, situation: &Situation, floor: &Floor) -> Voice {
        let mut voice = Voice::default();
        any_craft!(&self.0, craft => craft.sound(situation, floor, &mut voice));
        voice
    }

    /// What is heard of it behind the title.
    pub fn distant_voice(&self, situation: &Situation) -> Voice {
        let mut voice = Voice::default();
        any_craft!(&self.0, craft => craft.sound_from_afar(situation, &mut voice));
        voice
    }
}

impl Voice {
    pub(crate) fn add(&mut self, source: Source, level: f32, semitones: f32) {
        let added = self.notes.push(Note { source, level, semitones });
        assert!(added.is_ok(), "a craft has more notes than a voice holds");
    }

    pub(crate) fn hold(&mut self, drone: Drone, level: f32, semitones: f32) {
        self.add(Source::Drone(drone), level, semitones);
    }

    /// Wheels or feet that cross ground which sounds like `surface`.
    pub(crate) fn roll(&mut self, surface: Surface, velocity_mps: Vec3) {
        let share = min(velocity_mps.magnitude() / FULL_ROLL_MPS, 1.0);
        if surface == Surface::Runway {
            self.hold(Drone::Tarmac, share, lerp(-24.0, -12.0, share));
        } else {
            self.hold(Drone::Turf, share, lerp(-14.0, -3.0, share));
        }
    }
}

/// How near a craft's airspeed is to that at which its wind is loudest, from 0 to 1.
pub(crate) fn gale_share(velocity_mps: Vec3, situation: &Situation, gale_mps: f32) -> f32 {
    min((velocity_mps - situation.air.velocity_mps).magnitude() / gale_mps, 1.0)
}
