//! The giant's throw. The firing computer aims it at where its victim is going to be.
//!
//! The aim is settled when the arm goes back, and the arc is shown from then on. So whoever holds their
//! course is hit, and whoever changes it is not.

use heapless::Vec;
use updraft_math::{Vec3, clamp, min};
use updraft_sim::ballistics::{Motion, Projectile, Shot, Solver, Target, vacuum};
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

/// A boulder hits what its middle comes this near to.
pub const BOULDER_RADIUS_M: f32 = 7.0;
const BOULDER: Projectile = Projectile::shell(900.0, 0.000_05);
/// The arm goes back this long before the boulder leaves.
const WIND_UP_STEPS: u32 = 2 * STEPS_PER_S;
/// It throws this much faster than would just reach, within these speeds.
const SPARE_SPEED: f32 = 1.3;
const SPEEDS_MPS: [f32; 2] = [32.0, 120.0];
/// A boulder is forgotten this long after it has passed its mark.
const OVERRUN_S: f32 = 2.5;
const PATH_POINTS: usize = 10;

/// What a step of a throw brings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Throw {
    /// The arm has gone back, and the arc is known.
    WoundUp,
    /// The boulder has left.
    Loosed,
    /// It has hit its victim.
    Hit,
    /// It has come down here.
    Landed(Vec3),
}

/// One throw at a time. The lists stand in for options, whose junk the console could trap on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sling {
    /// Since the throw began, or since the last one ended.
    steps: u32,
    solver: Vec<Solver, 1>,
    boulder: Vec<Shot, 1>,
    /// The victim, as it will be when the boulder leaves if it holds its course.
    victim: Motion,
    muzzle_m: Vec3,
    wind_mps: Vec3,
    flight_s: f32,
    path_m: Vec<Vec3, PATH_POINTS>,
}

impl Sling {
    /// Whether it has rested for at least this long since the last throw.
    pub fn has_rested(&self, pause_s: f32) -> bool {
        self.solver.is_empty() && self.boulder.is_empty() && self.steps as f32 * STEP_S >= pause_s
    }

    /// Begins a throw from a hand at a victim, both of which are taken to go straight on.
    #[cold]
    pub fn begin(&mut self, hand: Motion, victim: Motion, wind_mps: Vec3) {
        let wind_up_s = WIND_UP_STEPS as f32 * STEP_S;
        self.victim = Motion { position_m: victim.at(wind_up_s), ..victim };
        (self.steps, self.muzzle_m, self.wind_mps) = (0, hand.at(wind_up_s), wind_mps);
        // One who flies away has to be reached where they will be some seconds later.
        let least_mps = vacuum::least_speed_mps(self.victim.at(3.0) - self.muzzle_m);
        let speed_mps = clamp(SPARE_SPEED * least_mps, SPEEDS_MPS[0], SPEEDS_MPS[1]);
        self.solver = [Solver::new(BOULDER, self.muzzle_m, speed_mps, &self.victim)].into();
    }

    /// Advances by a step. `victim_m` is where the victim really is.
    #[inline(never)]
    pub fn step(&mut self, victim_m: Vec3, terrain: &Terrain) -> Option<Throw> {
        self.steps = self.steps.saturating_add(1);
        if let Some(solver) = self.solver.first_mut() {
            let answer = solver.step(&self.wind_mps, &self.victim);
            if answer.is_some() || self.steps > WIND_UP_STEPS / 2 {
                self.solver.clear();
            }
            // Out of range, it thinks better of it.
            let arc = answer?.ok()?.low;
            self.take_aim(arc.aim.velocity_mps(), arc.time_s);
            return Some(Throw::WoundUp);
        }
        let flown_s = self.flown_s();
        let boulder = self.boulder.first_mut().filter(|_| flown_s >= 0.0)?;
        boulder.fly_to(flown_s, &self.wind_mps);
        let at_m = boulder.now().position_m;
        let end = match () {
            _ if self.steps == WIND_UP_STEPS => return Some(Throw::Loosed),
            _ if at_m.distance_squared(victim_m) < BOULDER_RADIUS_M * BOULDER_RADIUS_M => {
                Some(Throw::Hit)
            }
            _ if at_m.z < terrain.height_m(at_m.truncate()) => Some(Throw::Landed(at_m)),
            _ if flown_s > self.flight_s + OVERRUN_S => None,
            _ => return None,
        };
        self.stop();
        end
    }

    #[cold]
    fn take_aim(&mut self, velocity_mps: Vec3, flight_s: f32) {
        let mut trial = Shot::fire(BOULDER, self.muzzle_m, velocity_mps);
        (self.boulder, self.flight_s) = ([trial].into(), flight_s);
        for point in 0..PATH_POINTS {
            // It runs on a little past the mark.
            trial.fly_to(flight_s * point as f32 / (PATH_POINTS - 2) as f32, &self.wind_mps);
            self.path_m.extend([trial.now().position_m]);
        }
    }

    /// Ends any throw.
    pub fn stop(&mut self) {
        self.steps = 0;
        self.solver.clear();
        self.boulder.clear();
        self.path_m.clear();
    }

    /// The time since the boulder left, which is negative while the arm is back.
    fn flown_s(&self) -> f32 {
        (self.steps as f32 - WIND_UP_STEPS as f32) * STEP_S
    }

    /// The arm, from 0 at rest to 1 when it is right back, and on to 2 as it follows through.
    pub fn swing(&self) -> f32 {
        match self.flown_s() {
            _ if self.boulder.is_empty() => 0.0,
            before_s @ ..0.0 => min(2.0 + before_s, 1.0),
            after_s => min(1.0 + after_s, 2.0),
        }
    }

    /// Where the boulder is, once it has left the hand.
    pub fn boulder_m(&self) -> Option<Vec3> {
        self.boulder.first().filter(|_| self.flown_s() >= 0.0).map(|it| it.now().position_m)
    }

    /// Places along the arc, until the boulder has passed its mark.
    pub fn path_m(&self) -> &[Vec3] {
        if self.flown_s() < self.flight_s { &self.path_m } else { &[] }
    }

    /// How long until the boulder is within a margin of a victim who goes straight on, if it ever is.
    pub fn threat_s(&self, victim: Motion, margin_m: f32) -> Option<f32> {
        let left_s = self.flight_s - self.flown_s();
        let miss_m2 = || victim.at(left_s).distance_squared(self.victim.at(self.flight_s));
        (!self.boulder.is_empty() && left_s > 0.0 && miss_m2() < margin_m * margin_m)
            .then_some(left_s)
    }
}
