//! The balloon fight. A missile, a bump from above or a crash costs a balloon.

use core::f32::consts::{FRAC_PI_2, PI};

use heapless::Vec;
use updraft_flight::giant::Throw;
use updraft_flight::{Event, Feat};
use updraft_math::{Magnitude, Vec3, atan2, attitude};
use updraft_rumble::Buttons;
use updraft_world::content::Content;
use updraft_world::step::{STEP_S, STEPS_PER_S};

use super::flier::{Flier, Gate};
use super::start;
use crate::{Placings, Record, SEATS};

/// What each player starts with.
pub const BALLOONS: u8 = 3;
/// Fuel brings this many.
const MISSILES: u8 = 3;
const RELOADING_STEPS: u32 = STEPS_PER_S;
/// One who has lost a balloon cannot lose another to a rival for this long.
const SAFE_STEPS: u32 = 4 * STEPS_PER_S;
/// A missile leaves this much faster than its craft, and flies for this long.
const MISSILE_MPS: f32 = 70.0;
const MISSILE_STEPS: u32 = 4 * STEPS_PER_S;
/// It follows a rival who was within this range and this angle of the nose, but turns only so fast.
const LOCK_M: f32 = 380.0;
const LOCK_COSINE: f32 = 0.9;
const HOMING_RADPS: f32 = 0.7;
const HIT_M: f32 = 8.0;
/// Two craft that come this near are thrown apart at this speed.
const BUMP_M: f32 = 7.0;
const BUMP_MPS: f32 = 9.0;
/// How far from the arena's middle the players start, in a craft that hovers and in any other.
const CORNERS_M: [f32; 2] = [110.0, 380.0];

/// A missile in flight.
#[derive(Clone, Copy, Debug)]
pub struct Missile {
    /// Where it is.
    pub position_m: Vec3,
    /// The unit vector along which it flies.
    pub way: Vec3,
    /// The index of the flier that it follows.
    pub quarry: Option<usize>,
    owner: usize,
    speed_mps: f32,
    steps: u32,
}

/// The missiles in flight.
pub(super) type Missiles = Vec<Missile, { 2 * SEATS }>;

/// Where a seat starts: at the arena's waypoint of its number, or else round its middle.
pub(super) fn corner(seat: usize, content: &Content) -> Gate {
    let (middle, task) = (start(content), content.task);
    if let Some(waypoint) = task.route.get(seat) {
        let way_m = middle.position_m - waypoint.position_m;
        return Gate { position_m: waypoint.position_m, heading_rad: atan2(-way_m.x, way_m.y) };
    }
    // The first two face each other.
    let heading_rad = middle.heading_rad + [0.0, PI, FRAC_PI_2, -FRAC_PI_2][seat];
    let away_m = CORNERS_M[usize::from(!updraft_craft::Spec::of(task.craft).drive.hovers())];
    let axes = attitude(heading_rad, 0.0, 0.0);
    // A little to one side, or all would meet in the middle.
    Gate {
        position_m: middle.position_m + (axes.x_axis * 0.25 - axes.y_axis) * away_m,
        heading_rad,
    }
}

pub(super) fn arm(flier: &mut Flier) {
    (flier.balloons, flier.missiles) = (BALLOONS, MISSILES);
}

impl Flier {
    /// Whether they are in a fight, and in the air.
    pub fn is_fighting(&self) -> bool {
        self.balloons > 0 && !self.is_down()
    }

    /// Whether no rival can take a balloon from them just now.
    pub fn is_safe(&self) -> bool {
        self.unharmed_steps < SAFE_STEPS
    }

    fn lose_balloon(&mut self, steps: u32) {
        (self.balloons, self.unharmed_steps) = (self.balloons.saturating_sub(1), 0);
        self.lost_steps = Some(steps);
        if self.balloons == 0 {
            self.ended_steps.get_or_insert(steps);
        }
        self.tell(Event::Feat(Feat::Throw(Throw::Hit)));
    }
}

/// The index of the nearest rival that a missile from this flier would follow.
pub(super) fn lock(fliers: &[Flier], owner: usize) -> Option<usize> {
    let (from_m, nose) = (fliers[owner].position_m(), fliers[owner].nose());
    let mut nearest = (None, LOCK_M);
    for (index, rival) in fliers.iter().enumerate().filter(|it| it.0 != owner && it.1.is_fighting())
    {
        let offset_m = rival.position_m() - from_m;
        let away_m = offset_m.magnitude();
        if away_m < nearest.1 && offset_m.dot(nose) > LOCK_COSINE * away_m {
            nearest = (Some(index), away_m);
        }
    }
    nearest.0
}

impl Flier {
    /// The way that they fire. A belt's pilot leans, so theirs is level.
    fn nose(&self) -> Vec3 {
        let craft = self.flight().craft();
        match craft.spec().drive.hovers() {
            true => Vec3::Z.cross(craft.rotation().x_axis).direction_or(Vec3::Y),
            false => craft.rotation().y_axis,
        }
    }
}

