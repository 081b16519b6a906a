//! A pilot that flies a task through controller readings alone.
//!
//! Each step, `course` or `approach` makes a wish: a rate of turn, a climb and a speed.
//! `lookout` raises the climb to clear the ground, and `hands` works the stick and throttle.

mod approach;
mod course;
mod cruise;
mod hands;
mod lookout;

use updraft_formats::task::Task;
use updraft_math::{Vec2, max};
use updraft_rumble::{Buttons, Pad};

use self::approach::Approach;
use self::course::Course;
use self::cruise::FAST_MPS;
use self::hands::{Track, Wish};
use self::lookout::ObstacleWatch;
use crate::flight::{Flight, Objective};
use crate::input::Stick;
use crate::terrain::Terrain;

/// Until the wheels are this high after take-off, the craft climbs straight ahead.
const CLIMB_OUT_M: f32 = 6.0;
const CLIMB_OUT: Wish = Wish { turn_radps: 0.0, climb_mps: 6.0, speed_mps: FAST_MPS };
/// The throttle is left alone this near the power that is wanted.
const POWER_TOLERANCE: f32 = 0.01;

/// Flies one [`Flight`] from the start to a stop on the runway.
///
/// It gives up on a ring after four attempts, and lands with what it has.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    stick: Stick,
    climbed_out: bool,
    course: Course,
    /// Set once the craft is heading home.
    approach: Option<Approach>,
    obstacles: ObstacleWatch,
}

impl Autopilot {
    /// An autopilot whose readings will go through `stick`. The default is for a default stick.
    pub fn new(stick: &Stick) -> Self {
        Self { stick: stick.clone(), ..Self::default() }
    }

    /// What the controller reads for the flight's next step. Call it once for each step.
    pub fn pad(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) -> Pad {
        let Some(craft) = flight.craft().gyro() else { return self.stick.pad_for(Vec2::ZERO) };
        let track = Track::of(craft);
        let holding = |buttons| Pad { buttons, ..self.stick.pad_for(Vec2::ZERO) };
        let mut wish = match flight.objective(task) {
            None => return holding(Buttons::empty()),
            Some(Objective::TakeOff) if self.approach.is_none() => {
                self.climbed_out = false;
                return holding(Buttons::A);
            }
            Some(Objective::TakeOff | Objective::Stop) => return holding(Buttons::B),
            Some(Objective::Ring(index)) if !self.course.is_hopeless() => {
                self.course.fly(index, task, &track, terrain)
            }
            Some(_) => {
                let choose = || Approach::choose(&track, terrain);
                self.approach.get_or_insert_with(choose).fly(&track, terrain)
            }
        };
        self.climbed_out = self.climbed_out || flight.height_above_ground_m(terrain) > CLIMB_OUT_M;
        if !self.climbed_out {
            wish = CLIMB_OUT;
        }
        if !self.approach.is_some_and(|approach| approach.is_over_runway(&track)) {
            wish.climb_mps =
                max(wish.climb_mps, self.obstacles.least_climb_mps(craft, &track, terrain));
        }

        let mut pad = self.stick.pad_for(hands::response(craft, wish));
        let power = hands::power(craft, wish);
        // With no button held the power drifts to cruise, so full power needs A all the time.
        let shortfall = power - craft.engine().power;
        pad.buttons.set(Buttons::A, shortfall > POWER_TOLERANCE || power == 1.0);
        pad.buttons.set(Buttons::B, shortfall < -POWER_TOLERANCE);
        pad
    }
}
