//! The gunner, who follows the glider in a balloon and lights thermals ahead of it with shells.

use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec2, Vec3, lerp, max, min, vec2};
use updraft_rumble::{Buttons, Strength};
use updraft_sim::air::Thermal;
use updraft_sim::ballistics::{Projectile, Shot, Solver};
use updraft_sim::ground::{Ground, Surface};
use updraft_world::pose::Pose;
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

use super::{Move, News};

const SHELLS: u8 = 12;
const SHELL: Projectile = Projectile::shell(20.0, 0.000_2);
const MUZZLE_MPS: f32 = 220.0;
const RECOIL_STEPS: u32 = 12;
/// The balloon keeps this far behind the glider and above it, and at least this far above the land.
const BEHIND_M: f32 = 240.0;
const ABOVE_M: f32 = 260.0;
const LEAST_HEIGHT_M: f32 = 120.0;
/// The sight keeps within these of the glider, to its right and ahead, and moves at this speed.
const SIGHT_LIMITS_M: [Vec2; 2] = [vec2(-350.0, 0.0), vec2(350.0, 800.0)];
const SIGHT_MPS: f32 = 320.0;
/// So many fires burn at once, each for so long.
const FIRES: usize = 4;
const BURNING_STEPS: u32 = 45 * STEPS_PER_S;
const FIRE_RADIUS_M: f32 = 150.0;
const FIRE_HEIGHT_M: f32 = 520.0;
const FIRE_LIFT_MPS: f32 = 18.0;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to put one on")]
enum Round {
    Loaded,
    /// The firing computer is finding the arc to this place.
    Solving(Solver, Vec3),
    /// With its steps in the air.
    Flying(Shot, u32),
}

/// The gunner's half of a crossing.
#[derive(Clone, Debug)]
pub struct Gunner {
    /// The index of their seat.
    pub seat: usize,
    /// Whether they need a view of their own.
    pub is_person: bool,
    /// How many are left.
    pub shells: u8,
    /// Where the gun is.
    pub muzzle_m: Vec3,
    /// The place on the ground that it is aimed at.
    pub mark_m: Vec3,
    /// Whether a fire would take there.
    pub is_on_land: bool,
    /// The unit vector from the start towards the goal, which the gunner always faces along.
    pub(crate) course: Vec2,
    /// The mark, to the glider's right and ahead of it.
    sight_m: Vec2,
    round: Round,
    /// The index of the first fire among the task's thermals, and the steps that each has left.
    first_fire: usize,
    burning_steps: [u32; FIRES],
    was_firing: bool,
}

impl Gunner {
    /// Makes room for the fires among the task's thermals, so that no index changes afterwards.
    pub(super) fn new(
        seat: usize,
        is_person: bool,
        glider_m: Vec3,
        task: &mut Task,
        terrain: &Terrain,
    ) -> Self {
        let thermals = &mut task.weather.thermals;
        thermals.truncate(thermals.capacity() - FIRES);
        let first_fire = thermals.len();
        thermals.extend([Self::UNLIT; FIRES]);
        let goal_m = task.rings.last().map_or(Vec3::ZERO, |it| it.centre_m);
        let mut gunner = Self {
            seat,
            is_person,
            shells: SHELLS,
            muzzle_m: glider_m,
            mark_m: glider_m,
            is_on_land: false,
            course: (goal_m - glider_m).truncate().direction_or(Vec2::Y),
            sight_m: vec2(0.0, 350.0),
            round: Round::Loaded,
            first_fire,
            burning_steps: [0; FIRES],
            was_firing: false,
        };
        gunner.follow(glider_m, 1.0, terrain);
        gunner
    }

    const UNLIT: Thermal = Thermal { visible: false, ..Thermal::plain(Vec3::ZERO, 1.0, 1.0, 0.0) };

    /// Where they watch from.
    pub fn camera(&self) -> Pose {
        Pose::facing(self.muzzle_m, self.course.extend(-0.62), Vec3::Z)
    }

    /// Where the shell is, while one flies.
    pub fn shell_m(&self) -> Option<Vec3> {
        match &self.round {
            Round::Flying(shot, _) => Some(shot.now().position_m),
            Round::Loaded | Round::Solving(..) => None,
        }
    }

