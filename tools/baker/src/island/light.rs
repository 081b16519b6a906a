//! Sunlight and shadow, worked out once for the whole island.

use updraft_island::FixtureKind;
use updraft_math::{Magnitude, Vec2, Vec3, smoothstep, vec3};

use super::cover::{Cover, FINE_CELLS};
use super::fixtures::Fixtures;
use super::props::{Lamp, Props};
use super::recipe::Climate;
use super::trees::Tree;
use crate::grid::Grid;
use crate::noise::Noise;

/// No hill throws a shadow further than this.
const LONGEST_SHADOW_M: f32 = 1400.0;
/// The sun fades in over this angle above a hill, which softens the shadow's edge.
const PENUMBRA_RAD: f32 = 0.07;
/// The shares of sunlight that a cloud and a tree hold back.
const CLOUD_SHADE: f32 = 0.4;
const TREE_SHADE: f32 = 0.75;
/// The largest lamp lights the ground this far from it.
const LAMP_REACH_M: f32 = 34.0;

pub struct Light {
    towards_sun: Vec3,
    sunlight: Vec3,
    ambient: Vec3,
    glare: f32,
    /// The share of the sun that hills and clouds let through.
    open: Grid<f32>,
    /// The share that trees and buildings then let through to the ground.
    unshaded: Grid<f32>,
    /// The light of lava and lamps.
    glow: Grid<Vec3>,
}

impl Light {
    pub fn new(
        climate: &Climate,
        cover: &Cover,
        props: &Props,
        trees: &[Tree],
        fixtures: &Fixtures,
    ) -> Self {
        let towards_sun = climate.towards_sun();
        // Where the shadow of a point falls, for each metre of its height.
        let fall = -towards_sun.truncate() / towards_sun.z;
        let mut open = Grid::sample(FINE_CELLS / 2, |place_m| {
            let start_m = place_m.extend(cover.heights_m.at(place_m).max(0.0) + 2.0);
            sun_past_hills(cover, start_m, towards_sun)
        });
        let billows = Noise::rolling(20, 260.0, 2);
        for cloud in fixtures.of(FixtureKind::Cloud) {
            let centre_m = cloud.position_m().truncate() + fall * cloud.position_m().z;
            let radius_m = cloud.size_m.get() * 0.36;
            open.edit(centre_m, 1.5 * radius_m, |place_m, open| {
                let outness =
                    (place_m - centre_m).magnitude() / radius_m + 0.35 * billows.at(place_m);
                *open *= 1.0 - CLOUD_SHADE * smoothstep(1.05, 0.7, outness);
            });
        }

        let mut unshaded = Grid::sample(2 * FINE_CELLS, |_| 1.0_f32);
        for tree in trees {
            let centre_m = tree.foot_m.truncate() + fall * tree.height_m * 0.25;
            let radius_m = tree.height_m * 0.42;
            unshaded.edit(centre_m, radius_m, |place_m, it| {
                let cover = smoothstep(radius_m, radius_m * 0.6, (place_m - centre_m).magnitude());
                *it = it.min(1.0 - TREE_SHADE * cover);
            });
        }
        for block in &props.blocks {
            let ground_m = cover.heights_m.at(block.centre_m.truncate()).max(0.0);
            let slices = (0..=12).map(|slice| block.half_size_m.z * (slice as f32 / 6.0 - 1.0));
            for offset_m in slices.map(|it| fall * (block.centre_m.z + it - ground_m).max(0.0)) {
                unshaded.edit(
                    block.centre_m.truncate() + offset_m,
                    block.reach_m(),
                    |place_m, it| {
                        *it = it.min(smoothstep(-1.0, 1.5, block.distance_m(place_m - offset_m)));
                    },
                );
            }
        }
        let mut glow = Grid::sample(FINE_CELLS / 2, |place_m| cover.patches.glow(place_m));
        for &Lamp { centre_m: lamp_m, radius_m, colour } in &props.lamps {
            let reach_m = (8.0 + 3.0 * radius_m).min(LAMP_REACH_M);
            glow.edit(lamp_m.truncate(), reach_m, |place_m, glow| {
                let ground_m = place_m.extend(cover.heights_m.at(place_m).max(0.0));
                let nearness = smoothstep(reach_m, 0.0, (ground_m - lamp_m).magnitude());
                *glow += (colour - *glow).max(Vec3::ZERO) * 0.7 * nearness;
            });
        }
        Self {
            glow,
            towards_sun,
            sunlight: climate.sunlight.0,
            ambient: climate.ambient.0,
            glare: climate.glare.0,
            open,
            unshaded,
        }
    }

