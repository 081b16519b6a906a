//! Fires, nets, climbers and the rival, with whatever the craft carries or has dropped.

use updraft_flight::{Bay, DOUSING_M, Plight};
use updraft_formats::scenery::Model;
use updraft_formats::task::{Rescue, Rival};
use updraft_geometry::DrawList;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, cosmetic_direction, max, vec3};
use updraft_sim::ground::Ground;
use updraft_world::pose::Pose;

use super::landing::draw_beacons;
use super::{MODEL_RADIUS_M, Nearest, spotlight, upright};
use crate::world::cannon::draw_fire;
use crate::world::craft::draw_outline;
use crate::world::craft::parts::{DYED, Dyes, attach, light};
use crate::world::fixtures::is_shown;
use crate::world::puffs::{Brush, load_puff};
use crate::world::{Stage, giant};
use updraft_landscape::colour::rgba;

const RANGE_M: f32 = 1800.0;
/// A wildfire is this much larger than a beacon's. Its flames start above the trees, or those would hide them.
const BLAZE: f32 = 1.5;
const TREETOPS_M: f32 = 9.0;
const SURE: Vec3 = vec3(0.3, 1.0, 0.4);
const NET: Vec3 = vec3(1.0, 0.85, 0.2);
const WATER: Vec3 = vec3(0.5, 0.8, 1.0);
const COATS: [Dyes; 3] = [[0xFF_4020, 0xFF_E040], [0xFF_9010, 0x30_80F0], [0xF0_40B0, 0xFF_FFFF]];
const RIVAL: Dyes = [0x58_28A0, 0xFF_D020];
const RIBBONS: [u32; 4] = [0xFF_3830, 0xFF_E030, 0x40_E060, 0x50_C0FF];

/// What is opaque.
#[inline(never)]
pub fn draw_solid(list: &mut DrawList, stage: &Stage) {
    let (flight, task) = (stage.flight(), stage.content.task);
    task.rescues.iter().for_each(|rescue| draw_climbers(list, stage, rescue));
    task.rivals.iter().for_each(|rival| draw_rival(list, stage, rival));
    for at_m in
        flight.bay(task).filter(|_| task.wildfires.is_empty()).into_iter().flat_map(Bay::falling_m)
    {
        let scale = max((at_m - stage.view.eye_m()).magnitude() / 50.0, 0.6);
        list.rdp(&DYED);
        spotlight(list, Vec3::Z);
        attach(
            list,
            stage,
            Model::Parcel,
            &upright(at_m, scale).turned(0, 3.0 * stage.time_s),
            RIVAL,
        );
    }
    if let Some(show) = flight.giant(task) {
        giant::draw(list, stage, &show);
    }
}

/// What is seen through.
#[inline(never)]
pub fn draw_translucent(list: &mut DrawList, stage: &Stage) {
    let (flight, task) = (stage.flight(), stage.content.task);
    let Some(bay) = flight.bay(task) else { return };
    for (_, net) in flight.delivered().remaining(&task.deliveries) {
        let at_m = net.place_m(stage.content.life(), flight.time_s());
        if is_shown(stage, at_m, net.radius_m, RANGE_M) {
            draw_ring(list, stage, at_m, Vec3::Z, net.radius_m, NET);
        }
    }
    let is_loaded = flight.water_loads() > 0 || flight.delivered().count() < task.deliveries.len();
    if is_loaded && flight.is_aloft() && flight.outcome().is_none() && !stage.spectacle.is_backdrop
    {
        let radius_m = if task.wildfires.is_empty() { 7.0 } else { 0.3 * DOUSING_M };
        let up = stage.content.terrain.at(bay.mark_m.truncate()).normal;
        draw_ring(
            list,
            stage,
            bay.mark_m,
            up,
            radius_m,
            if bay.is_sure { SURE } else { Vec3::ONE },
        );
    }
    if task.wildfires.is_empty() {
        return;
    }
    load_puff(list, stage);
    let screens_left = &mut stage.land.detail.translucent_screens();
    let brush = &mut Brush::new(list, stage, 4096.0, screens_left);
    let mut nearest = Nearest::default();
    for (index, fire) in flight.fires().enumerate() {
        if is_shown(stage, fire.place_m + Vec3::Z * 20.0, 40.0, RANGE_M) {
            nearest.offer(stage.view.to_camera(fire.place_m).z, index);
        }
    }
    for fire in nearest.0.iter().filter_map(|&(_, index)| flight.fires().nth(index)) {
        draw_fire(brush, stage, fire.place_m + Vec3::Z * TREETOPS_M, BLAZE);
    }
    for at_m in bay.falling_m() {
        (0..3_u8)
            .map(f32::from)
            .for_each(|it| brush.dab(at_m + Vec3::Z * (2.5 * it), 3.0 - 0.6 * it, WATER, 0.9));
    }
    if flight.effort().is_some() {
        let craft_m = stage.craft.position_m;
        [0.1, 0.35, 0.6]
            .into_iter()
            .for_each(|it| brush.dab(craft_m.with_z(it * craft_m.z), 1.6 - it, Vec3::ONE, 0.8));
    }
}

