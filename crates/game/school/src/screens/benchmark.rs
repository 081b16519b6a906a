//! The console benchmark: a short flight over each island, and then what its frames took.
//!
//! The game knows nothing of time. Whoever runs it measures the frames, and draws the figures.

use updraft_flight::camera::Framing;
use updraft_rumble::Buttons;
use updraft_world::step::STEPS_PER_S;

use super::conduct::{Conduct, Facts};
use super::loading::Destination;
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::catalogue::Wing;
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Do("Benchmark", "Time this console, in half a minute", |shared, world| {
        go(0, shared, world)
    });

/// The most flights, which is what one card has room for.
pub const BENCHMARK_LEGS: usize = 4;
const LEG_STEPS: u32 = 7 * STEPS_PER_S;
/// The land is still arriving at first, and the budget is finding its level.
const SETTLING_STEPS: u32 = 2 * STEPS_PER_S;

/// How far the benchmark has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BenchmarkStage {
    /// The flight with this index has begun, and is not measured yet.
    Settling(usize),
    /// It is being measured.
    Measuring(usize),
    /// So many flights have been measured.
    Finished(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Benchmark(BenchmarkStage);

impl Conduct for Benchmark {
    const FACTS: Facts = Facts::new("benchmark", "Benchmark");

    fn open(_: Option<Screen>, shared: &mut Shared, _: &World) -> Self {
        let leg = shared.benchmark_leg.take().unwrap_or_default();
        Self(if course_of(leg, shared).is_some() {
            BenchmarkStage::Settling(leg)
        } else {
            BenchmarkStage::Finished(leg)
        })
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        if pressed.intersects(Buttons::B | Buttons::START) {
            return Transition::Back;
        }
        match (self.0, shared.screen_steps) {
            (BenchmarkStage::Settling(leg), SETTLING_STEPS..) => {
                self.0 = BenchmarkStage::Measuring(leg)
            }
            (BenchmarkStage::Measuring(leg), LEG_STEPS..) => return go(leg + 1, shared, world),
            (
                BenchmarkStage::Settling(_)
                | BenchmarkStage::Measuring(_)
                | BenchmarkStage::Finished(_),
                _,
            ) => {}
        }
        Transition::Stay
    }

    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        shared.step_attract(Framing::Chase, world);
        Transition::Stay
    }

    fn foreground<'a>(&'a self, _: &'a Shared) -> Foreground<'a> {
        Foreground::Benchmark(self.0)
    }

    fn back(_: &mut Shared) -> Option<Screen> {
        Some(Screen::Options)
    }
}

/// Begins a flight, or after the last one shows the figures.
fn go(leg: usize, shared: &mut Shared, world: &mut World) -> Transition {
    shared.benchmark_leg = Some(leg);
    let Some(course) = course_of(leg, shared) else { return Transition::To(Screen::Benchmark) };
    shared.course = course;
    if shared.change_island(world) {
        return Transition::To(Screen::Loading);
    }
    Destination::Benchmark.arrive(shared, world)
}

/// The school's first course on each of its islands, in turn.
fn course_of(leg: usize, shared: &Shared) -> Option<usize> {
    let courses = &shared.career.catalogue.0;
    let is_first =
        |&index: &usize| courses[..index].iter().all(|it| it.island != courses[index].island);
    shared.career.catalogue.in_wing(Wing::School).filter(is_first).take(BENCHMARK_LEGS).nth(leg)
}
