//! The firing computer: it solves both arcs, then flies them over the land, a little each step.

use heapless::Vec;
use updraft_formats::cannon::{self, Track};
use updraft_math::{Magnitude, Vec3, max, to_integer};
use updraft_sim::ballistics::{Arc, NoSolution, Projectile, Shot, Solver, Target, Wind};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::shot::{TALLEST_M, path, probe};

/// How many places a [`Course`] lists.
pub const PATH_POINTS: usize = 21;
/// How many times the land is looked at in a step.
const PROBES_PER_STEP: u8 = 24;

/// Which of the two arcs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Height {
    /// The quick one.
    #[default]
    Low,
    /// The lob.
    High,
}

impl Height {
    /// Low, then high.
    pub const ALL: [Self; 2] = [Self::Low, Self::High];

    /// The one that this is not.
    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["low", "high"][self as usize]
    }
}

/// What the computer is asked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub projectile: Projectile,
    pub muzzle_m: Vec3,
    pub speed_mps: f32,
    pub track: Track,
    /// When the gun will fire.
    pub fire_s: f32,
    /// Land that is met this near the target does not count as being in the way.
    pub reach_m: f32,
}

impl Question {
    /// About a target that stands still.
    pub fn at(projectile: Projectile, muzzle_m: Vec3, speed_mps: f32, target_m: Vec3) -> Self {
        let track = Track { centre_m: target_m, ..Track::default() };
        Self { projectile, muzzle_m, speed_mps, track, fire_s: 0.0, reach_m: 10.0 }
    }

    /// About one of a level's targets, for a shot at `fire_s`.
    pub fn about(
        target: &cannon::Target,
        projectile: Projectile,
        muzzle_m: Vec3,
        speed_mps: f32,
        fire_s: f32,
    ) -> Self {
        let (track, reach_m) = (target.track, target.radius_m);
        Self { projectile, muzzle_m, speed_mps, track, fire_s, reach_m }
    }
}

impl Target for Question {
    fn at(&self, after_s: f32) -> Vec3 {
        self.track.at(self.fire_s + after_s)
    }
}

/// One arc, over the land.
#[derive(Clone, Debug, Default)]
pub struct Course {
    /// The solution.
    pub arc: Arc,
    /// Places along it at even times, from the muzzle to the target, as far as they are known.
    pub path_m: Vec<Vec3, PATH_POINTS>,
    /// Its highest place.
    pub top_m: Vec3,
    /// When and where it meets land or a building short of the target.
    pub block: Option<(f32, Vec3)>,
}

/// What the computer found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// Both arcs: see [`Computer::course`].
    Solved,
    /// The speed is too low, and this is the least that would do, if any would.
    OutOfRange(Option<f32>),
}

#[derive(Clone, Debug, Default)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to put it on")]
enum Job {
    #[default]
    Idle,
    Solving(Solver),
    Tracing(Trace),
}

#[derive(Clone, Debug)]
struct Trace {
    height: Height,
    shot: Shot,
    ticks: u32,
    /// Where the last probe ended.
    probed_m: Vec3,
    points: u8,
    block: Option<(f32, Vec3)>,
}

/// The firing computer.
#[derive(Clone, Debug, Default)]
pub struct Computer {
    question: Option<Question>,
    job: Job,
    answer: Option<Answer>,
    courses: [Course; 2],
}

impl Computer {
    /// The answer, once there is one.
    pub fn answer(&self) -> Option<Answer> {
        self.answer
    }

    /// One of the arcs. Its path is empty unless it has been solved.
    pub fn course(&self, height: Height) -> &Course {
        &self.courses[height as usize]
    }

    /// Whether there is work left.
    pub fn is_busy(&self) -> bool {
        !matches!(self.job, Job::Idle)
    }

    /// The solved arc that nothing blocks, and if both are clear the one preferred.
    pub fn clear_arc(&self, preferred: Height) -> Option<Height> {
        let is_clear = |&height: &Height| self.course(height).block.is_none();
        [preferred, preferred.other()].into_iter().find(is_clear).filter(|_| self.is_solved())
    }

    pub(super) fn is_solved(&self) -> bool {
        self.answer == Some(Answer::Solved)
    }

    pub(super) fn forget(&mut self) {
        (self.job, self.answer) = (Job::Idle, None);
        self.courses.iter_mut().for_each(|course| course.path_m.clear());
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.forget();
        self.refresh(question);
    }

