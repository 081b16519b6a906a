//! The firing solution in drag and wind, against a target that may move.
//!
//! A round flies a trial shot for a guessed time, and three more to see how its end depends on
//! the launch velocity. That gives the shot that hits in that time, and how it changes with the
//! time: enough to fit a [`Family`], whose closed form makes the next guess. Unlike a search over
//! elevation, this does not care whether the target is overhead, or which way it moves.

use updraft_math::{Magnitude, Mat3, Vec3, clamp, max, min, sqrt};

use super::family::Family;
use super::reach::Reach;
use super::{
    Aim, Arc, MOST_SPEED_MPS, Motion, NoSolution, Projectile, Shot, Solution, Wind, check,
    energy_j, require,
};

/// The work of one [`Solver::step`], in strides of the integrator.
pub const STRIDES_PER_STEP: u32 = 48;

const MOST_ROUNDS: u8 = 60;
const MOST_DRAG_PER_M: f32 = 1.0;
const TIMES_S: (f32, f32) = (1e-7, 3000.0);
/// A round changes the time of flight by at most this share of it, and by less after a reversal.
const WIDEST_TRUST: f32 = 0.5;
/// The other three shots differ from the trial by this share of its speed.
const NUDGE: f32 = 0.004;
/// They need not be flown again after a guess that moved by less than this share.
const SMALL_CHANGE: f32 = 0.01;

/// What a solver aims at.
pub trait Target {
    /// Where it will be, this long after the gun fires.
    fn at(&self, after_s: f32) -> Vec3;
}

/// A target that stands still.
impl Target for Vec3 {
    fn at(&self, _: f32) -> Vec3 {
        *self
    }
}

