//! Flashes, smoke, splashes, debris and fires. Each is a function of its age.

use updraft_cannon::{Burst, BurstKind, Field, Skyshot};
use updraft_formats::cannon::Level;
use updraft_formats::scenery::Model;
use updraft_geometry::DrawList;
use updraft_math::{Mat3, Vec3, lerp, max, min, smoothstep, to_integer, vec3};
use updraft_sim::air::Thermal;
use updraft_world::pose::Pose;

use super::distance_m;
use crate::world::Stage;
use crate::world::course::thermals::draw_veil;
use crate::world::puffs::{Brush, load_puff};

const LIFE_S: f32 = 2.8;
/// Debris and shock rings last for this share of that.
const DEBRIS_LIFE: f32 = 0.6;
/// The radius of the models that are enlarged to make them.
const MODEL_RADIUS_M: f32 = 10.0;
/// Where each puff of a burst goes: across it two ways, and along it.
const SPREAD: [Vec3; 8] = [
    vec3(0.1, -0.1, 1.0),
    vec3(-0.7, 0.3, 0.15),
    vec3(0.25, 0.3, 0.7),
    vec3(0.7, -0.3, 0.2),
    vec3(-0.3, -0.2, 0.55),
    vec3(0.3, 0.7, 0.1),
    vec3(-0.2, -0.7, 0.25),
    vec3(0.0, 0.0, 0.35),
];
const FLASH: Vec3 = vec3(1.0, 0.96, 0.4);
const FLAME: Vec3 = vec3(1.0, 0.4, 0.04);
const SOOT: Vec3 = vec3(0.24, 0.22, 0.22);
const EARTH: Vec3 = vec3(0.72, 0.58, 0.38);
const FIRE_PUFFS: u8 = 8;
const FIRE_REACH_M: f32 = 150.0;
/// From further than this, a glider sees only a fire's thermal.
const GLIDER_RANGE_M: f32 = 900.0;
/// Beyond this distance a fire keeps its size on the screen.
const TRUE_SIZE_M: f32 = 360.0;

pub fn draw(list: &mut DrawList, stage: &Stage, field: &Field) {
    let age = |burst: &Burst| max(stage.time_s - burst.time_s, 0.0) / LIFE_S;
    let is_seen = |at_m, radius_m| stage.view.sees_ball(at_m, radius_m);
    let bursts = || {
        field.bursts.iter().rev().filter(|it| age(it) < 1.0 && is_seen(it.at_m, 3.0 * it.size_m))
    };
    bursts().for_each(|burst| draw_debris(list, stage, burst, age(burst) / DEBRIS_LIFE));
    let wrecks = field.guns.iter().filter(|gun| gun.is_wrecked).map(|gun| (gun.pivot_m, 0.4));
    let fires = field.fires().iter().map(flames);
    let mut fires = fires.chain(wrecks).filter(|&(at_m, _)| is_seen(at_m, FIRE_REACH_M)).peekable();
    if bursts().next().is_none() && fires.peek().is_none() {
        return;
    }

    load_puff(list, stage);
    // More than a flight may have, since no craft fills the middle of the picture.
    let screens_left = &mut (1.25 * stage.land.detail.translucent_screens());
    let reach_m = if field.is_surveying() { 8192.0 } else { 4096.0 };
    let brush = &mut Brush::new(list, stage, reach_m, screens_left);
    bursts().for_each(|burst| draw_cloud(brush, stage, burst, age(burst)));
    fires.for_each(|(at_m, blaze)| draw_fire(brush, stage, at_m, blaze));
}

/// The flames under Skyshot's thermals, seen from the glider. They die down as those narrow to
/// `width`, a share of what they were.
pub fn draw_flames(list: &mut DrawList, stage: &Stage, level: &Level, width: f32) {
    let is_seen = |fire: &&Thermal| {
        distance_m(stage, fire.base_m) < GLIDER_RANGE_M
            && stage.view.sees_ball(fire.base_m, FIRE_REACH_M)
            && level.targets.iter().any(|beacon| beacon.track.centre_m == fire.base_m)
    };
    let mut fires = stage.content.task.weather.thermals.iter().filter(is_seen).peekable();
    if width > 0.0 && fires.peek().is_some() {
        load_puff(list, stage);
        let screens_left = &mut (0.5 * stage.land.detail.translucent_screens());
        let brush = &mut Brush::new(list, stage, 4096.0, screens_left);
        fires.map(flames).for_each(|(at_m, blaze)| draw_fire(brush, stage, at_m, blaze * width));
    }
}

/// Where a beacon's flames begin, and their strength.
fn flames(fire: &Thermal) -> (Vec3, f32) {
    (fire.base_m + Vec3::Z * 11.0, Skyshot::blaze(fire))
}

