//! This crate is a computer pilot that can fly any task. It produces only controller readings, as a
//! player does, so its flight proves that the task can be won.
//!
//! ```
//! # use updraft_autopilot::Autopilot;
//! # use updraft_flight::Flight;
//! # use updraft_formats::task::Task;
//! # use updraft_input::Stick;
//! # use updraft_world::terrain::Terrain;
//! fn fly(flight: &mut Flight, task: &Task, terrain: &Terrain) {
//!     let (mut autopilot, mut stick) = (Autopilot::default(), Stick::default());
//!     while !autopilot.has_finished(flight) {
//!         let pad = autopilot.pad(flight, task, terrain);
//!         stick.craft = flight.craft().kind();
//!         flight.step(stick.controls(pad), task, terrain);
//!     }
//! }
//! ```
//!
//! Each decision is spread over four steps of the game, so that no frame pays for all of it. In the
//! first, `navigator` chooses a rate of turn, a climb and a speed for the goal that `agenda` has
//! picked. In the second, `lookout` corrects them to clear the ground, and the craft turns them
//! into stick and buttons. In the last two, `lookout` scans ahead or `bound` tries out jumps.
//!
//! Start with [`Autopilot`]. `docs/courses/autopilot.md` also covers [`Sloppy`] and [`Novice`].

#![no_std]
#![forbid(unsafe_code)]

mod adventure;
mod agenda;
mod aim;
mod approach;
mod assist;
mod bound;
mod cave;
mod coach;
mod course;
mod cruise;
mod demonstrator;
mod dive;
mod fingers;
mod hover;
mod lookout;
mod lure;
mod navigator;
mod novice;
mod perching;
mod sloppy;
mod soaring;
mod spot;
mod thumb;
mod track;
mod traffic;

use updraft_craft::{Action, Drive, Grip};
use updraft_flight::{Flight, Objective};
use updraft_formats::task::Task;
use updraft_input::{Curve, Layout, Stick};
use updraft_math::{Vec2, Vec3, clamp};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::State;
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

pub use self::assist::{Assists, Helper};
pub use self::coach::{Advice, Coach, Pace, Thrust};
use self::cruise::FAST_MPS;
pub use self::demonstrator::{Demonstrator, instructor_track};
use self::fingers::Fingers;
use self::lookout::Lookout;
use self::navigator::{Navigator, Sight};
pub use self::novice::Novice;
pub use self::sloppy::Sloppy;
pub use self::thumb::StickKind;
use self::track::{Track, Wish, angle_rad};

const STEPS_PER_THOUGHT: u8 = 4;
const THOUGHT_S: f32 = STEPS_PER_THOUGHT as f32 * STEP_S;
/// Until the wheels are this high after take-off, the craft climbs straight ahead.
const CLIMB_OUT_M: f32 = 6.0;
/// Perched wings begin to flap once they face within this of the way to go.
const FACING_RAD: f32 = 1.0;
/// At no pace at all, a glider would swerve at this rate, each way for this long.
const WEAVE_RADPS: f32 = 0.55;
const WEAVE_STEPS: u32 = 170;
const CLIMB_OUT: Wish = Wish::plain(0.0, 6.0, FAST_MPS);

/// Flies one [`Flight`] in any craft, from the start to a stop on the runway or a pad.
///
/// It gives up on an objective after four attempts, and lands with what it has.
#[derive(Clone, Debug)]
pub struct Autopilot {
    /// The share of its usual speed that it flies at.
    pub pace: f32,
    /// A place to make for, in place of the task's objectives.
    pub lure_m: Option<Vec3>,
    stick: Stick,
    /// Which step of a thought comes next.
    phase: u8,
    /// Since it last left the ground.
    steps: u32,
    climbing_out: bool,
    navigator: Navigator,
    lookout: Lookout,
    track: Track,
    wish: Wish,
    grip: Grip,
    is_aiming: bool,
    is_scored: bool,
    /// Whether it has come down where it meant to.
    is_down: bool,
    fingers: Fingers,
    /// Added to the response of keys, by a sloppy pilot.
    tremor: Vec2,
    /// The stick's reading for the grip.
    pad: Pad,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self::new(&Stick::default())
    }
}

impl Autopilot {
    /// An autopilot whose readings will go through `stick`. The default is for a default stick.
    pub fn new(stick: &Stick) -> Self {
        Self {
            pace: 1.0,
            lure_m: None,
            stick: stick.clone(),
            phase: 0,
            steps: 0,
            climbing_out: false,
            navigator: Navigator::default(),
            lookout: Lookout::default(),
            track: Track::default(),
            wish: CLIMB_OUT,
            grip: Grip::default(),
            is_aiming: false,
            is_scored: false,
            is_down: false,
            fingers: Fingers::default(),
            tremor: Vec2::ZERO,
            pad: stick.pad_for(Vec2::ZERO),
        }
    }

