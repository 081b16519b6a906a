//! The sun or the moon, and the clouds.

use heapless::Vec;
use updraft_geometry::{DrawList, Style, haze};
use updraft_island::LandTexture;
use updraft_island::{Fixture, FixtureKind, Light};
use updraft_math::{Magnitude, Vec2, Vec3, max, min, nearest, smoothstep, vec2};
use updraft_rdp::{Edge, primitive_colour};

use crate::sprites::{Sprites, standing_axes};
use crate::{HAZE_M, Landscape, daylight, material};

/// Clouds and the sun are no further off than this.
const REACH_M: f32 = 16_384.0;
const SUN_RADIUS: f32 = 0.17;
/// Banks of cloud round the horizon, unevenly so that the ring does not show: the way to each,
/// and half its width, which is negative for a mirrored one.
const BANKS: [(Vec2, f32); 11] = [
    (vec2(1.000, 0.000), 1380.0),
    (vec2(0.765, 0.644), -1955.0),
    (vec2(0.171, 0.985), 2530.0),
    (vec2(-0.206, 0.979), -1667.5),
    (vec2(-0.788, 0.616), 2242.5),
    (vec2(-0.959, 0.282), -1380.0),
    (vec2(-0.915, -0.402), 1955.0),
    (vec2(-0.441, -0.897), -2530.0),
    (vec2(-0.078, -0.997), 1667.5),
    (vec2(0.582, -0.813), -2242.5),
    (vec2(0.841, -0.541), 1380.0),
];
const BANK_DISTANCE_M: f32 = 13_000.0;
const MOST_CLOUDS: usize = 20;

/// The clouds in view, farthest first, each with its distance.
pub struct Clouds<'a>(Vec<(f32, &'a Fixture), MOST_CLOUDS>);

/// Clouds are above every hill, so those above the camera are behind the land.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    BehindLand,
    BeforeLand,
}

pub fn draw(list: &mut DrawList, landscape: &Landscape) {
    let (view, eye_m, climate) = (landscape.view, landscape.view.eye_m(), landscape.climate());
    let (mut towards_sun, mut radius_m) = (landscape.towards_sun(), SUN_RADIUS * BANK_DISTANCE_M);
    match landscape.light {
        Light::Day => {}
        Light::Dusk => towards_sun = towards_sun.truncate().direction_or(Vec2::X).extend(0.1),
        Light::Night => {
            daylight::draw_stars(list, landscape);
            radius_m *= 0.5;
        }
    }
    list.rdp(&material::CLOUD);
    let mut sprites = Sprites::new(list, landscape.view, REACH_M, Style::TEXTURED);
    let sun_m = eye_m + towards_sun * BANK_DISTANCE_M;
    if view.sees_ball(sun_m, radius_m) {
        load(&mut sprites, landscape, LandTexture::Glow, [255; 3]);
        let axes_m = [view.right() * radius_m, view.up() * radius_m];
        sprites.picture(LandTexture::Glow.layout(), sun_m, axes_m, with_alpha(climate.sun, 255));
    }

    load(&mut sprites, landscape, LandTexture::CloudBank, climate.cloud_light);
    let shade = with_alpha(climate.haze.map(|part| part - part / 16), 230);
    for &(way, mirror) in &BANKS {
        if way.dot(view.forward().truncate()) < 0.3 {
            continue;
        }
        let half_m = mirror.abs();
        let middle_m = eye_m + (way * BANK_DISTANCE_M).extend(0.26 * half_m - 0.5 * eye_m.z);
        if view.sees_ball(middle_m, half_m) {
            let axes_m = [way.perp().extend(0.0) * mirror, Vec3::Z * (0.32 * half_m)];
            sprites.picture(LandTexture::CloudBank.layout(), middle_m, axes_m, shade);
        }
    }
}

impl<'a> Clouds<'a> {
    pub fn in_view(landscape: &'a Landscape) -> Self {
        let (view, mut clouds) = (landscape.view, Vec::<(f32, _), MOST_CLOUDS>::new());
        // On a map they would hide the course.
        for cloud in landscape.fixtures(FixtureKind::Cloud).filter(|_| !landscape.is_map) {
            let (middle_m, radius_m) = (cloud.position_m(), cloud.size_m.get() / 2.0);
            let away_m = middle_m - view.eye_m();
            if away_m.dot(view.forward()) > 0.0 && view.sees_ball(middle_m, radius_m) {
                let mut moving = (max(away_m.magnitude(), 1.0), cloud);
                for kept in clouds.iter_mut() {
                    if kept.0 < moving.0 {
                        core::mem::swap(kept, &mut moving);
                    }
                }
                clouds.push(moving).ok();
            }
        }
        Self(clouds)
    }
}

pub fn draw_clouds(list: &mut DrawList, landscape: &Landscape, clouds: &Clouds, layer: Layer) {
    let view = landscape.view;
    let is_in_layer = |(_, cloud): &&(f32, &Fixture)| {
        (cloud.position_m().z > view.eye_m().z) == (layer == Layer::BehindLand)
    };
    let mut clouds = clouds.0.iter().filter(is_in_layer).peekable();
    if clouds.peek().is_none() {
        return;
    }
    list.rdp(&material::CLOUD);
    let mut sprites = Sprites::new(list, landscape.view, REACH_M, Style::TEXTURED);
    load(&mut sprites, landscape, LandTexture::Cumulus, landscape.climate().cloud_light);
    let [right, up] = standing_axes(view);
    let mut screens_left = landscape.detail.translucent_screens();
    for &(distance_m, cloud) in clouds {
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
            let colour =
                with_alpha(landscape.climate().cloud_shade, nearest(1.25 * 255.0 * opacity));
            sprites.picture(LandTexture::Cumulus.layout(), cloud.position_m(), axes_m, colour);
        }
    }
}

#[inline(always)]
fn load(sprites: &mut Sprites, landscape: &Landscape, texture: LandTexture, light: [u8; 3]) {
    let list = sprites.list();
    material::load(
        list,
        landscape.art.texture(texture),
        material::tile(texture.layout(), Edge::Clamp),
    );
    list.rdp(&[primitive_colour(with_alpha(light, 255))]);
}

fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
    [red, green, blue, alpha]
}
