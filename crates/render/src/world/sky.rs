//! The sky, the open sea, the sun and the clouds. Together they stand in for a clear.

use core::f32::consts::TAU;

use heapless::Vec;
use updraft_formats::island::FixtureKind;
use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Style, Transform, Vertex, haze};
use updraft_math::{
    Magnitude, Mat3, Vec2, Vec3, clamp, max, min, round_to_integer, smoothstep, vec2, vec3,
};
use updraft_rdp::Edge;

use super::sprites::{Sprites, standing_axes};
use super::{HAZE_M, Stage, material, rgb, rgba};

/// How steeply a ray must rise to see the climate's sky colour, and its zenith's.
const SKY_RISE: f32 = 0.11;
const ZENITH_RISE: f32 = 0.52;
/// The sea's bands end at these shares of the haze's range.
const SEA_BANDS: [f32; 6] = [0.02, 0.09, 0.22, 0.42, 0.68, 1.0];
const BAND_UNITS: f32 = 8192.0;

/// Clouds and the sun are no further off than this.
const REACH_M: f32 = 16_384.0;
const SUN_RADIUS: f32 = 0.17;
/// Banks of cloud round the horizon: how many, how far and how wide.
const BANKS: u8 = 11;
const BANK_DISTANCE_M: f32 = 13_000.0;
const BANK_WIDTH_M: f32 = 4600.0;
const CLOUD_SHADE: Vec3 = vec3(0.6, 0.7, 0.88);
const MOST_CLOUDS: usize = 20;

/// Clouds are above every hill, so those above the camera are behind the land.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    BehindLand,
    BeforeLand,
}

/// The sea is left out nearer ahead than `sea_from_m`.
pub fn draw(list: &mut DrawList, stage: &Stage, sea_from_m: f32) {
    draw_bands(list, stage, sea_from_m);
    list.rdp(&material::CLOUD);
    let (view, eye_m) = (stage.view, stage.view.eye_m());
    let mut sprites = Sprites::new(list, stage, REACH_M, Style::TEXTURED);

    let sun_m = eye_m + stage.towards_sun() * BANK_DISTANCE_M;
    let radius_m = SUN_RADIUS * BANK_DISTANCE_M;
    if view.sees_ball(sun_m, radius_m) {
        load(&mut sprites, stage, Texture::Glow);
        let axes_m = [view.right() * radius_m, view.up() * radius_m];
        sprites.picture(Texture::Glow, sun_m, axes_m, [255, 236, 170, 255]);
    }

    load(&mut sprites, stage, Texture::CloudBank);
    let shade = rgba(rgb(stage.island().header.climate.haze) * 0.94, 0.9);
    for bank in 0..BANKS {
        // Uneven, so that the ring does not show.
        let whim = f32::from(bank * 7 % 5) / 4.0;
        let way = cosmetic_direction((f32::from(bank) + 0.45 * whim) * TAU / f32::from(BANKS));
        if way.dot(view.forward().truncate()) < 0.3 {
            continue;
        }
        let half_m = BANK_WIDTH_M * (0.3 + 0.25 * whim);
        let middle_m = eye_m + (way * BANK_DISTANCE_M).extend(0.26 * half_m - 0.5 * eye_m.z);
        if view.sees_ball(middle_m, half_m) {
            let mirror = if bank % 2 == 0 { half_m } else { -half_m };
            let axes_m = [way.perp().extend(0.0) * mirror, Vec3::Z * (0.32 * half_m)];
            sprites.picture(Texture::CloudBank, middle_m, axes_m, shade);
        }
    }
}

/// A unit vector at an angle, good to a thousandth.
pub fn cosmetic_direction(angle_rad: f32) -> Vec2 {
    let (sine, cosine) = micromath::F32(angle_rad).sin_cos();
    vec2(cosine.0, sine.0)
}

