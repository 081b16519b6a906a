//! The computer's players. They work a controller, as people do.

use updraft_autopilot::Autopilot;
use updraft_cannon::Skill;
use updraft_input::Stick;
use updraft_math::{Magnitude, Vec3, min, round_to_integer, vec2};
use updraft_rumble::{Buttons, Pad};
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;

use crate::{Bout, Gunner, Rules};

/// In a fight it chooses whom to chase this often.
const THOUGHT_STEPS: u32 = 8;
/// It comes at a rival from this far above.
const POUNCE_M: f32 = 3.0;
/// A gunner lights a fire this far ahead of a glider that is lower than this, and has none so near ahead.
const FIRE_AHEAD_M: f32 = 330.0;
const LOW_M: f32 = 330.0;
const USEFUL_M: f32 = 550.0;

struct Habits {
    /// The share of the autopilot's speed that it flies at.
    pace: f32,
    /// How long a rival must be in its sights before it fires.
    aiming_steps: u32,
}

fn habits(skill: Skill) -> Habits {
    match skill {
        Skill::Rookie => Habits { pace: 0.62, aiming_steps: 5 * STEPS_PER_S / 2 },
        Skill::Steady => Habits { pace: 0.8, aiming_steps: STEPS_PER_S },
        Skill::Ace => Habits { pace: 1.0, aiming_steps: STEPS_PER_S / 3 },
    }
}

/// Plays one seat of one bout.
#[derive(Clone, Debug, Default)]
pub struct Brain {
    autopilot: Autopilot,
    /// The flier's count of launches when the autopilot took over.
    launches: Option<u16>,
    aimed_steps: u32,
}

impl Brain {
    /// What its controller reads for the bout's next step. Call it once for each step.
    #[inline(never)]
    pub fn pad(
        &mut self,
        seat: usize,
        skill: Skill,
        stick: &Stick,
        bout: &Bout,
        content: &Content,
    ) -> Pad {
        let index = bout.index_of(seat);
        let (flier, habits) = (&bout.fliers[index], habits(skill));
        if bout.countdown_s().is_some() {
            return Pad::default();
        } else if let Some(gunner) = bout.gunner().filter(|it| it.seat == seat) {
            return aim(gunner, bout, content);
        }
        if self.launches.replace(flier.launches) != Some(flier.launches) {
            self.autopilot = Autopilot::new(stick);
            self.autopilot.pace = if bout.gunner().is_some() { 1.0 } else { habits.pace };
        }
        let is_thinking =
            self.autopilot.lure_m.is_none() || (bout.clock_steps % THOUGHT_STEPS) as usize == seat;
        if matches!(bout.rules, Rules::Fight(_)) && is_thinking {
            self.autopilot.lure_m = Some(lure(index, bout, content));
            let is_aimed = bout.lock(index).is_some_and(|rival| !bout.fliers[rival].is_safe());
            self.aimed_steps = if is_aimed { self.aimed_steps + THOUGHT_STEPS } else { 0 };
        }
        let mut pad = self.autopilot.pad(flier.flight(), content.task, &content.terrain);
        if self.aimed_steps > habits.aiming_steps {
            self.aimed_steps = 0;
            pad.buttons |= stick.layout.buttons()[2];
        }
        pad
    }
}

/// Fuel if it is needed, or else where the nearest rival is about to be.
fn lure(index: usize, bout: &Bout, content: &Content) -> Vec3 {
    let (flier, at_m) = (&bout.fliers[index], bout.fliers[index].position_m());
    if let Some(place_m) = bout.goal_m(flier, content.task) {
        return place_m;
    }
    let rivals = bout.fliers.iter().filter(|it| it.seat != flier.seat && it.is_fighting());
    let nearest = rivals.min_by_key(|it| it.position_m().distance_squared(at_m).to_bits());
    let home_m = content.task.fuel_zones.first().map_or(Vec3::Z * 300.0, |it| it.centre_m);
    nearest.filter(|_| flier.balloons > 0).map_or(home_m, |rival| {
        let lead_s = min((rival.position_m() - at_m).magnitude() / 150.0, 1.5);
        // Two that each tried to be above the other would climb for ever.
        let height_m = min(rival.position_m().z + POUNCE_M, home_m.z + 120.0);
        (rival.position_m() + rival.velocity_mps() * lead_s).with_z(height_m)
    })
}

fn aim(gunner: &Gunner, bout: &Bout, content: &Content) -> Pad {
    let glider = &bout.fliers[0];
    let (at_m, goal_m) =
        (glider.position_m(), bout.goal_m(glider, content.task).unwrap_or_default());
    let way = (goal_m - at_m).truncate().direction_or(gunner.course);
    let error_m = at_m.truncate() + way * FIRE_AHEAD_M - gunner.mark_m.truncate();
    let push = vec2(-gunner.course.perp().dot(error_m), gunner.course.dot(error_m)) * 2.0;
    let [stick_x, stick_y] = push.to_array().map(|it| round_to_integer::<i8>(it).clamp(-80, 80));
    let is_served = gunner.fires(content.task).any(|fire| {
        let offset_m = (fire.base_m - at_m).truncate();
        offset_m.dot(way) > -fire.radius_m && offset_m.magnitude() < USEFUL_M
    });
    let is_low = at_m.z < gunner.mark_m.z + LOW_M;
    let fires = is_low
        && !is_served
        && gunner.is_on_land
        && error_m.magnitude() < 30.0
        && bout.clock_steps.is_multiple_of(2);
    Pad {
        buttons: if fires && gunner.is_ready() { Buttons::A } else { Buttons::empty() },
        stick_x,
        stick_y,
    }
}
