//! What a step reports.

use core::f32::consts::FRAC_1_SQRT_2;

use updraft_math::{Vec2, Vec3};

use crate::ground::Surface;

/// The events of one step, in order. No step can produce more than fit.
pub type Events = heapless::Vec<Event, 12>;

/// Something that happened to the craft.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The engine caught.
    EngineStarted,
    /// The engine ran dry, was idled at rest after a flight, or was wrecked.
    EngineStopped,
    /// The fuel fell below [`LOW_FUEL`](super::LOW_FUEL).
    FuelLow,
    /// The tank is empty.
    FuelEmpty,
    /// The craft entered a refuelling zone.
    Refuelled,
    /// The craft left the ground. Hops over bumps do not count.
    TakeOff,
    /// A landing. One that is too hard is a knock instead, and on rough ground it can be both.
    Touchdown(Touchdown),
    /// A blow that the craft survives. At most one is reported every 0.3 s.
    Knock(Knock),
    /// The craft is out of control, and will be a wreck.
    Tumble(Crash),
    /// The craft is destroyed.
    Wreck(Crash),
    /// The craft rolled to a stop.
    Stopped,
    /// The glider slowed to near its stall.
    StallWarning,
    /// The glider's wing stopped lifting.
    Stalled,
}

/// The first contact of a landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touchdown {
    /// The wheel's speed into the ground.
    pub closing_speed_mps: f32,
    /// What the wheel met.
    pub surface: Surface,
    /// Where the craft was.
    pub place_m: Vec2,
}

/// A blow that the craft survives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knock {
    /// What hit the ground.
    pub part: Part,
    /// Its speed into the ground.
    pub closing_speed_mps: f32,
}

/// A part of the craft that can touch the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The wheels or the tail skid.
    Wheels,
    /// The pod, keel or mast.
    Body,
    /// A blade.
    Rotor,
    /// A pilot's feet.
    Feet,
}

/// Why a flight ended in a wreck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// The body hit the ground too fast.
    BodyTooFast,
    /// The body hit the ground more steeply than 45°.
    BodyTooSteep,
    /// The rotor hit the ground too fast.
    RotorTooFast,
    /// The rotor hit the ground more steeply than 45°.
    RotorTooSteep,
    /// The ground tipped the craft past 46° of pitch or 61° of roll.
    Overturned,
    /// The craft hit a building or a landmark.
    Obstacle,
    /// The craft touched the sea.
    Water,
    /// The glider met the ground without flaring.
    NoFlare,
    /// The glider's pilot came down faster than legs can run.
    LandedTooFast,
    /// The glider's wing met the ground.
    WingHit,
    /// The craft touched lava.
    Lava,
    /// The craft flew into rising ground.
    Hillside,
    /// The craft flew into ground that is steeper than 45°.
    Cliff,
    /// The sky diver met the ground without a parachute.
    NoChute,
}

impl Crash {
    /// The wreck that the least touch of a surface causes, if any.
    pub(crate) fn from_touching(surface: Surface) -> Option<Self> {
        match surface {
            Surface::Water => Some(Self::Water),
            Surface::Lava => Some(Self::Lava),
            Surface::Runway | Surface::Rough => None,
        }
    }

    /// Blames the slope instead, if the ground rose to meet the craft faster than the craft sank.
    pub(crate) fn or_slope(self, normal: Vec3, velocity_mps: Vec3) -> Self {
        /// The cosine of 10°. Gentler ground looks level.
        const LEVEL: f32 = 0.985;
        let rising_mps = -velocity_mps.truncate().dot(normal.truncate());
        match normal.z {
            _ if rising_mps <= -velocity_mps.z * normal.z => self,
            LEVEL.. => self,
            FRAC_1_SQRT_2.. => Self::Hillside,
            _ => Self::Cliff,
        }
    }
}

pub(crate) fn report(events: &mut Events, event: Event) {
    let pushed = events.push(event);
    debug_assert!(pushed.is_ok(), "a step reported more events than fit");
}
