//! All that the rest of the game needs to know of a kind of craft, as plain data.
//!
//! Code outside a craft's own folder asks its [`Spec`] what it has, and never which craft it is.
//! [`Drive`], [`Gear`] and [`Tool`] cannot be compared, only matched, so a new one does not compile
//! until each question has its answer.

use updraft_formats::overlay::Picture;
use updraft_math::{Vec2, Vec3};

use crate::{Appearance, Descent, Sounds};

/// A kind of craft.
#[derive(Debug)]
pub struct Spec {
    /// Its name in task files and reports.
    pub word: &'static str,
    /// What a sentence about a task file calls it, in the singular.
    pub noun: &'static str,
    /// Its name in a list.
    pub short_name: &'static str,
    /// What a pilot is told to do, to take it up in the air.
    pub opening: &'static str,
    /// Its picture in a list.
    pub emblem: Picture,
    /// What a save calls it, if it has classes in the school: a small number that never changes.
    pub school_number: Option<u8>,
    /// How it handles with a light, a medium and a heavy pilot, in a line each.
    pub handling: [&'static str; 3],
    /// What keeps it up.
    pub drive: Drive,
    /// What it lands on.
    pub gear: Gear,
    /// What the aiming button works.
    pub tool: Tool,
    /// Above this, nothing lifts it.
    pub ceiling_m: f32,
    /// The greatest speed that a ring may ask of it.
    pub fastest_mps: f32,
    /// How far its origin is above the wheels or the feet, with a pilot of medium weight.
    pub origin_height_m: f32,
    /// Its size as a ball, against solids. It is kinder than its true reach.
    pub body_radius_m: f32,
    /// How far it reaches for a balloon: about to its rotor's or wing's tip.
    pub reach_m: f32,
    /// The rate of sink that is called gentle, in a task that gives no points for impact.
    pub gentle_mps: f32,
    /// From this rate of sink on, there is no landing.
    pub too_hard_mps: f32,
    /// The stick that settles at shares of its full response.
    pub stick_for_response: fn(Vec2) -> Vec2,
    /// The shares that a held key gives.
    pub key_response: Vec2,
    /// Whether it eases its stick in, so that a short tap of a key must be drawn out to count.
    pub draws_out_taps: bool,
    /// What the stick does, and what it does with its pitch inverted.
    pub stick_uses: [&'static str; 2],
    /// What the buttons for more power, less power and aiming do. One with no use of its own has
    /// no words.
    pub button_uses: [Option<&'static str>; 3],
    /// How the camera follows it.
    pub chase: Chase,
    /// The speed from one tick of its dial to the next.
    pub dial_tick_mps: f32,
    /// How the autopilot glides it down to a spot, unless it has a way of its own.
    pub descent: Option<&'static Descent>,
    /// How it looks, apart from its posed parts.
    pub appearance: Appearance,
    /// How it sounds, apart from its voice.
    pub sounds: Sounds,
}

/// What keeps a craft up.
#[derive(Clone, Copy, Debug)]
pub enum Drive {
    /// An engine, with a tank. It can climb anywhere, and it burns in a crash.
    Engine,
    /// Rising air alone. It has a variometer, and can get only as far as it can glide.
    Soaring(Trim),
    /// Jets, with a tank. It needs no speed to stay up, and so can stop anywhere.
    Jets,
    /// Nothing. It falls, and then glides steeply under a canopy.
    Falling,
    /// The pilot's arms, which never tire. It can climb anywhere, and slow to a hover.
    Flapping,
    /// Springs. It is aimed on the ground, and cannot be steered in the air.
    Bounding,
}

impl Drive {
    /// Whether it has a tank to fill.
    pub fn has_fuel(&self) -> bool {
        match self {
            Self::Engine | Self::Jets => true,
            Self::Soaring(_) | Self::Falling | Self::Flapping | Self::Bounding => false,
        }
    }

    /// Whether a wreck of it catches fire.
    pub fn burns(&self) -> bool {
        match self {
            Self::Engine => true,
            Self::Soaring(_) | Self::Jets | Self::Falling | Self::Flapping | Self::Bounding => {
                false
            }
        }
    }

    /// Whether hanging still in the air is its usual way to fly.
    pub fn hovers(&self) -> bool {
        match self {
            Self::Jets => true,
            Self::Engine | Self::Soaring(_) | Self::Falling | Self::Flapping | Self::Bounding => {
                false
            }
        }
    }

    /// Whether it lands with speed, which must be right.
    pub fn has_approach_speed(&self) -> bool {
        match self {
            Self::Engine | Self::Soaring(_) => true,
            Self::Jets | Self::Falling | Self::Flapping | Self::Bounding => false,
        }
    }

    /// Whether its tasks have no clock, unless they ask for one.
    pub fn is_leisurely(&self) -> bool {
        match self {
            Self::Flapping => true,
            Self::Engine | Self::Soaring(_) | Self::Jets | Self::Falling | Self::Bounding => false,
        }
    }

    /// Its glide, if that is as far as it can get.
    pub fn trim(&self) -> Option<&Trim> {
        match self {
            Self::Engine | Self::Jets | Self::Falling | Self::Flapping | Self::Bounding => None,
            Self::Soaring(trim) => Some(trim),
        }
    }

    /// Whether it has only rising air to climb by.
    pub fn soars(&self) -> bool {
        self.trim().is_some()
    }
}

/// How a wing glides in still air, hands off.
#[derive(Clone, Copy, Debug)]
pub struct Trim {
    /// How fast it flies.
    pub speed_mps: f32,
    /// How fast it sinks.
    pub sink_mps: f32,
    /// The metres that it sinks for each that it flies.
    pub slope: f32,
}

impl Trim {
    pub(crate) const fn new(speed_mps: f32, sink_mps: f32) -> Self {
        Self { speed_mps, sink_mps, slope: 1.0 / (speed_mps / sink_mps) }
    }
}

/// What a craft lands on.
#[derive(Clone, Copy, Debug)]
pub enum Gear {
    /// Wheels, which take knocks, have brakes, and can take off again.
    Wheels,
    /// The pilot's feet, after a flare. It cannot take off.
    Feet {
        /// A flare is never prompted from higher than this.
        flare_m: f32,
    },
    /// The pilot's legs, which stand on whatever is below and leave it again.
    Legs,
    /// Likewise, but so lightly that it costs nothing anywhere.
    Tiptoes,
    /// Springs, which leave whatever they land on at once. Only water costs points.
    Springs,
}

impl Gear {
    /// Whether it can leave the ground by itself.
    pub fn takes_off(self) -> bool {
        match self {
            Self::Wheels | Self::Legs | Self::Tiptoes | Self::Springs => true,
            Self::Feet { .. } => false,
        }
    }

    /// The score sheet's line for what costs it points, and the reason that goes with that.
    pub fn penalty(self) -> Option<[&'static str; 2]> {
        match self {
            Self::Wheels | Self::Legs => Some(["Knocks", "Bumped the ground"]),
            Self::Springs => Some(["Splashes", "Came down in the water"]),
            Self::Feet { .. } | Self::Tiptoes => None,
        }
    }

    /// Whether it rolls, and so smokes on paving and hardly steers there.
    pub fn has_tyres(self) -> bool {
        match self {
            Self::Wheels => true,
            Self::Feet { .. } | Self::Legs | Self::Tiptoes | Self::Springs => false,
        }
    }

    /// Whether it stands on roofs and perches, and bounces off walls. Standing ends no flight of it.
    pub fn perches(self) -> bool {
        match self {
            Self::Legs | Self::Tiptoes | Self::Springs => true,
            Self::Wheels | Self::Feet { .. } => false,
        }
    }

    /// Whether it never stays on the ground, so that one touch of a pad is a landing.
    pub fn rebounds(self) -> bool {
        match self {
            Self::Springs => true,
            Self::Wheels | Self::Feet { .. } | Self::Legs | Self::Tiptoes => false,
        }
    }

    /// If a landing needs a flare, the greatest height at which that is prompted.
    pub fn flare_m(self) -> Option<f32> {
        match self {
            Self::Wheels | Self::Legs | Self::Tiptoes | Self::Springs => None,
            Self::Feet { flare_m } => Some(flare_m),
        }
    }
}

/// What a craft's aiming button works.
#[derive(Clone, Copy, Debug)]
pub enum Tool {
    /// A missile's sight, which is fixed to the craft.
    Missiles,
    /// A camera's viewfinder, which the pilot holds level.
    Camera,
    /// A brake that holds the craft still in the air.
    Brake,
    /// Nothing.
    None,
}

impl Tool {
    /// Whether it bursts things from afar.
    pub fn shoots(self) -> bool {
        match self {
            Self::Missiles => true,
            Self::Camera | Self::Brake | Self::None => false,
        }
    }

    /// Whether it has film.
    pub fn takes_photos(self) -> bool {
        match self {
            Self::Missiles | Self::Brake | Self::None => false,
            Self::Camera => true,
        }
    }

    /// Whether the pilot looks through it.
    pub fn has_sight(self) -> bool {
        match self {
            Self::Missiles | Self::Camera => true,
            Self::Brake | Self::None => false,
        }
    }

    /// Whether it stops the craft.
    pub fn brakes(self) -> bool {
        match self {
            Self::Brake => true,
            Self::Missiles | Self::Camera | Self::None => false,
        }
    }
}

/// Where the camera that follows a craft stands.
#[derive(Clone, Copy, Debug)]
pub struct Standoff {
    /// How far behind it is.
    pub distance_m: f32,
    /// How far it looks up.
    pub tilt_rad: f32,
}

/// How one craft is followed.
#[derive(Debug)]
pub struct Chase {
    /// How far behind it usually is.
    pub distance_m: f32,
    /// How far it usually looks up.
    pub tilt_rad: f32,
    /// The camera looks at a point this far above the craft, so that it hides nothing ahead.
    pub aim_height_m: f32,
    /// The shares of the craft's pitch and roll that the camera follows.
    pub shares: [f32; 2],
    /// How briskly it follows a turn.
    pub follow_per_s: f32,
    /// The pilot's own view. With none, the second view is from overhead.
    pub seat: Option<&'static Seat>,
}

/// The view from inside a craft.
#[derive(Debug)]
pub struct Seat {
    /// The pilot's eyes, in the craft's axes.
    pub eye_m: Vec3,
    /// How far the pilot's own view looks down.
    pub eye_tilt_rad: f32,
    /// How long it stays at the sight, to watch the missile fly or the flash fade.
    pub linger_steps: u8,
}