fn draw_debris(list: &mut DrawList, stage: &Stage, burst: &Burst, age: f32) {
    let tint = match burst.kind {
        _ if age >= 1.0 => return,
        BurstKind::Muzzle => return,
        BurstKind::Dust => EARTH * 0.55,
        BurstKind::Splash => vec3(0.8, 1.0, 1.0),
        BurstKind::Blast => FLAME.lerp(SOOT, min(3.0 * age, 1.0)),
        BurstKind::Sparks => FLASH,
        BurstKind::Confetti => Vec3::ONE,
    };
    let reach = (0.1 + slowing(age)) * burst.size_m / MODEL_RADIUS_M;
    let ground = Pose { position_m: burst.at_m + Vec3::Z, rotation: Mat3::IDENTITY };
    if burst.kind == BurstKind::Splash {
        let ring = ground.scaled(Vec3::splat(reach));
        return draw_veil(list, stage, Model::Bubble, &ring, tint, 1.0 - age);
    }
    let thrown = ground.moved(Vec3::Z * (burst.size_m * 3.0 * age * (1.0 - age)));
    let scraps = thrown.turned(2, burst.time_s).turned(0, 1.5 * age).scaled(Vec3::splat(reach));
    draw_veil(list, stage, Model::Confetti, &scraps, tint, min(4.0 * (1.0 - age), 1.0));
}

fn draw_cloud(brush: &mut Brush, stage: &Stage, burst: &Burst, age: f32) {
    // Its colour once it has cooled, and how much of its life that takes. Then how wide and how far
    // the puffs go, how large they get, and how fast they rise or fall.
    let (cold, cooling, [width, length, girth, lift]) = match burst.kind {
        BurstKind::Muzzle => (Vec3::ONE, 0.08, [0.35, 1.2, 0.36, 0.5]),
        BurstKind::Dust => (EARTH, 0.1, [0.7, 0.9, 0.4, 0.1]),
        BurstKind::Splash => (vec3(0.94, 1.0, 1.0), 0.0, [0.35, 1.4, 0.3, -1.1]),
        BurstKind::Blast => (SOOT, 0.42, [0.42, 0.55, 0.3, 0.6]),
        BurstKind::Sparks => (Vec3::splat(0.8), 0.15, [0.5, 0.5, 0.25, 0.2]),
        BurstKind::Confetti => return,
    };
    // Most of the way at once, and then drifting.
    let (spread, size_m) = (1.06 * age / (age + 0.06), burst.size_m);
    let middle_m = burst.at_m + Vec3::Z * (size_m * lift * age * age) + stage.wind_mps * age;
    let opacity = 0.95 * (1.0 - age * age);
    for (index, place) in (0..8_u8).map(f32::from).zip(&SPREAD) {
        let offset = vec3(place.x, place.y, 0.0) * width + burst.way * (place.z * length);
        let radius_m = size_m * girth * lerp(0.3, 1.0 + 0.3 * age, spread) * (1.1 - 0.04 * index);
        // The last are the innermost and drawn on top, so they stay hot for longest.
        let hot_for = cooling * (0.5 + 0.15 * index);
        let colour = glow(1.0 - age / (hot_for + 1e-4), cold * (0.86 + 0.02 * index));
        brush.dab(middle_m + offset * (size_m * spread), radius_m, colour, opacity);
    }
}

/// From a cold colour at a heat of 0 or less, through flame, to a flash at 1.
fn glow(heat: f32, cold: Vec3) -> Vec3 {
    cold.lerp(FLAME, smoothstep(0.0, 0.35, heat)).lerp(FLASH, smoothstep(0.35, 0.75, heat))
}

/// Flames that turn to smoke as they rise.
pub fn draw_fire(brush: &mut Brush, stage: &Stage, at_m: Vec3, blaze: f32) {
    let size_m = 7.0 * blaze * max(distance_m(stage, at_m) / TRUE_SIZE_M, 1.0);
    let cycle = stage.time_s * 2.5;
    let risen = cycle - to_integer::<i32>(cycle) as f32;
    for puff in (0..FIRE_PUFFS).rev() {
        let age = (f32::from(puff) + risen) / f32::from(FIRE_PUFFS);
        let colour = glow(1.0 - 1.5 * age, SOOT);
        let drift_m = Vec3::Z * (1.5 + 3.5 * age) + stage.wind_mps * (0.25 * age);
        let opacity = min(min(0.4 + 8.0 * age, 2.0 - 2.0 * age), 0.95);
        brush.dab(at_m + drift_m * (size_m * age), size_m * lerp(0.8, 1.2, age), colour, opacity);
    }
}

/// From 0 to 1, quickly at first.
fn slowing(share: f32) -> f32 {
    share * (2.0 - share)
}
