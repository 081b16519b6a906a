//! All that the rest of the game needs to know of a kind of craft, as plain data.
//!
//! Code outside a craft's own file asks its [`Spec`] what it has, and matches on every answer. It
//! never asks which craft it is, so a new craft cannot fly as another by mistake.

use updraft_formats::scenery::Model;
use updraft_formats::sound::Tune;
use updraft_formats::task::CraftKind;
use updraft_math::Vec3;

use super::{glider, gyrocopter};

/// A kind of craft.
#[derive(Debug)]
pub struct Spec {
    /// Its name in task files and reports.
    pub word: &'static str,
    /// Its name in a list.
    pub short_name: &'static str,
    /// How it handles with a light, a medium and a heavy pilot, in a line each.
    pub handling: [&'static str; 3],
    /// What keeps it up.
    pub drive: Drive,
    /// What it lands on.
    pub gear: Gear,
    /// What the aiming button raises.
    pub tool: Tool,
    /// Above this, nothing lifts it.
    pub ceiling_m: f32,
    /// How far its origin is above the wheels or the feet.
    pub origin_height_m: f32,
    /// Where it raises dust from the ground, in its own axes.
    pub treads_m: &'static [Vec3],
    /// The rate of sink that is called gentle, in a task that gives no points for impact.
    pub gentle_mps: f32,
    /// From this rate of sink on, there is no landing.
    pub too_hard_mps: f32,
    /// The stick that settles at a share of full bank or pitch.
    pub stick_for_response: fn(f32) -> f32,
    /// Whether it eases its stick in, so that a short tap of a key must be drawn out to count.
    pub draws_out_taps: bool,
    /// What the buttons for more power, less power and aiming do. One with no use of its own has
    /// no words.
    pub button_uses: [Option<&'static str>; 3],
    /// How the camera follows it.
    pub chase: Chase,
    /// The speed from one tick of its dial to the next.
    pub dial_tick_mps: f32,
    /// What is seen of it from the pilot's seat.
    pub cockpit: Model,
    /// Its ghost.
    pub ghost: Model,
    /// The music that it flies to.
    pub tune: Tune,
    /// The airspeed at which the wind is at its loudest.
    pub gale_mps: f32,
}

impl Spec {
    /// That of a kind of craft.
    pub const fn of(kind: CraftKind) -> &'static Self {
        match kind {
            CraftKind::Gyrocopter => &gyrocopter::SPEC,
            CraftKind::Glider => &glider::SPEC,
        }
    }
}

/// What keeps a craft up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    /// An engine, with a tank. It can climb anywhere, and it burns in a crash.
    Engine,
    /// Rising air alone. It has a variometer, and can get only as far as it can glide.
    Soaring,
}

/// What a craft lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gear {
    /// Wheels, which take knocks, have brakes, and can take off again.
    Wheels,
    /// The pilot's feet, after a flare. It cannot take off.
    Feet,
}

/// What a craft's aiming button raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// A missile's sight, which is fixed to the craft.
    Missiles,
    /// A camera's viewfinder, which the pilot holds level.
    Camera,
}

/// How one craft is followed.
#[derive(Debug)]
pub struct Chase {
    /// How far behind it is.
    pub distance_m: f32,
    /// How far it looks up.
    pub tilt_rad: f32,
    /// The camera looks at a point this far above the craft, so that it hides nothing ahead.
    pub aim_height_m: f32,
    /// The shares of the craft's pitch and roll that the camera follows.
    pub shares: [f32; 2],
    /// How briskly it follows a turn.
    pub follow_per_s: f32,
    /// The pilot's eyes, in the craft's axes.
    pub eye_m: Vec3,
    /// How far the pilot's own view looks down.
    pub eye_tilt_rad: f32,
    /// How long it stays at the sight, to watch the missile fly or the flash fade.
    pub linger_steps: u8,
}
