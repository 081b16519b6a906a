//! Thermals, as turning columns with birds in them.
//!
//! A wall of mist would cost the RDP a whole screen from inside. So a column is one scrolling
//! picture that never grows past a set width on the screen: from far off it spans the thermal, and
//! from near by it marks the core, while thin wisps show how far the lift reaches.

use updraft_formats::scenery::{Model, Texture};
use updraft_geometry::{DrawList, Style, Vertex};
use updraft_math::{
    Magnitude, Vec2, Vec3, clamp, cosmetic_direction, lerp, max, min, nearest, smoothstep,
    to_integer, vec3,
};
use updraft_rdp::Input::{Shade, Texel};
use updraft_rdp::{Edge, Mix, Modes, SYNC_PIPE, combine, primitive_colour};
use updraft_sim::air::Thermal;
use updraft_world::pose::Pose;

use super::{MODEL_RADIUS_M, Nearest, upright};
use crate::world::Stage;
use crate::world::craft::parts::place;
use updraft_landscape::colour::rgba;
use updraft_landscape::material::{self, Material};
use updraft_landscape::sprites::Sprites;

/// The vertex colour, where the texture is bright.
const SWIRL: Material = [
    SYNC_PIPE,
    Modes::OPAQUE.perspective().filtered().translucent().depth_tested().command(),
    combine(Mix::just(Shade), Mix::product(Texel, Shade)),
];
const LIFT: Vec3 = vec3(1.0, 0.95, 0.8);
const SINK: Vec3 = vec3(0.35, 0.45, 0.8);
const RANGE_M: f32 = 3200.0;
const MOST_COLUMNS: usize = 4;

/// From the foot up: shares of the height and of the width, and the opacity out of 256.
const PROFILE: [([f32; 2], u16); 4] =
    [([0.0, 0.5], 26), ([0.12, 0.8], 256), ([0.8, 1.0], 256), ([1.0, 1.0], 0)];
/// A column's greatest half-width as a share of its distance, for each screen's worth of cloud
/// that the detail allows: at full detail it is a ninth of the screen across. Each further column
/// gets a share of what the one before it did.
const SPREAD: f32 = 0.3;
const FURTHER_SHARE: f32 = 0.65;
/// The height of one turn of the picture, in half-widths, and how many turns rise past in a second.
const TURN_HEIGHT: f32 = 1.0;
const TURNS_PER_S: f32 = 0.9;
/// The texels of a triangle must lie within 1,024 of each other.
const MOST_TURNS: f32 = 30.0;

/// Wisps show within this many radii of the axis, in layers a radius high.
const WISP_RADII: f32 = 4.0;
const LAYERS_PER_S: f32 = 0.22;
const WHIRL_RADPS: f32 = 0.5;
const BIRD_RANGE_M: f32 = 500.0;
/// Birds keep their size, so they circle at this radius in any thermal.
const FLOCK_RADIUS_M: f32 = 28.0;

/// Draws the nearest few of the visible ones, at a share of their width from 0 to 1. It sets
/// the material.
pub fn draw(list: &mut DrawList, stage: &Stage, thermals: &[Thermal], width: f32) {
    let mut nearest = Nearest::default();
    for (index, thermal) in thermals.iter().enumerate() {
        let half_m = vec3(thermal.radius_m, thermal.radius_m, thermal.height_m / 2.0);
        if thermal.visible && stage.view.sees_box(thermal.base_m + Vec3::Z * half_m.z, half_m) {
            nearest.offer((thermal.base_m - stage.view.eye_m()).truncate().magnitude(), index);
        }
    }
    let Some(&(least_m, first)) = nearest.0.first().filter(|_| width > 0.0) else { return };
    list.rdp(&SWIRL);
    stage.load_texture(list, Texture::Swirl, Edge::Repeat);
    let mut sprites = Sprites::new(list, stage.view, 4096.0, Style::DEPTH | Style::TEXTURED);
    let mut spread = SPREAD * stage.land.detail.translucent_screens();
    for &(away_m, index) in nearest.0.iter().take(MOST_COLUMNS).take_while(|it| it.0 < RANGE_M) {
        let half_width_m = width * min(thermals[index].radius_m, spread * away_m);
        draw_column(&mut sprites, stage, &thermals[index], away_m, half_width_m);
        spread *= FURTHER_SHARE;
    }
    drop(sprites);

    let thermal = &thermals[first];
    list.rdp(&material::VEIL);
    if least_m < WISP_RADII * thermal.radius_m {
        draw_wisps(list, stage, thermal, least_m, width);
    }
    if least_m < BIRD_RANGE_M && thermal.updraft_mps > 0.0 {
        draw_birds(list, stage, thermal, width * min(1.0, (BIRD_RANGE_M - least_m) / 100.0));
    }
}

/// The colour of its air, and a clock that runs backwards if that sinks.
fn tint_and_time(stage: &Stage, thermal: &Thermal) -> (Vec3, f32) {
    let (tint, upward) = if thermal.updraft_mps < 0.0 { (SINK, -1.0) } else { (LIFT, 1.0) };
    (tint, upward * stage.time_s + 0.01 * thermal.base_m.x)
}