    /// What the controller reads for the flight's next step. Call it once for each step.
    pub fn pad(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) -> Pad {
        let [up, down] = match flight.objective() {
            objective @ (None | Some(Objective::TakeOff | Objective::Stop)) => {
                // One that perches tries again, if it has come down anywhere else.
                let spec = flight.craft().spec();
                let is_down = self.navigator.is_landing()
                    && (!spec.gear.perches() || flight.is_over_site(task, terrain));
                self.is_down = is_down;
                let taking_off = objective == Some(Objective::TakeOff) && !is_down;
                (self.climbing_out, self.phase, self.steps) =
                    (taking_off && !spec.drive.hovers(), 0, 0);
                // Wings would lose long in turning round in the air.
                let turns = taking_off && matches!(spec.drive, Drive::Flapping);
                let left_rad = if turns { bearing_rad(flight, task, terrain) } else { 0.0 };
                let response = Vec2::X * clamp(-2.0 * left_rad, -1.0, 1.0);
                (self.grip, self.pad) = (Grip::default(), self.stick.pad_for(response));
                let taking_off = taking_off && left_rad.abs() < FACING_RAD;
                self.is_aiming = false;
                objective.map_or([false; 2], |_| flight.craft().ground_buttons(taking_off))
            }
            Some(_) => {
                self.think(flight, task, terrain);
                self.steps += 1;
                flight.craft().buttons(&self.grip, self.steps)
            }
        };
        Pad { buttons: buttons(self.stick.layout, up, down, self.is_aiming), ..self.pad }
    }

    /// Whether it has nothing more to do. Free flight has no outcome to tell that by.
    pub fn has_finished(&self, flight: &Flight) -> bool {
        let gear = flight.craft().spec().gear;
        // A craft that perches may stand for a while before a scored flight ends.
        let may_wait = gear.perches() && self.is_scored;
        let is_at_rest = flight.craft().state() == State::AtRest || gear.rebounds();
        flight.outcome().is_some() || is_at_rest && !may_wait && (self.is_down || !gear.takes_off())
    }

    fn think(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) {
        let has_keys = self.stick.curve == Curve::Digital;
        match self.phase {
            0 => {
                (self.track, self.is_scored) = (Track::of(flight), task.is_scored());
                self.climbing_out =
                    self.climbing_out && flight.height_above_ground_m(terrain) < CLIMB_OUT_M;
                let sight = Sight { flight, task, terrain, track: &self.track, has_keys };
                self.wish = match self.lure_m {
                    _ if self.climbing_out => CLIMB_OUT,
                    Some(place_m) => lure::wish(place_m, flight, &self.track),
                    None => self.navigator.wish(sight),
                };
                if self.track.glides && self.pace < 1.0 {
                    // A glider has no speed to spare, so it wanders instead.
                    let weave =
                        if (self.steps / WEAVE_STEPS).is_multiple_of(2) { 1.0 } else { -1.0 };
                    self.wish.turn_radps += weave * WEAVE_RADPS * (1.0 - self.pace);
                } else {
                    self.wish.speed_mps *= self.pace;
                }
                if !task.giants.is_empty() {
                    self.wish = adventure::dodge(self.wish, sight);
                }
                self.is_down = self.navigator.is_landing()
                    && flight.craft().state() != State::Airborne
                    && flight.is_over_site(task, terrain);
            }
            1 => {
                let mut wish = self.lookout.amend(self.wish, &self.track, terrain);
                // The other craft cannot climb at will.
                if matches!(flight.craft().spec().drive, Drive::Engine | Drive::Jets)
                    && self.track.speed_mps > traffic::HARMLESS_MPS
                {
                    wish = traffic::avoid(wish, flight, terrain, &self.track);
                }
                self.grip = flight.craft().grip(&wish.manoeuvre(), flight.air().velocity_mps);
                let spec = flight.craft().spec();
                self.is_aiming =
                    wish.action == if spec.tool.has_sight() { Action::Aim } else { Action::Brake };
                let mut response = self.grip.response;
                if has_keys {
                    // A finger that is off its key has no rhythm to be wrong in.
                    let tremor = self.tremor * response.map(|it| f32::from(it != 0.0));
                    response = self.fingers.tap((response + tremor) / spec.key_response);
                }
                self.stick.craft = flight.craft().kind();
                self.pad = self.stick.pad_for(response);
            }
            _ if flight.craft().spec().gear.rebounds() => {
                self.navigator.plan_bound(Sight {
                    flight,
                    task,
                    terrain,
                    track: &self.track,
                    has_keys,
                });
            }
            2 => self.lookout.look_near(&self.wish, &self.track, terrain),
            _ => self.lookout.look_far(&self.wish, &self.track, terrain),
        }
        self.phase = (self.phase + 1) % STEPS_PER_THOUGHT;
    }
}

/// How far a craft on the ground must turn left to face where it is to go.
fn bearing_rad(flight: &Flight, task: &Task, terrain: &Terrain) -> f32 {
    let place_m =
        flight.destination_m(task, terrain).unwrap_or_else(|| flight.landing_m(task, terrain));
    let craft = flight.craft();
    angle_rad(craft.rotation().y_axis.truncate(), (place_m - craft.position_m()).truncate())
}

/// The buttons that raise the power, lower it and aim, in a layout.
fn buttons(layout: Layout, up: bool, down: bool, aim: bool) -> Buttons {
    let mut held = Buttons::empty();
    for (button, is_held) in layout.buttons().into_iter().zip([up, down, aim]) {
        held.set(button, is_held);
    }
    held
}