/// A target that holds its course.
impl Target for Motion {
    fn at(&self, after_s: f32) -> Vec3 {
        self.position_m + self.velocity_mps * after_s
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Search {
    Low,
    High(Arc),
    /// The target is out of range, and needs this speed.
    Reach(Reach, Option<f32>),
    Done(Result<Solution, NoSolution>),
}

/// A firing solution in the making.
#[derive(Clone, Debug, PartialEq)]
pub struct Solver {
    projectile: Projectile,
    muzzle_m: Vec3,
    speed_mps: f32,
    search: Search,
    rounds: u8,

    family: Family,
    time_s: f32,
    launch_mps: Vec3,
    /// The trial is at the gun's own speed, so a hit is a solution.
    is_candidate: bool,
    /// The last share by which the time changed, and the most that it may.
    change: f32,
    trust: f32,

    shot: Shot,
    /// Which axis of the launch velocity is nudged in the shot in flight.
    nudged: Option<usize>,
    /// How the trial shot ended, once it has.
    end: Option<Motion>,
    /// The change in its end for a change in its launch, over the time of flight.
    response: Mat3,
    is_response_stale: bool,
}

impl Solver {
    /// Poses the question. Every later call must be given the same target, and the same wind.
    pub fn new(
        projectile: Projectile,
        muzzle_m: Vec3,
        speed_mps: f32,
        target: &dyn Target,
    ) -> Self {
        let mut solver = Self {
            projectile,
            muzzle_m,
            speed_mps,
            search: Search::Low,
            rounds: 0,
            family: Family::default(),
            time_s: 1.0,
            launch_mps: Vec3::ZERO,
            is_candidate: false,
            change: 0.0,
            trust: WIDEST_TRUST,
            shot: Shot::fire(projectile, muzzle_m, Vec3::ZERO),
            nudged: None,
            end: None,
            response: Mat3::IDENTITY,
            is_response_stale: true,
        };
        let offset_m = target.at(0.0) - muzzle_m;
        let checked = check(speed_mps, projectile.mass_kg, offset_m).and_then(|()| {
            require(projectile.gravity_mps2, 0.1, 100.0, "gravity must be from 0.1 to 100 m/s2")?;
            require(projectile.drag_per_m, 0.0, MOST_DRAG_PER_M, "the drag must be from 0 to 1")
        });
        match checked {
            Ok(()) => {
                let lift_mps2 = Vec3::Z * (0.5 * projectile.gravity_mps2);
                solver.family = Family { offset_m, lift_mps2 };
                solver.time_s = clamp(solver.wanted_s().0, TIMES_S.0, TIMES_S.1);
                solver.guess();
                solver.is_response_stale = true;
            }
            Err(error) => solver.search = Search::Done(Err(error)),
        }
        solver
    }

    /// Does [`STRIDES_PER_STEP`] of work at most, and gives the answer once there is one.
    pub fn step(
        &mut self,
        wind: &dyn Wind,
        target: &dyn Target,
    ) -> Option<Result<Solution, NoSolution>> {
        for part_mps in wind.at(self.muzzle_m).to_array() {
            if let Err(error) = require(part_mps, -500.0, 500.0, "the wind must be under 500 m/s") {
                self.search = Search::Done(Err(error));
            }
        }
        for _ in 0..STRIDES_PER_STEP {
            if let Search::Done(answer) = self.search {
                return Some(answer);
            }
            self.shot.stride(wind);
            if let Search::Reach(..) = self.search {
                self.watch_reach();
            } else if self.shot.front().0 >= self.time_s && self.watch_trial(target) {
                // A round's sums cost as much as many strides, mostly in fetching their code.
                break;
            }
        }
        None
    }

    /// Does all the work at once.
    pub fn finish(mut self, wind: &dyn Wind, target: &dyn Target) -> Result<Solution, NoSolution> {
        loop {
            if let Some(answer) = self.step(wind, target) {
                return answer;
            }
        }
    }

    /// Deals with a shot that has flown its time, and says whether that ended a round.
    fn watch_trial(&mut self, target: &dyn Target) -> bool {
        let end = *self.end.get_or_insert_with(|| self.shot.within_stride(self.time_s));
        let miss_m = end.position_m - target.at(self.time_s);
        let nudge_mps = NUDGE * (self.launch_mps.magnitude() + 1.0);
        if let Some(axis) = self.nudged {
            let moved_m = self.shot.within_stride(self.time_s).position_m - end.position_m;
            *self.response.col_mut(axis) = moved_m / (nudge_mps * self.time_s);
        } else if self.is_candidate && miss_m.magnitude() < self.tolerance_m() {
            // One that hits on the way up flies on, to find its peak.
            let has_peaked = self.shot.front().1.velocity_mps.z <= 0.0;
            if has_peaked {
                self.accept(end);
            }
            return has_peaked;
        }
        let axis = self.nudged.map_or(0, |axis| axis + 1);
        if self.is_response_stale && axis < 3 {
            self.nudged = Some(axis);
            self.fire(self.launch_mps + Vec3::AXES[axis] * nudge_mps);
            return false;
        }
        let target_mps = (target.at(self.time_s + 0.05) - target.at(self.time_s - 0.05)) * 10.0;
        self.revise(miss_m, end.velocity_mps - target_mps, target);
        true
    }

    /// About as near as rounding lets a shot of this length come. It eases if that proves wrong.
    fn tolerance_m(&self) -> f32 {
        let path_m = self.speed_mps * self.time_s;
        let rounding_m = 2e-4 + 1e-6 * self.muzzle_m.magnitude() + 2e-6 * path_m;
        rounding_m * f32::from(self.rounds.saturating_sub(8) + 1)
    }

    fn revise(&mut self, miss_m: Vec3, closing_mps: Vec3, target: &dyn Target) {
        self.rounds += 1;
        let Mat3 { x_axis, y_axis, z_axis } = self.response;
        let rows = [y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis)];
        let determinant = x_axis.dot(rows[0]);
        let scale_per_s = 1.0 / (max(determinant, 1e-12) * self.time_s);
        let undo = |change: Vec3| Vec3::from(rows.map(|row| row.dot(change))) * -scale_per_s;
        let (fix_mps, speed_mps) = (undo(miss_m), self.launch_mps.magnitude());
        let fix_share = fix_mps.magnitude() / (speed_mps + 1.0);

        if self.rounds > MOST_ROUNDS || determinant < 1e-12 {
            let is_hopeless = speed_mps > 2.0 * self.speed_mps || speed_mps > 0.9 * MOST_SPEED_MPS;
            return match self.search {
                Search::Low if is_hopeless => self.refuse(None, target),
                _ => self.search = Search::Done(Err(NoSolution::Unsettled)),
            };
        }
        if fix_share > 0.5 {
            // Too far off for a fit to mean anything.
            (self.is_candidate, self.is_response_stale) = (false, true);
            return self.try_launch(self.launch_mps + fix_mps * (0.5 / max(fix_share, 0.5)));
        }
        self.family = Family::through(self.time_s, self.launch_mps + fix_mps, undo(closing_mps));
        let (wanted_s, is_in_range) = self.wanted_s();
        let is_easiest = min((wanted_s / self.time_s - 1.0).abs(), self.trust) < 2e-3;
        match self.search {
            _ if is_in_range || !is_easiest || fix_share > 1e-3 => self.guess(),
            // The two arcs are too near each other to tell apart.
            Search::High(low) => self.search = Search::Done(Ok(Solution { low, high: low })),
            _ => self.refuse(Some(self.family.least_speed_mps()), target),
        }
    }

    /// The time of flight that the family suggests, and whether the gun's speed is enough for it.
    fn wanted_s(&self) -> (f32, bool) {
        let arc = usize::from(matches!(self.search, Search::High(_)));
        let times_s = self.family.times_s(self.speed_mps);
        times_s.map_or((self.family.easiest_s(), false), |times_s| (times_s[arc], true))
    }

    #[inline(never)]
    fn guess(&mut self) {
        let (wanted_s, is_in_range) = self.wanted_s();
        let change = wanted_s / self.time_s - 1.0;
        self.trust = if change * self.change < 0.0 {
            max(0.6 * self.change.abs(), 1e-4)
        } else {
            min(1.5 * self.trust, WIDEST_TRUST)
        };
        let (least_s, most_s) =
            (self.time_s / (1.0 + self.trust), self.time_s * (1.0 + self.trust));
        let time_s = clamp(clamp(wanted_s, least_s, most_s), TIMES_S.0, TIMES_S.1);
        self.change = time_s / self.time_s - 1.0;
        (self.time_s, self.is_candidate) = (time_s, is_in_range && time_s == wanted_s);

        let mut launch_mps = self.family.launch_mps(time_s);
        if self.is_candidate {
            launch_mps = launch_mps.direction_or(Vec3::Z) * self.speed_mps;
        }
        let is_far = (launch_mps - self.launch_mps).magnitude() > SMALL_CHANGE * self.speed_mps;
        self.is_response_stale = is_far || self.change.abs() > SMALL_CHANGE || self.rounds > 8;
        self.try_launch(launch_mps);
    }

    fn try_launch(&mut self, launch_mps: Vec3) {
        self.launch_mps =
            launch_mps * (MOST_SPEED_MPS / max(launch_mps.magnitude(), MOST_SPEED_MPS));
        (self.nudged, self.end) = (None, None);
        self.fire(self.launch_mps);
    }

    #[inline(never)]
    fn fire(&mut self, launch_mps: Vec3) {
        self.shot = Shot::fire(self.projectile, self.muzzle_m, launch_mps);
    }

    fn accept(&mut self, end: Motion) {
        let impact_mps = end.velocity_mps.magnitude();
        let arc = Arc {
            aim: Aim { speed_mps: self.speed_mps, ..Aim::along(self.launch_mps) },
            time_s: self.time_s,
            peak_m: self.shot.peak_m() - self.muzzle_m.z,
            fall_mps: -end.velocity_mps.z,
            impact_mps,
            energy_j: energy_j(self.projectile.mass_kg, impact_mps),
        };
        if let Search::High(low) = self.search {
            self.search = Search::Done(Ok(Solution { low, high: arc }));
            return;
        }
        // A shot straight up lasts longest, and the high arc not much less: start from there.
        let terminal_per_s = sqrt(self.projectile.drag_per_m * self.projectile.gravity_mps2);
        let vacuum_s = self.family.times_s(self.speed_mps).map_or(self.time_s, |times| times[1]);
        let slowing = 1.0 + 0.3 * terminal_per_s * self.speed_mps / self.projectile.gravity_mps2;
        self.time_s = clamp(vacuum_s / slowing, self.time_s, TIMES_S.1);
        (self.search, self.rounds) = (Search::High(arc), 0);
        (self.change, self.trust) = (0.0, WIDEST_TRUST);
        (self.is_candidate, self.is_response_stale) = (false, true);
        self.try_launch(self.family.launch_mps(self.time_s));
    }

    fn refuse(&mut self, least_speed_mps: Option<f32>, target: &dyn Target) {
        let reach = Reach::new(self.muzzle_m, self.speed_mps, target.at(self.time_s));
        self.search = Search::Reach(reach, least_speed_mps);
        self.fire(reach.aim.velocity_mps());
    }

    fn watch_reach(&mut self) {
        if let Search::Reach(reach, least_speed_mps) = &mut self.search
            && (reach.has_landed(&self.shot) || self.shot.front().0 > TIMES_S.1)
        {
            match reach.learn(&self.shot) {
                Some(greatest_range_m) => {
                    let least_speed_mps = *least_speed_mps;
                    let refusal = NoSolution::OutOfRange { least_speed_mps, greatest_range_m };
                    self.search = Search::Done(Err(refusal));
                }
                None => {
                    let launch_mps = reach.aim.velocity_mps();
                    self.fire(launch_mps);
                }
            }
        }
    }
}
