//! One flight, and a record of it.

use updraft_autopilot::{Autopilot, Coach, Novice, Sloppy, StickKind};
use updraft_flight::{Event, Flight};
use updraft_formats::task::Task;
use updraft_input::Stick;
use updraft_math::Vec3;
use updraft_sim::craft::Weight;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

/// Free flight has no time limit, and a clock that never starts reaches none.
const MOST_STEPS: u32 = 3700 * STEPS_PER_S;
/// How many fixes are taken in a second.
pub const FIXES_PER_S: u32 = 10;

/// Who holds the controller.
#[derive(Clone, Copy)]
pub enum Hand {
    Steady,
    /// With a kind of stick and a seed.
    Sloppy(StickKind, u32),
    /// Likewise.
    Novice(StickKind, u32),
}

/// The craft at one moment.
#[derive(Clone, Copy)]
pub struct Fix {
    pub time_s: f32,
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    pub above_ground_m: f32,
    pub fuel: Option<f32>,
    pub is_in_thermal: bool,
    /// Nothing for the fixes that are taken by the clock.
    pub event: Option<Event>,
}

pub struct Trial {
    /// As it ended.
    pub flight: Flight,
    pub fixes: Vec<Fix>,
}

impl Trial {
    /// Flies until the pilot has finished, with the readings cut off at `stick_range`.
    pub fn fly(
        task: &Task,
        terrain: &Terrain,
        weight: Weight,
        hand: Hand,
        stick_range: i8,
    ) -> Self {
        let (mut stick, mut sloppy) = match hand {
            Hand::Steady => (Stick::default(), None),
            Hand::Sloppy(kind, seed) => (kind.stick(), Some(Sloppy::new(kind, seed))),
            Hand::Novice(kind, _) => (kind.stick(), None),
        };
        let mut novice = match hand {
            Hand::Novice(kind, seed) => Some(Novice::new(kind, seed, Coach::attends(task))),
            Hand::Steady | Hand::Sloppy(..) => None,
        };
        let mut steady = Autopilot::new(&stick);
        let (mut flight, mut fixes) = (Flight::with_weight(task, terrain, weight), Vec::new());
        for step in 0..MOST_STEPS {
            let (mut pad, has_finished) = match (&mut sloppy, &mut novice) {
                (_, Some(novice)) => {
                    (novice.pad(&flight, task, terrain), flight.outcome().is_some())
                }
                (Some(sloppy), None) => {
                    (sloppy.pad(&flight, task, terrain), sloppy.has_finished(&flight))
                }
                (None, None) => (steady.pad(&flight, task, terrain), steady.has_finished(&flight)),
            };
            if has_finished {
                break;
            }
            pad.stick_x = pad.stick_x.clamp(-stick_range, stick_range);
            pad.stick_y = pad.stick_y.clamp(-stick_range, stick_range);
            stick.craft = flight.craft().kind();
            let events = flight.step(stick.controls(pad), task, terrain);
            let by_the_clock = (step % (STEPS_PER_S / FIXES_PER_S) == 0).then_some(None);
            fixes.extend(by_the_clock.into_iter().chain(events.into_iter().map(Some)).map(
                |event| Fix {
                    time_s: flight.time_s(),
                    position_m: flight.craft().position_m(),
                    velocity_mps: flight.craft().velocity_mps(),
                    above_ground_m: flight.height_above_ground_m(terrain),
                    fuel: flight.engine().map(|engine| engine.fuel),
                    is_in_thermal: flight.is_in_thermal(),
                    event,
                },
            ));
        }
        Self { flight, fixes }
    }

    /// The longest time with no event, outside thermals.
    pub fn longest_lull_s(&self) -> f32 {
        let events_s = self
            .fixes
            .iter()
            .filter(|fix| fix.event.is_some() || fix.is_in_thermal)
            .map(|fix| fix.time_s);
        let times_s: Vec<_> = [0.0].into_iter().chain(events_s).collect();
        times_s.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max)
    }
}