    /// Like [`Computer::ask`], but the last answer stays on show meanwhile.
    pub(super) fn refresh(&mut self, question: Question) {
        let Question { projectile, muzzle_m, speed_mps, .. } = question;
        self.job = Job::Solving(Solver::new(projectile, muzzle_m, speed_mps, &question));
        self.question = Some(question);
    }

    /// Asks the last question again, at another muzzle speed.
    pub(super) fn ask_at(&mut self, speed_mps: f32) {
        if let Some(question) = self.question {
            self.ask(Question { speed_mps, ..question });
        }
    }

    pub(super) fn speed_mps(&self) -> f32 {
        self.question.map_or(0.0, |question| question.speed_mps)
    }

    /// Does a step's work, and gives the answer in the step that finds it.
    pub(super) fn step(&mut self, wind: &dyn Wind, terrain: &Terrain) -> Option<Answer> {
        let question = self.question.as_ref()?;
        let answer = match &mut self.job {
            Job::Idle => return None,
            Job::Solving(solver) => match solver.step(wind, question)? {
                Ok(solution) => {
                    (self.courses[0].arc, self.courses[1].arc) = (solution.low, solution.high);
                    self.job = Job::Tracing(Trace::new(Height::Low, question, &solution.low));
                    return None;
                }
                Err(error) => {
                    self.forget();
                    Answer::OutOfRange(match error {
                        NoSolution::OutOfRange { least_speed_mps, .. } => least_speed_mps,
                        NoSolution::Invalid(_) | NoSolution::Unsettled => None,
                    })
                }
            },
            Job::Tracing(trace) => {
                let course = &mut self.courses[trace.height as usize];
                (0..PROBES_PER_STEP).find(|_| trace.advance(course, question, wind, terrain))?;
                if trace.height == Height::Low {
                    *trace = Trace::new(Height::High, question, &self.courses[1].arc);
                    return None;
                }
                Answer::Solved
            }
        };
        (self.job, self.answer) = (Job::Idle, Some(answer));
        self.answer
    }
}

impl Trace {
    fn new(height: Height, question: &Question, arc: &Arc) -> Self {
        let shot = Shot::fire(question.projectile, question.muzzle_m, arc.aim.velocity_mps());
        Self { height, shot, ticks: 1, probed_m: question.muzzle_m, points: 0, block: None }
    }

    /// Lists the next place or looks at the land once, and says whether the course is complete.
    fn advance(
        &mut self,
        course: &mut Course,
        question: &Question,
        wind: &dyn Wind,
        terrain: &Terrain,
    ) -> bool {
        let point_s = course.arc.time_s * f32::from(self.points) / (PATH_POINTS - 1) as f32;
        let probe_s = self.ticks as f32 * STEP_S;
        let is_probing = probe_s < point_s && self.block.is_none();
        self.shot.fly_to(if is_probing { probe_s } else { point_s }, wind);
        let now = self.shot.now();
        if is_probing {
            let from_m = core::mem::replace(&mut self.probed_m, now.position_m);
            let (clearance_m, struck) = probe(terrain, &path(from_m, now.position_m, 0.0));
            let left_m = now.velocity_mps.magnitude() * (course.arc.time_s - probe_s);
            if struck.is_some() && left_m > question.reach_m {
                self.block = Some((probe_s, now.position_m));
            }
            // Among buildings every tick is checked, as it will be when the shot is fired. Above them
            // it skips ahead: no slope rises twice as fast as the shot flies.
            let tick_m = max(now.velocity_mps.magnitude(), 30.0) * STEP_S;
            self.ticks += 1 + to_integer::<u32>((clearance_m - TALLEST_M) / (2.0 * tick_m));
            return false;
        }
        match course.path_m.get_mut(usize::from(self.points)) {
            Some(place_m) => *place_m = now.position_m,
            None => _ = course.path_m.push(now.position_m),
        }
        self.points += 1;
        let is_complete = usize::from(self.points) == PATH_POINTS;
        if is_complete {
            let higher = |a: Vec3, b: Vec3| if b.z > a.z { b } else { a };
            course.top_m = course.path_m.iter().copied().fold(now.position_m, higher);
            course.block = self.block;
        }
        is_complete
    }
}