pub fn draw_clouds(list: &mut DrawList, stage: &Stage, layer: Layer) {
    let (view, eye_m) = (stage.view, stage.view.eye_m());
    let mut clouds: Vec<_, MOST_CLOUDS> = Vec::new();
    for cloud in stage.fixtures(FixtureKind::Cloud) {
        let (middle_m, width_m) = (cloud.position_m(), cloud.size_m.get());
        let is_in_layer = (middle_m.z > eye_m.z) == (layer == Layer::BehindLand);
        if is_in_layer && view.sees_ball(middle_m, width_m / 2.0) {
            let distance_m = max((middle_m - eye_m).magnitude(), 1.0);
            let farther = clouds.partition_point(|&(other_m, _)| other_m > distance_m);
            let _ = clouds.insert(farther, (distance_m, cloud));
        }
    }
    if clouds.is_empty() {
        return;
    }
    list.rdp(&material::CLOUD);
    let mut sprites = Sprites::new(list, stage, REACH_M, Style::TEXTURED);
    load(&mut sprites, stage, Texture::Cumulus);
    let [right, up] = standing_axes(view);
    let mut screens_left = stage.detail.translucent_screens();
    for (distance_m, cloud) in clouds {
        let size_m = vec2(1.0, 0.46) * cloud.size_m.get();
        let share = view.screen_share(size_m, distance_m);
        // A cloud thins out before it fills the screen, or overruns what the RDP can blend.
        let opacity =
            min(smoothstep(1.1, 1.9, distance_m / size_m.x), screens_left / max(share, 1e-4))
                * (1.0 - haze(distance_m, 2.2 * HAZE_M))
                * smoothstep(REACH_M * 0.9, REACH_M * 0.7, distance_m);
        if opacity > 0.03 {
            screens_left -= share;
            let mirror = if cloud.number.get() % 2 == 0 { 0.5 } else { -0.5 };
            let axes_m = [right * (size_m.x * mirror), up * (size_m.y / 2.0)];
            let colour = rgba(CLOUD_SHADE, 1.25 * opacity);
            sprites.picture(Texture::Cumulus, cloud.position_m(), axes_m, colour);
        }
    }
}

fn load(sprites: &mut Sprites, stage: &Stage, texture: Texture) {
    material::load(sprites.list(), stage.scenery, texture, material::tile(texture, Edge::Clamp));
}

/// Fills the screen with bands along the horizon. On a level sea, lines of equal haze run that
/// way too, so a few wide triangles are exact.
fn draw_bands(list: &mut DrawList, stage: &Stage, sea_from_m: f32) {
    let (view, half) = (stage.view, stage.view.half_size());
    // A ray `along` the screen towards the sky rises by `ahead + along * tilt` for each metre of w.
    let skyward = vec2(view.right().z, view.up().z);
    let (ahead, tilt) = (view.forward().z, skyward.magnitude());
    let skyward = skyward.direction_or(Vec2::Y);
    let (reach, half_width) =
        (skyward.abs().dot(half) * 1.02, skyward.perp().abs().dot(half) * 1.02);

    let height_m = max(view.eye_m().z, 1.0);
    let rises = SEA_BANDS.map(|share| -height_m / (share * HAZE_M));
    let inner = rises.into_iter().chain([0.0, SKY_RISE, ZENITH_RISE]);
    // Shallows are drawn a little below the sea's level, and the last row may be only part covered.
    let lowest_rise = -(height_m + 2.0) / max(sea_from_m, 1.0) - 0.01;
    let bottom = clamp((lowest_rise - ahead) / max(tilt, 1e-6), -reach, reach);
    let inner = inner.filter(|rise| rise - ahead > bottom * tilt && rise - ahead < reach * tilt);
    let mut vertices: Vec<Vertex, 22> = Vec::new();
    let mut triangles: Vec<[u8; 3], 20> = Vec::new();
    let edges = [bottom]
        .into_iter()
        .chain(inner.map(|rise| (rise - ahead) / max(tilt, 1e-6)))
        .chain([reach]);
    for (along, first) in edges.zip((0..).step_by(2)) {
        let colour = rgba(band_colour(stage, ahead + along * tilt, height_m), 1.0);
        vertices.extend([-half_width, half_width].map(|across| Vertex {
            position: [across, along, 0.0].map(|it| round_to_integer(it * BAND_UNITS)),
            colour,
            ..Vertex::default()
        }));
        if first > 0 {
            triangles.extend([[first - 2, first - 1, first + 1], [first - 2, first + 1, first]]);
        }
    }

    // Any distance beyond the near plane would do.
    const W_M: f32 = 64.0;
    let axis = |way: Vec2| (way / half).extend(0.0) * (W_M / BAND_UNITS);
    let axes = Mat3::from_cols(axis(-skyward.perp()), axis(skyward), Vec3::ZERO);
    list.rdp(&material::SKY);
    list.transform(&Transform::new(axes, Vec3::Z * W_M));
    list.triangles(&vertices, &triangles, Style::empty());
}

fn band_colour(stage: &Stage, rise: f32, height_m: f32) -> Vec3 {
    let climate = &stage.island().header.climate;
    let between = |from: f32, to: f32| clamp((rise - from) / (to - from), 0.0, 1.0);
    if rise > SKY_RISE {
        rgb(climate.sky).lerp(rgb(climate.zenith), between(SKY_RISE, ZENITH_RISE))
    } else if rise > -height_m / HAZE_M {
        rgb(climate.haze).lerp(rgb(climate.sky), between(0.0, SKY_RISE))
    } else {
        rgb(climate.sea).lerp(rgb(climate.haze), haze(height_m / max(-rise, 1e-6), HAZE_M))
    }
}
