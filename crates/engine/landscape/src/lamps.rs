//! The runway's lights and the windows of distant houses, as points.

use updraft_geometry::{DrawList, Stamps, Style, Transform};
use updraft_island::{FixtureKind, Light};
use updraft_math::{Vec2, Vec3, max, min, nearest, vec2};
use updraft_rdp::primitive_colour;

use crate::windows::LAMPLIGHT;
use crate::{Landscape, material, sparks};

const UNITS_PER_M: f32 = 8.0;
/// Positions and sizes must fit their bits.
const RANGE_M: f32 = 2800.0;
/// A lamp's glow is no smaller than the first for each metre ahead, and no larger than the second.
const RADII: [f32; 2] = [0.0095, 0.035];
const RADIUS_M: f32 = 1.1;
/// Lifts a glow clear of the ground or the house that it is in.
const PULL: f32 = 0.93;
/// Lamps this near each other are behind the same hills, as are those within this share of their distance.
const CLUSTER_M: f32 = 150.0;
const CLUSTER_SHARE: f32 = 0.12;
/// Houses come in no order, so several clusters are remembered.
const CLUSTERS: usize = 4;
const STYLE: Style = Style::DEPTH.union(Style::TEXTURED);

const EDGE: [u8; 4] = [255, 226, 150, 255];
const THRESHOLDS: [[u8; 4]; 2] = [[40, 255, 110, 255], [255, 40, 30, 255]];
const EDGE_LAMPS: u8 = 11;
/// Nearer houses have windows of their own.
const HOMES_FROM_M: f32 = 170.0;
const HOMES_PER_SCREEN: f32 = 220.0;
/// Beyond this a village's points run together, so every second one has faded out.
const ALL_HOMES_M: f32 = 1400.0;
/// An island with more houses lights only some.
const MOST_HOMES: usize = 72;

struct Lighter<'a> {
    landscape: &'a Landscape<'a>,
    stamps: Stamps,
    range_m: f32,
    /// The last places that were tested against the hills, newest first, and whether each was seen.
    sighted: [(Vec2, bool); CLUSTERS],
}

#[inline(never)]
pub fn draw(list: &mut DrawList, landscape: &Landscape) {
    let view = landscape.view;
    list.rdp(&material::LAMP);
    let transform = view.scaled(Vec3::splat(1.0 / UNITS_PER_M), view.eye_m());
    list.transform(&Transform { depth_pull: PULL, ..transform });
    let (stamps, range_m) = (sparks::begin(list, landscape), min(RANGE_M, landscape.haze_m()));
    let mut lighter =
        Lighter { landscape, stamps, range_m, sighted: [(Vec2::splat(1e6), false); CLUSTERS] };
    lighter.light_runway(list);
    if landscape.outlook.light != Light::Day {
        lighter.light_homes(list);
    }
}

impl Lighter<'_> {
    fn light_runway(&mut self, list: &mut DrawList) {
        let (airfield, view) = (self.landscape.island.airfield(), self.landscape.view);
        let (centre_m, half_m) =
            (airfield.centre_m.extend(airfield.height_m + 0.7), airfield.length_m / 2.0);
        if !view.sees_ball(centre_m, half_m + airfield.width_m) {
            return;
        }
        // It is green at the nearer end, since a pilot may land either way.
        let far_end = if airfield.to_local(view.eye_m().truncate()).y < 0.0 { 1.0 } else { -1.0 };
        let along_m = airfield.forward.extend(0.0) * (half_m * far_end);
        let across_m = airfield.forward.perp().extend(0.0) * (airfield.width_m / 2.0 + 1.5);
        list.rdp(&[primitive_colour(EDGE)]);
        for lamp in 1..=EDGE_LAMPS {
            let middle_m =
                centre_m + along_m * (f32::from(lamp) * (2.0 / f32::from(EDGE_LAMPS + 1)) - 1.0);
            self.light(list, middle_m - across_m, 0.0);
            self.light(list, middle_m + across_m, 0.0);
        }
        for (colour, end_m) in THRESHOLDS.into_iter().zip([-along_m, along_m]) {
            list.stamps(&mut self.stamps, STYLE);
            list.rdp(&[primitive_colour(colour)]);
            for share in [-1.0, -0.35, 0.35, 1.0] {
                self.light(list, centre_m + end_m + across_m * share, 0.0);
            }
        }
        list.stamps(&mut self.stamps, STYLE);
    }

    fn light_homes(&mut self, list: &mut DrawList) {
        let homes = self.landscape.fixtures(FixtureKind::Home);
        let stride = homes.len().div_ceil(MOST_HOMES).max(1);
        let mut left: u8 = nearest(HOMES_PER_SCREEN * self.landscape.detail.translucent_screens());
        list.rdp(&[primitive_colour(LAMPLIGHT)]);
        let mut ranges_m = [self.range_m, min(self.range_m, ALL_HOMES_M)];
        for home in homes.step_by(stride) {
            self.range_m = ranges_m[0];
            ranges_m.swap(0, 1);
            if left == 0 {
                break;
            }
            left -= u8::from(self.light(list, home.position_m() + Vec3::Z * 3.5, HOMES_FROM_M));
        }
        list.stamps(&mut self.stamps, STYLE);
    }

    /// Draws a lamp that fades in beyond `from_m`, and says whether it was in view.
    #[inline(never)]
    fn light(&mut self, list: &mut DrawList, lamp_m: Vec3, from_m: f32) -> bool {
        let view = self.landscape.view;
        let seen_m = view.to_camera(lamp_m);
        let (ahead_m, edge_m) = (seen_m.z, view.half_size() * (1.05 * seen_m.z));
        let is_in_view = ahead_m > from_m + 2.0
            && ahead_m < self.range_m
            && vec2(seen_m.x, seen_m.y).abs().cmplt(edge_m).all();
        if !is_in_view {
            return false;
        }
        let is_seen = self.has_sight_of(lamp_m, max(CLUSTER_M, CLUSTER_SHARE * ahead_m));
        if is_seen {
            let radius_m = min(max(RADIUS_M, RADII[0] * ahead_m), RADII[1] * ahead_m);
            let fade = min((self.range_m - ahead_m) * 0.2, (ahead_m - 1.5 * from_m) * 3.0 + 255.0);
            let position = ((lamp_m - view.eye_m()) * UNITS_PER_M).to_array().map(nearest);
            self.stamps.add(position, nearest(radius_m * UNITS_PER_M), nearest(fade));
            if self.stamps.is_full() {
                list.stamps(&mut self.stamps, STYLE);
            }
        }
        is_seen
    }

    /// Whether no hill hides a lamp, or one within `cluster_m` of it that has been tested already.
    #[inline]
    fn has_sight_of(&mut self, lamp_m: Vec3, cluster_m: f32) -> bool {
        let place_m = lamp_m.truncate();
        let is_beside = |it: &&(Vec2, bool)| it.0.distance_squared(place_m) < cluster_m * cluster_m;
        if let Some(&(_, is_seen)) = self.sighted.iter().find(is_beside) {
            return is_seen;
        }
        let is_seen = self.landscape.has_sight_of(lamp_m + Vec3::Z * 6.0);
        let [a, b, c, _] = self.sighted;
        self.sighted = [(place_m, is_seen), a, b, c];
        is_seen
    }
}
