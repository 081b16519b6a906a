//! Thermals, as turning columns with birds in them.
//!
//! A wall of mist would cost the RDP a whole screen from inside, so a column is a few strands:
//! wide from far off, thin from near by, and giving way to wisps round the camera.

use updraft_formats::scenery::Model;
use updraft_game::camera::Pose;
use updraft_geometry::{DrawList, Style};
use updraft_math::{Magnitude, Vec3, clamp, max, min, smoothstep, to_integer, vec3};
use updraft_rdp::primitive_colour;
use updraft_sim::air::Thermal;

use super::{MODEL_RADIUS_M, Nearest, upright};
use crate::world::craft::parts::{Jointed, place};
use crate::world::{Stage, material, rgba};

const MODEL_HEIGHT_M: f32 = 100.0;
const RANGE_M: f32 = 3200.0;
const BIRD_RANGE_M: f32 = 600.0;
const TURN_RADPS: f32 = 0.55;
/// The height of a layer of wisps, in radii, and how many layers pass in a second.
const LAYER_RADII: f32 = 1.0;
const LAYERS_PER_S: f32 = 0.22;
/// Birds keep their size, so they circle at this radius in any thermal.
const FLOCK_RADIUS_M: f32 = 22.0;
const SINK: Vec3 = vec3(0.45, 0.6, 0.95);

/// Draws the nearest few of the visible ones, at a share of their width, from 0 to 1. It sets the material.
#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, thermals: &[Thermal], width: f32) {
    let mut nearest = Nearest::default();
    for (index, thermal) in thermals.iter().enumerate() {
        let half_m = vec3(thermal.radius_m, thermal.radius_m, thermal.height_m / 2.0);
        if thermal.visible && stage.view.sees_box(thermal.base_m + Vec3::Z * half_m.z, half_m) {
            nearest.offer((thermal.base_m - stage.view.eye_m()).truncate().magnitude(), index);
        }
    }
    list.rdp(&material::VEIL);
    for &(away_m, index) in nearest.0.iter().rev().filter(|it| it.0 < RANGE_M && width > 0.0) {
        draw_column(list, stage, &thermals[index], away_m, width);
    }
}

#[inline(never)]
fn draw_column(list: &mut DrawList, stage: &Stage, thermal: &Thermal, away_m: f32, width: f32) {
    let Thermal { base_m, height_m, .. } = *thermal;
    let radius_m = max(thermal.radius_m, 1.0);
    let (tint, upward) = if thermal.updraft_mps < 0.0 { (SINK, -1.0) } else { (Vec3::ONE, 1.0) };
    let time_s = upward * stage.time_s + 0.01 * base_m.x;
    let turning = upright(base_m, 1.0).turned(2, -TURN_RADPS * time_s);
    let across = width * radius_m / MODEL_RADIUS_M;
    let mut show = |model, pose: &Pose, opacity: f32| {
        draw_veil(list, stage, model, pose, tint, opacity);
    };

    let column = turning.scaled(vec3(across, across, height_m / MODEL_HEIGHT_M));
    let far = smoothstep(9.0, 12.0, away_m / radius_m);
    let outside = smoothstep(1.3, 2.2, away_m / radius_m);
    show(Model::FarThermal, &column, 0.85 * far * min(1.0, (RANGE_M - away_m) / 400.0));
    show(Model::Thermal, &column, 0.9 * outside * (1.0 - far));

    let eye_m = stage.view.eye_m().z - base_m.z;
    if outside < 1.0 {
        // The layers that the camera is nearest to, which fade as they move away from it.
        let layer_m = LAYER_RADII * radius_m;
        let risen = LAYERS_PER_S * time_s;
        let level = clamp(eye_m, 0.0, height_m) / layer_m - risen;
        let nearest = to_integer::<i32>(level + 4096.0) - 4096;
        for layer in nearest - 1..=nearest + 1 {
            let (layer, middle_m) = (layer as f32, (layer as f32 + 0.5 + risen) * layer_m);
            let near = 3.0 - 2.0 * (layer + 0.5 - level).abs();
            let within = 2.0 * min(middle_m, height_m - middle_m) / layer_m + 0.5;
            let pose = turning.moved(Vec3::Z * (middle_m - layer_m / 2.0)).turned(2, 2.0 * layer);
            let pose = pose.scaled(vec3(across, across, layer_m / MODEL_RADIUS_M));
            show(Model::Wisps, &pose, 0.8 * (1.0 - outside) * min(min(near, within), 1.0));
        }
    }

    if away_m < BIRD_RANGE_M && upward > 0.0 {
        // A flock in each third; of those, the one that is nearest to the camera's height.
        let third = clamp(3.0 * eye_m / max(height_m, 1.0), 0.0, 2.99);
        let middle = to_integer::<i32>(third) as f32 + 0.5;
        let near = min(1.0, 8.0 * (0.5 - (clamp(third, 0.5, 2.5) - middle).abs()));
        let size = FLOCK_RADIUS_M / MODEL_RADIUS_M;
        let pose = turning.moved(Vec3::Z * (middle * height_m / 3.0)).turned(0, 0.2);
        let opacity = width * near * min(1.0, (BIRD_RANGE_M - away_m) / 100.0);
        show(Model::Flock, &pose.scaled(Vec3::splat(size)), opacity);
    }
}

/// Draws a model under [`material::VEIL`], from both sides, unless it is too faint to see.
#[inline(never)]
pub fn draw_veil(
    list: &mut DrawList,
    stage: &Stage,
    model: Model,
    pose: &Pose,
    tint: Vec3,
    opacity: f32,
) {
    if opacity > 0.04 {
        list.rdp(&[primitive_colour(rgba(tint, opacity))]);
        place(list, stage, pose);
        list.mesh(stage.scenery.model(model), Style::DEPTH);
    }
}