    /// The share of the sun that reaches things standing at a place.
    pub fn open(&self, place_m: Vec2) -> f32 {
        self.open.at(place_m)
    }

    /// The same for a point that may be high above the ground, out of the shadows down there.
    pub fn open_at(&self, cover: &Cover, point_m: Vec3) -> f32 {
        let place_m = point_m.truncate();
        let loftiness = smoothstep(15.0, 45.0, point_m.z - cover.heights_m.at(place_m).max(0.0));
        let aloft =
            if loftiness > 0.0 { sun_past_hills(cover, point_m, self.towards_sun) } else { 0.0 };
        self.open(place_m).max(aloft * loftiness)
    }

    /// The way to the sun on the map, as a unit vector.
    pub fn sunward(&self) -> Vec2 {
        self.towards_sun.truncate().direction_or(Vec2::Y)
    }

    /// The share of the sun that reaches the ground.
    pub fn reaching_ground(&self, place_m: Vec2) -> f32 {
        self.open(place_m) * self.unshaded.at(place_m)
    }

    /// What lava and lamps add to the ground's colour. Dark ground shows a little of it too.
    pub fn glow(&self, place_m: Vec2, ground: Vec3) -> Vec3 {
        self.glow.at(place_m) * (0.3 * ground.max_element() + 0.36)
    }

    /// The light on a surface that gets a share of the sun. A lamp, with no normal, has it all.
    pub fn on(&self, normal: Vec3, sun_share: f32) -> Vec3 {
        if normal == Vec3::ZERO {
            return Vec3::splat(2.0);
        }
        // Scaled so that level ground in the open shows its own colour, whatever the sun's height.
        let facing = (normal.dot(self.towards_sun) / self.towards_sun.z).clamp(0.0, 1.7);
        let facing = facing - (1.0 - self.glare) * (facing - 1.0).max(0.0);
        self.ambient * (0.85 + 0.15 * normal.z) + self.sunlight * 0.8 * facing * sun_share
    }

    /// The light on the land, with hollows a little darker than crests.
    pub fn on_land(&self, cover: &Cover, place_m: Vec2) -> Vec3 {
        let heights_m = &cover.heights_m;
        let slope = heights_m.slope(place_m, 4.0);
        let around_m =
            [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|it| heights_m.at(place_m + it * 35.0));
        let crest_m = heights_m.at(place_m) - around_m.iter().sum::<f32>() / 4.0;
        let normal = vec3(-slope.x, -slope.y, 1.0).direction_or(Vec3::Z);
        self.on(normal, self.reaching_ground(place_m)) * (1.0 + (crest_m / 45.0).clamp(-0.2, 0.1))
    }
}

fn sun_past_hills(cover: &Cover, start_m: Vec3, towards_sun: Vec3) -> f32 {
    let distances_m = std::iter::successors(Some(12.0), |it| Some(it * 1.07 + 4.0));
    let clearances = distances_m.take_while(|&it| it < LONGEST_SHADOW_M).map(|distance_m| {
        let point_m = start_m + towards_sun * distance_m;
        (point_m.z - cover.heights_m.at(point_m.truncate())) / distance_m
    });
    smoothstep(-PENUMBRA_RAD, PENUMBRA_RAD, clearances.fold(1.0, f32::min))
}