/// A ring that lies on the ground, and is tipped towards a camera that would see it edge on.
fn draw_ring(list: &mut DrawList, stage: &Stage, at_m: Vec3, up: Vec3, radius_m: f32, tint: Vec3) {
    let up = (up - stage.view.forward() * 0.25).direction_or(Vec3::Z);
    let ring = Pose::facing(at_m + Vec3::Z * (0.2 * radius_m), up.cross(Vec3::X), up);
    let ring = ring.scaled(Vec3::splat(radius_m / MODEL_RADIUS_M));
    draw_outline(list, stage, &ring, Model::Mark, rgba(tint, 0.9));
}

fn draw_climbers(list: &mut DrawList, stage: &Stage, rescue: &Rescue) {
    let (flight, craft_m) = (stage.flight(), stage.craft.position_m);
    list.rdp(&DYED);
    spotlight(list, vec3(0.0, 0.6, 0.8));
    let mut is_carrying = false;
    for (index, &ledge_m) in rescue.climbers_m.iter().enumerate() {
        let (plight, coat) = (flight.plight(index), COATS[index % COATS.len()]);
        let hop_m = Vec3::Z * (0.8 * cosmetic_direction(6.0 * stage.time_s + index as f32).y.abs());
        if is_shown(stage, ledge_m, 8.0, RANGE_M) {
            attach(list, stage, Model::Ledge, &upright(ledge_m, 1.0), coat);
        }
        let (at_m, scale) = match plight {
            Plight::Stranded => (ledge_m + Vec3::Z * 1.5 + hop_m, 1.5),
            Plight::Carried => (craft_m - (flight.craft().velocity_mps() * 0.02).with_z(2.7), 0.75),
            Plight::Safe => {
                let place_m = rescue.refuge_m.truncate() + cosmetic_direction(index as f32) * 4.0;
                (place_m.extend(stage.content.terrain.height_m(place_m)) + hop_m, 1.2)
            }
        };
        is_carrying |= plight == Plight::Carried;
        if is_shown(stage, at_m, 4.0, 0.3 * RANGE_M) {
            let facing = (stage.view.eye_m() - at_m).truncate().direction_or(Vec2::Y).extend(0.0);
            attach(
                list,
                stage,
                Model::Climber,
                &Pose::facing(at_m, facing, Vec3::Z).scaled(Vec3::splat(scale)),
                coat,
            );
        }
    }
    if is_shown(stage, rescue.refuge_m, 14.0, RANGE_M) {
        draw_ring(list, stage, rescue.refuge_m, Vec3::Z, 11.0, SURE);
    }
    if is_carrying {
        draw_beacons(list, stage, &[rescue.refuge_m]);
    }
}

fn draw_rival(list: &mut DrawList, stage: &Stage, rival: &Rival) {
    let quarry = stage.flight().quarry();
    let [place_m, way_m, bend_m] = rival.way_m(quarry.bends);
    if !is_shown(stage, place_m, 30.0, RANGE_M) {
        return;
    }
    // It leans as a turn of that tightness needs.
    let rate_per_s = quarry.speed_mps / max(way_m.magnitude(), 1.0);
    let left_mps2 = way_m.direction_or(Vec3::Y).truncate().perp_dot(bend_m.truncate())
        * rate_per_s
        * rate_per_s;
    let scale = max(stage.view.to_camera(place_m).z / 220.0, 1.0);
    let pose = Pose::facing(place_m, way_m, Vec3::Z).turned(1, clamp(-0.1 * left_mps2, -1.0, 1.0));
    list.rdp(&DYED);
    light(list, stage, &pose.rotation);
    let pose = pose.scaled(Vec3::splat(scale));
    attach(list, stage, Model::Rival, &pose, RIVAL);
    for ribbon in quarry.snatched..rival.ribbons {
        let flutter = cosmetic_direction(7.0 * stage.time_s + 2.0 * f32::from(ribbon));
        let tie_m =
            vec3(11.0 * ((f32::from(ribbon) + 0.5) / f32::from(rival.ribbons) - 0.5), 0.0, 0.0);
        let tail = pose.moved(tie_m).turned(2, 0.1 * flutter.x).turned(0, 0.12 * flutter.y);
        attach(
            list,
            stage,
            Model::Ribbon,
            &tail,
            [RIBBONS[usize::from(ribbon) % RIBBONS.len()]; 2],
        );
    }
}