fn draw_column(
    sprites: &mut Sprites,
    stage: &Stage,
    thermal: &Thermal,
    away_m: f32,
    half_width_m: f32,
) {
    let (tint, time_s) = tint_and_time(stage, thermal);
    let opacity = min(smoothstep(8.0, 30.0, away_m), (RANGE_M - away_m) / 400.0);
    let away = (thermal.base_m - stage.view.eye_m()).truncate().direction_or(Vec2::Y);
    let right_m = away.perp() * -half_width_m;
    let turns = min(thermal.height_m / max(TURN_HEIGHT * half_width_m, 1.0), MOST_TURNS);
    // The picture is pinned at the camera's height, where it would be seen to slide as it scales.
    let level =
        clamp((stage.view.eye_m().z - thermal.base_m.z) / max(thermal.height_m, 1.0), 0.0, 1.0);
    // In 32nds of a texel, of which a turn has 1,024.
    let scroll =
        i16::try_from(to_integer::<i32>(1024.0 * TURNS_PER_S * time_s) & 1023).unwrap_or(0);
    let hidden_m = stage.land.hidden_below_m(thermal.base_m.truncate()) - thermal.base_m.z;
    let foot = clamp(hidden_m, 0.0, thermal.height_m) / max(thermal.height_m, 1.0);
    let [red, green, blue, alpha] = rgba(tint, opacity);
    let mut edges = [Vertex::default(); 4];
    let (base, units_per_m) = (sprites.units(thermal.base_m), sprites.units_per_m());
    let (right, rise) = (right_m * units_per_m, thermal.height_m * units_per_m);
    for (index, &([height, width], strength)) in PROFILE.iter().enumerate() {
        let height = lerp(foot, 1.0, height);
        let row = scroll - nearest::<i16>(1024.0 * turns * (height - level));
        let [alpha, _] = (u16::from(alpha) * strength).to_be_bytes();
        let (z, right) = (nearest(base.z + rise * height), right * width);
        let vertex = |place: Vec2, column| Vertex {
            position: [nearest(place.x), nearest(place.y), z],
            colour: [red, green, blue, alpha],
            texel: [column, row],
            ..Vertex::default()
        };
        // Each edge replaces the one two below it, in an order that still goes round the outline.
        let first = index % 2 * 2;
        edges[first + index % 2] = vertex(base.truncate() - right, 0);
        edges[first + 1 - index % 2] = vertex(base.truncate() + right, 31 * 32);
        if index > 0 {
            sprites.outline(&edges);
        }
    }
}

/// The three layers nearest to the camera's height, each fading as it rises out of those.
fn draw_wisps(list: &mut DrawList, stage: &Stage, thermal: &Thermal, away_m: f32, width: f32) {
    let (tint, time_s) = tint_and_time(stage, thermal);
    let (layer_m, risen) = (max(thermal.radius_m, 1.0), LAYERS_PER_S * time_s);
    let opacity = 0.85 * min(1.0, WISP_RADII - away_m / layer_m);
    let top = thermal.height_m / layer_m;
    let level = clamp((stage.view.eye_m().z - thermal.base_m.z) / layer_m, 0.0, top) - risen;
    let middle = to_integer::<i32>(level + 4096.0) - 4096;
    let size = vec3(width, width, 1.0) * (layer_m / MODEL_RADIUS_M);
    for layer in (middle - 1..middle + 2).map(|layer| layer as f32) {
        let near = 3.0 - 2.0 * (layer + 0.5 - level).abs();
        let within = 2.0 * min(layer + risen + 0.75, top - layer - risen - 0.25);
        let foot = upright(thermal.base_m + Vec3::Z * ((layer + risen) * layer_m), 1.0);
        let pose = foot.turned(2, 2.0 * layer - WHIRL_RADPS * time_s).scaled(size);
        draw_veil(list, stage, Model::Wisps, &pose, tint, opacity * min(min(near, within), 1.0));
    }
}

/// There is a flock in each third of the height; this draws the one nearest to the camera.
fn draw_birds(list: &mut DrawList, stage: &Stage, thermal: &Thermal, opacity: f32) {
    let third_m = max(thermal.height_m, 1.0) / 3.0;
    let level = clamp((stage.view.eye_m().z - thermal.base_m.z) / third_m, 0.5, 2.5);
    let flock = to_integer::<i32>(level) as f32 + 0.5;
    let near = min(1.0, 12.0 * (0.5 - (level - flock).abs()));
    let middle_m = thermal.base_m + Vec3::Z * (flock * third_m);
    let circling = upright(middle_m, FLOCK_RADIUS_M / MODEL_RADIUS_M).turned(0, 0.2);
    let beat = 1.0 + 0.45 * cosmetic_direction(4.0 * stage.time_s).x;
    let pose = circling.turned(2, -WHIRL_RADPS * stage.time_s).scaled(vec3(1.0, 1.0, beat));
    draw_veil(list, stage, Model::Flock, &pose, Vec3::ONE, opacity * near);
}

/// Draws a model under [`material::VEIL`], from both sides, unless it is too faint to see.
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
        stage.mesh(list, model, Style::DEPTH);
    }
}