    /// Whether A would fire.
    pub fn is_ready(&self) -> bool {
        self.shells > 0 && matches!(self.round, Round::Loaded)
    }

    /// The fires that are burning, as thermals.
    pub fn fires<'a>(&self, task: &'a Task) -> impl Iterator<Item = &'a Thermal> + use<'a> {
        task.weather.thermals.iter().skip(self.first_fire).filter(|it| it.visible)
    }

    /// What their motor should do.
    pub fn strength(&self) -> Strength {
        if matches!(self.round, Round::Flying(_, ..RECOIL_STEPS)) {
            Strength::FULL
        } else {
            Strength::OFF
        }
    }

    /// Moves the balloon's height by a share of the way to where it should be, and all else at once.
    fn follow(&mut self, glider_m: Vec3, share: f32, terrain: &Terrain) {
        let place_m = glider_m.truncate() - self.course * BEHIND_M;
        let height_m = max(glider_m.z + ABOVE_M, terrain.height_m(place_m) + LEAST_HEIGHT_M);
        self.muzzle_m = place_m.extend(lerp(self.muzzle_m.z, height_m, share));
        let aimed_m = glider_m.truncate() + self.course * self.sight_m.y
            - self.course.perp() * self.sight_m.x;
        let ground = terrain.at(aimed_m);
        (self.mark_m, self.is_on_land) =
            (aimed_m.extend(ground.height_m), ground.surface != Surface::Water);
    }

    pub(super) fn step(
        &mut self,
        hand: Move,
        glider_m: Vec3,
        task: &mut Task,
        terrain: &Terrain,
    ) -> Option<News> {
        self.sight_m = (self.sight_m + hand.deflection * (SIGHT_MPS * STEP_S))
            .clamp(SIGHT_LIMITS_M[0], SIGHT_LIMITS_M[1]);
        self.follow(glider_m, 0.05, terrain);
        let fires = &mut task.weather.thermals[self.first_fire..];
        for (fire, steps) in fires.iter_mut().zip(&mut self.burning_steps).filter(|it| *it.1 > 0) {
            *steps -= 1;
            // It dies down over its last five seconds.
            fire.updraft_mps = FIRE_LIFT_MPS * min(*steps as f32 * STEP_S / 5.0, 1.0);
            fire.visible = *steps > 0;
        }
        let is_firing = hand.buttons.intersects(Buttons::A | Buttons::Z);
        let is_pressed = !core::mem::replace(&mut self.was_firing, is_firing) && is_firing;
        match &mut self.round {
            Round::Loaded if is_pressed && self.shells > 0 => {
                self.round = Round::Solving(
                    Solver::new(SHELL, self.muzzle_m, MUZZLE_MPS, &self.mark_m),
                    self.mark_m,
                );
                None
            }
            Round::Loaded => None,
            Round::Solving(solver, target_m) => {
                let aim = solver.step(&Vec3::ZERO, target_m)?.map(|it| it.low.aim);
                self.round = aim.map_or(Round::Loaded, |aim| {
                    Round::Flying(Shot::fire(SHELL, self.muzzle_m, aim.velocity_mps()), 0)
                });
                self.shells -= u8::from(aim.is_ok());
                aim.ok().map(|_| News::Fired)
            }
            Round::Flying(shot, steps) => {
                *steps += 1;
                shot.fly_to(*steps as f32 * STEP_S, &Vec3::ZERO);
                let at_m = shot.now().position_m;
                let ground = Some(terrain.at(at_m.truncate())).filter(|it| at_m.z < it.height_m)?;
                self.round = Round::Loaded;
                if ground.surface == Surface::Water {
                    return Some(News::Splashed);
                }
                let oldest = (0..FIRES).min_by_key(|&index| self.burning_steps[index])?;
                fires[oldest] = Thermal::plain(
                    at_m.with_z(ground.height_m),
                    FIRE_RADIUS_M,
                    FIRE_HEIGHT_M,
                    FIRE_LIFT_MPS,
                );
                self.burning_steps[oldest] = BURNING_STEPS;
                Some(News::Lit)
            }
        }
    }
}
