//! The sun or the moon, the stars and the clouds.

use heapless::Vec;
use updraft_geometry::{DrawList, Style, haze};
use updraft_island::LandTexture;
use updraft_island::{Fixture, FixtureKind, Light, Sky};
use updraft_math::{Magnitude, Vec2, Vec3, max, min, nearest, smoothstep, vec2};
use updraft_rdp::{Edge, primitive_colour};

use crate::colour::with_alpha;
use crate::sprites::{Sprites, standing_axes};
use crate::{Landscape, material};

/// Clouds and the sun are no further off than this.
const REACH_M: f32 = 16_384.0;
const DISC_DISTANCE_M: f32 = 10_000.0;
/// For each metre of that.
const SUN_RADIUS: f32 = 0.17;
const MOON_RADIUS: f32 = 0.05;
const RAY_LENGTH: f32 = 0.36;
const RAYS: [Vec2; 3] = [vec2(0.97, 0.24), vec2(0.22, 0.75), vec2(-0.55, 0.6)];
const SUNSET: [u8; 3] = [255, 232, 160];
const MOONLIGHT: [u8; 3] = [255, 252, 232];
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

/// The clouds in view, farthest first, each as its distance and its index.
#[derive(Default)]
pub struct Clouds(Vec<(f32, usize), MOST_CLOUDS>);

/// Clouds are above every hill, so those above the camera are behind the land.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    BehindLand,
    BeforeLand,
}

#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape) {
    let (view, eye_m, climate) = (landscape.view, landscape.view.eye_m(), landscape.climate());
    let outlook = landscape.outlook;
    if outlook.is_overcast() {
        return;
    }
    if outlook.light == Light::Night && outlook.sky == Sky::Clear {
        draw_stars(list, landscape);
    }
    list.rdp(&material::CLOUD);
    let mut sprites = Sprites::new(list, landscape.view, REACH_M, Style::TEXTURED);
    let disc_m = eye_m + outlook.towards_disc * DISC_DISTANCE_M;
    if view.sees_ball(disc_m, RAY_LENGTH * DISC_DISTANCE_M) {
        draw_disc(&mut sprites, landscape, disc_m);
    }
    if outlook.sky != Sky::Clear || view.viewport().is_small() {
        return;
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

fn draw_stars(list: &mut DrawList, landscape: &Landscape) {
    let view = landscape.view;
    list.rdp(&material::SKY);
    // Any nearer distance would do. At a metre a unit, those overhead would be out of range.
    list.transform(&view.scaled(Vec3::splat(0.25), view.eye_m()));
    list.mesh(landscape.art.stars(), Style::empty());
}

/// The sun or the moon, in its glow.
#[inline(never)]
fn draw_disc(sprites: &mut Sprites, landscape: &Landscape, disc_m: Vec3) {
    let (view, outlook, glow) = (landscape.view, landscape.outlook, landscape.climate().sun);
    let axes_m = |radius: f32| [view.right(), view.up()].map(|it| it * (radius * DISC_DISTANCE_M));
    let alpha = if outlook.sky == Sky::Clear { 255 } else { 150 };
    let layout = LandTexture::Glow.layout();
    if outlook.light == Light::Night {
        load(sprites, landscape, LandTexture::Glow, glow);
        sprites.picture(layout, disc_m, axes_m(0.8 * SUN_RADIUS), with_alpha(glow, 170));
        load(sprites, landscape, LandTexture::Moon, MOONLIGHT);
        let layout = LandTexture::Moon.layout();
        return sprites.picture(layout, disc_m, axes_m(MOON_RADIUS), with_alpha(glow, alpha));
    }
    let core = if outlook.light == Light::Dusk { SUNSET } else { [255; 3] };
    load(sprites, landscape, LandTexture::Glow, core);
    if outlook.glare > 0.0 {
        // The glow, drawn long and thin, is a pair of rays.
        let [right_m, up_m] = axes_m(RAY_LENGTH);
        for way in RAYS {
            let axes_m = [right_m * way.x + up_m * way.y, (up_m * way.x - right_m * way.y) * 0.06];
            sprites.picture(
                layout,
                disc_m,
                axes_m,
                with_alpha(glow, nearest(200.0 * outlook.glare)),
            );
        }
    }
    sprites.picture(layout, disc_m, axes_m(SUN_RADIUS), with_alpha(glow, alpha));
}

impl Clouds {
    #[inline(never)]
    pub fn find(&mut self, landscape: &Landscape) {
        let (view, Self(clouds)) = (landscape.view, self);
        clouds.clear();
        // On a map they would hide the course.
        if landscape.is_map || view.viewport().is_small() {
            return;
        }
        for (index, cloud) in landscape.fixtures(FixtureKind::Cloud).enumerate() {
            let (middle_m, radius_m) = (cloud.position_m(), cloud.size_m.get() / 2.0);
            let away_m = middle_m - view.eye_m();
            if away_m.dot(view.forward()) > 0.0 && view.sees_ball(middle_m, radius_m) {
                let mut moving = (max(away_m.magnitude(), 1.0), index);
                for kept in clouds.iter_mut() {
                    if kept.0 < moving.0 {
                        core::mem::swap(kept, &mut moving);
                    }
                }
                clouds.push(moving).ok();
            }
        }
    }
}

pub fn draw_clouds(list: &mut DrawList, landscape: &Landscape, clouds: &Clouds, layer: Layer) {
    let view = landscape.view;
    let is_in_layer = |(_, cloud): &(f32, &Fixture)| {
        (cloud.position_m().z > view.eye_m().z) == (layer == Layer::BehindLand)
    };
    let all = landscape.fixtures(FixtureKind::Cloud).as_slice();
    let clouds = clouds.0.iter().filter_map(|&(distance_m, it)| Some((distance_m, all.get(it)?)));
    let mut clouds = clouds.filter(is_in_layer).peekable();
    if clouds.peek().is_none() {
        return;
    }
    list.rdp(&material::CLOUD);
    let mut sprites = Sprites::new(list, landscape.view, REACH_M, Style::TEXTURED);
    load(&mut sprites, landscape, LandTexture::Cumulus, landscape.climate().cloud_light);
    let [right, up] = standing_axes(view);
    let mut screens_left = landscape.detail.translucent_screens();
    for (distance_m, cloud) in clouds {
        let size_m = vec2(1.0, 0.46) * cloud.size_m.get();
        let share = view.screen_share(size_m, distance_m);
        // A cloud thins out before it fills the screen, or overruns what the RDP can blend.
        let opacity =
            min(smoothstep(1.1, 1.9, distance_m / size_m.x), screens_left / max(share, 1e-4))
                * (1.0 - haze(distance_m, 2.2 * landscape.haze_m()))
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
