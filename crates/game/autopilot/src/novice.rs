//! A newcomer, who knows nothing of the course and does just what the screen says, half a second late.

use fastrand::Rng;
use updraft_flight::{Flight, Objective};
use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec2, round_to_integer, vec2};
use updraft_rumble::{Buttons, Pad};
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

use crate::coach::{Advice, Coach, Pace, Thrust};
use crate::thumb::{StickKind, THROW, Thumb};
use crate::track::angle_rad;

/// How far newcomers push the stick for a plain cue.
const PUSHES: [f32; 2] = [0.45, 0.7];
/// A marker within this of the middle of the picture looks straight ahead.
const STRAIGHT_RAD: f32 = 0.12;
/// They look up this often, and one time in so many they miss what has changed.
const GLANCE_STEPS: u32 = 5;
const MISSED_GLANCES: u8 = 5;
/// They tap a button three to five times a second.
const TAP_STEPS: core::ops::RangeInclusive<u32> = 12..=20;

/// A pilot who sees only the pointer, the hints and the cues.
#[derive(Clone, Debug)]
pub struct Novice {
    /// Whose cues are on the screen, in a task that has them.
    coach: Option<Coach>,
    thumb: Thumb<{ STEPS_PER_S as usize / 2 }>,
    rng: Rng,
    push: f32,
    steps: u32,
    meant: Pad,
    is_tapping: bool,
    /// The steps in one of their taps, half of which the button is down for.
    tap_steps: u32,
    /// What the last hint said to hold. It is held until something says otherwise.
    told: Buttons,
}

impl Novice {
    /// A pilot whose readings will go through [`StickKind::stick`]. A seed always flies the same.
    pub fn new(kind: StickKind, seed: u32, is_coached: bool) -> Self {
        let mut rng = Rng::with_seed(!u64::from(seed));
        let push = PUSHES[0] + (PUSHES[1] - PUSHES[0]) * rng.f32();
        let tap_steps = rng.u32(TAP_STEPS);
        Self {
            coach: is_coached.then(Coach::default),
            thumb: Thumb::new(kind, seed),
            rng,
            push: if kind == StickKind::Keyboard { 1.0 } else { push },
            steps: 0,
            meant: Pad::default(),
            is_tapping: false,
            tap_steps,
            told: Buttons::empty(),
        }
    }

    /// What the controller reads for the flight's next step. Call it once for each step.
    pub fn pad(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) -> Pad {
        self.coach.iter_mut().for_each(|coach| coach.step(flight, task, terrain));
        self.steps += 1;
        if self.steps.is_multiple_of(GLANCE_STEPS) && self.rng.u8(..MISSED_GLANCES) > 0 {
            let advice = self.coach.as_ref().map(Coach::advice);
            self.meant =
                self.obey(advice.unwrap_or_else(|| pointed(flight, task, terrain)), flight);
        }
        self.thumb.waver();
        let mut pad = self.meant;
        if self.is_tapping && self.steps % self.tap_steps >= self.tap_steps / 2 {
            pad.buttons -= Buttons::B;
        }
        self.thumb.hold(pad)
    }

    fn obey(&mut self, Advice { turn, rise, pace, thrust }: Advice, flight: &Flight) -> Pad {
        let (drive, is_coached) = (flight.craft().spec().drive, self.coach.is_some());
        self.told = match flight.objective() {
            Some(Objective::TakeOff) if drive.hovers() => Buttons::B,
            Some(Objective::TakeOff) => Buttons::A,
            Some(Objective::Stop) if drive.soars() => Buttons::A,
            Some(Objective::Stop) => Buttons::B,
            Some(Objective::Land) if !is_coached && !drive.soars() && !drive.hovers() => Buttons::B,
            _ if pace == Pace::Ease || drive.hovers() => Buttons::empty(),
            _ => self.told,
        };
        let (mut buttons, mut forward) = (self.told, -f32::from(rise));
        if drive.hovers() {
            buttons |= match thrust {
                Thrust::Off => Buttons::empty(),
                Thrust::Tap | Thrust::Half => Buttons::B,
                Thrust::Full => Buttons::A,
            };
            self.is_tapping = thrust == Thrust::Tap && self.told.is_empty();
            forward = pace.lean().into();
        } else if pace == Pace::Slower {
            buttons = Buttons::B;
        } else if pace == Pace::Flare || flight.should_flare() {
            // It stays held to the ground.
            (self.told, buttons) = (Buttons::A, Buttons::A);
        }
        let left =
            if turn.abs() == 2 { f32::from(turn.signum()) } else { f32::from(turn) * self.push };
        let [stick_x, stick_y] =
            (vec2(-left, forward * self.push) * THROW).to_array().map(round_to_integer);
        Pad { buttons, stick_x, stick_y }
    }
}

/// What the pointer alone seems to say: which side of the middle of the picture it is on.
fn pointed(flight: &Flight, task: &Task, terrain: &Terrain) -> Advice {
    let craft = flight.craft();
    let place_m = flight.destination_m(task, terrain).filter(|_| flight.is_aloft());
    let Some(offset_m) = place_m.map(|it| it - craft.position_m()) else {
        return Advice::default();
    };
    let nose = craft.rotation().y_axis;
    let side =
        |angle_rad: f32| i8::from(angle_rad > STRAIGHT_RAD) - i8::from(angle_rad < -STRAIGHT_RAD);
    let (rise, hovers) =
        (side(offset_m.direction_or(nose).z - nose.z), craft.spec().drive.hovers());
    Advice {
        turn: side(angle_rad(nose.truncate().direction_or(Vec2::Y), offset_m.truncate())),
        rise,
        pace: if hovers { Pace::Faster } else { Pace::Keep },
        thrust: [Thrust::Off, Thrust::Half, Thrust::Full][usize::from((rise + 1).unsigned_abs())],
    }
}
