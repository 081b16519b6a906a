//! The computer's gunners, who solve for a place near the target in the wind that they believe in.

use core::f32::consts::TAU;

use updraft_math::{Vec3, lerp, min, sin_cos, vec3};
use updraft_sim::ballistics::{Aim, vacuum};
use updraft_world::terrain::Terrain;

use super::{Duel, SHELL, SPEEDS_MPS, Seat, Skill};
use crate::camera::Watch;
use crate::computer::{Height, Question};
use crate::field::{Field, Phase};

/// It seems to think for this long, however quick the solution is.
const THINKING_STEPS: u32 = 90;

struct Habits {
    /// The share of the wind that it allows for.
    wind: f32,
    /// About how far its first shot at a rival strays.
    first_m: f32,
    /// The share of that which is left after each shot.
    learning: f32,
    /// What it never gets under.
    least_m: f32,
}

impl Skill {
    fn habits(self) -> Habits {
        match self {
            Self::Rookie => Habits { wind: 0.0, first_m: 260.0, learning: 0.75, least_m: 55.0 },
            Self::Steady => Habits { wind: 0.6, first_m: 170.0, learning: 0.6, least_m: 30.0 },
            Self::Ace => Habits { wind: 1.0, first_m: 90.0, learning: 0.4, least_m: 12.0 },
        }
    }
}

impl Duel {
    pub(super) fn begin_machine(&mut self, field: &mut Field, skill: Skill) {
        let (habits, gunner) = (skill.habits(), &self.gunners[field.active]);
        let ranging = if gunner.rival == field.target { gunner.ranging.min(12) } else { 0 };
        let learned_m = (0..ranging).fold(habits.first_m, |stray_m, _| stray_m * habits.learning);
        let stray_m = (learned_m + habits.least_m) * lerp(0.4, 1.2, self.random.f32());
        let (east, north) = sin_cos(self.random.f32() * TAU);
        let (gun_m, rival_m) = (field.gun().pivot_m, field.guns[field.target].pivot_m);
        let mark_m = rival_m + vec3(east, north, 0.0) * stray_m;
        let spare = lerp(1.15, 1.35, self.random.f32());
        let speed_mps = min(vacuum::least_speed_mps(mark_m - gun_m) * spare, SPEEDS_MPS.1);
        // The mark may be under a slope, and that is no reason to think the arc blocked.
        let reach_m = 20.0 + stray_m;
        field.computer.ask(Question { reach_m, ..Question::at(SHELL, gun_m, speed_mps, mark_m) });
        field.watch = Watch::Gun(field.gun().sight(rival_m).1);
        field.enter(Phase::Laying);
    }

    pub(super) fn work_machine(&mut self, field: &mut Field, terrain: &Terrain) {
        if let Some(aim) = self.plan {
            if self.is_skipping {
                field.gun_mut().aim = aim;
            }
            if field.gun_mut().lay(aim) && (self.is_skipping || field.phase_steps >= THINKING_STEPS)
            {
                field.computer.forget();
                self.fire(field);
            }
            return;
        }
        let Seat::Computer(skill) = self.gunners[field.active].seat else { return };
        let wind_mps: Vec3 = field.air.wind_mps * skill.habits().wind;
        if field.computer.step(&wind_mps, terrain).is_none() {
            return;
        }
        let speed_mps = field.computer.speed_mps();
        if let Some(height) = field.computer.clear_arc(Height::Low) {
            self.plan = Some(field.computer.course(height).arc.aim);
        } else if speed_mps < SPEEDS_MPS.1 {
            field.computer.ask_at(min(1.15 * speed_mps, SPEEDS_MPS.1));
        } else {
            // Nothing reaches, so it sends one as far as it can.
            let bearing_rad = field.gun().sight(field.guns[field.target].pivot_m).1;
            self.plan = Some(Aim { bearing_rad, elevation_rad: TAU / 8.0, speed_mps });
        }
    }
}