/// Says whether the fight is over.
pub(super) fn step(
    fliers: &mut [Flier],
    missiles: &mut Missiles,
    steps: u32,
    content: &Content,
) -> bool {
    for index in 0..fliers.len() {
        let flier = &mut fliers[index];
        flier.reloading_steps = flier.reloading_steps.saturating_sub(1);
        let [has_fallen, is_due] = flier.downtime();
        if has_fallen && flier.balloons > 0 {
            flier.lose_balloon(steps);
        } else if is_due {
            flier.launch(content.task.craft, corner(flier.seat, content), steps, content);
        }
        if flier.flight().is_refuelling() {
            flier.missiles = MISSILES;
        }
        if flier.pressed.contains(Buttons::Z) && flier.is_fighting() && flier.reloading_steps == 0 {
            fire(fliers, index, missiles);
        }
        (0..index).for_each(|other| bump(fliers, [index, other], steps));
    }
    missiles.retain_mut(|missile| missile.fly(fliers, steps, content));
    let left = fliers.iter().filter(|it| it.balloons > 0);
    left.clone().count() < 2 || !left.clone().any(|it| it.is_person)
}

#[cold]
fn fire(fliers: &mut [Flier], owner: usize, missiles: &mut Missiles) {
    let (quarry, flier) = (lock(fliers, owner), &mut fliers[owner]);
    let (position_m, way) = (flier.position_m(), flier.nose());
    let speed_mps = flier.velocity_mps().magnitude() + MISSILE_MPS;
    if flier.missiles > 0
        && missiles.push(Missile { position_m, way, quarry, owner, speed_mps, steps: 0 }).is_ok()
    {
        (flier.missiles, flier.reloading_steps) = (flier.missiles - 1, RELOADING_STEPS);
        flier.tell(Event::MissileFired);
    } else {
        flier.tell(Event::OutOfFilm);
    }
}

fn bump(fliers: &mut [Flier], pair: [usize; 2], steps: u32) {
    let Ok([one, other]) = fliers.get_disjoint_mut(pair) else { return };
    let offset_m = one.position_m() - other.position_m();
    if offset_m.length_squared() > BUMP_M * BUMP_M || !one.is_fighting() || !other.is_fighting() {
        return;
    }
    let apart = offset_m.direction_or(Vec3::Z);
    let parting_mps = (one.velocity_mps() - other.velocity_mps()).dot(apart);
    if parting_mps > 0.5 * BUMP_MPS {
        return;
    }
    for (flier, way) in [(&mut *one, apart), (&mut *other, -apart)] {
        flier.scene.flight.shove(way * BUMP_MPS);
        flier.tell(Event::Rebounded);
    }
    let (upper, lower) = if offset_m.z > 0.0 { (one, other) } else { (other, one) };
    // A meeting on the level is nobody's.
    if offset_m.z.abs() > 1.0 && !lower.is_safe() {
        lower.lose_balloon(steps);
        upper.tell(Event::Popped(0));
    }
}

impl Missile {
    /// Says whether it flies on.
    fn fly(&mut self, fliers: &mut [Flier], steps: u32, content: &Content) -> bool {
        if let Some(quarry) = self.quarry.map(|index| &fliers[index]) {
            let offset_m = quarry.position_m() - self.position_m;
            let lead_m = quarry.velocity_mps() * (0.7 * offset_m.magnitude() / self.speed_mps);
            let error = (offset_m + lead_m).direction_or(self.way) - self.way;
            // A smaller error could dwindle into a denormal.
            if error.length_squared() > 1e-4 {
                self.way = (self.way + error.direction_or(Vec3::Z) * (HOMING_RADPS * STEP_S))
                    .direction_or(self.way);
            }
        }
        self.position_m += self.way * (self.speed_mps * STEP_S);
        self.steps += 1;
        let is_hit = |&index: &usize| {
            let it = &fliers[index];
            index != self.owner
                && it.is_fighting()
                && it.position_m().distance_squared(self.position_m) < HIT_M * HIT_M
        };
        if let Some(index) = (0..fliers.len()).find(is_hit) {
            if !fliers[index].is_safe() {
                fliers[index].lose_balloon(steps);
                fliers[self.owner].tell(Event::Popped(0));
            }
            return false;
        }
        self.steps < MISSILE_STEPS
            && self.position_m.z > content.terrain.height_m(self.position_m.truncate())
    }
}

/// By the balloons that are left, and then by who lasted longer.
pub(super) fn place(fliers: &[Flier], placings: &mut Placings) {
    for flier in fliers {
        let merit =
            (i32::from(flier.balloons) << 24) + flier.ended_steps.unwrap_or(0).cast_signed();
        placings.enter(flier.seat, merit, Record::Balloons(flier.balloons));
    }
}
