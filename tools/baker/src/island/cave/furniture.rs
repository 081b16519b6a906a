//! What stands and hangs in a cave, and the lamps among it.

use std::f32::consts::TAU;

use updraft_island::{CaveStyle, SECTION_CORNERS};
use updraft_math::{Magnitude, Vec2, Vec3, lerp, sin_cos, to_integer, vec3};

use super::style::Style;
use super::tunnel::Rib;
use crate::island::props::{Block, Lamp};
use crate::model::mesh::{Corner, Face, fan, flat};
use crate::noise::chance;

const TIMBER: Vec3 = vec3(0.62, 0.42, 0.24);
const IRON: Vec3 = vec3(0.42, 0.46, 0.52);
const FLAME: Vec3 = vec3(1.0, 0.86, 0.5);
const GOLD: Vec3 = vec3(1.0, 0.8, 0.2);
const ICICLE: Vec3 = vec3(0.95, 1.15, 1.2);
const CRYSTALS: [Vec3; 3] = [vec3(1.0, 0.45, 0.9), vec3(0.4, 1.0, 0.8), vec3(0.75, 0.55, 1.0)];
const EMBER: Vec3 = vec3(1.0, 0.86, 0.3);
const GLOW_WORM: Vec3 = vec3(0.6, 1.0, 0.8);
/// A spike is this wide at its root for each metre of its length.
const SPIKE_TAPER: f32 = 0.2;

/// All that is in one bay. A corner with no normal shines.
#[derive(Default)]
pub struct Furniture {
    pub faces: Vec<Face>,
    pub blocks: Vec<Block>,
    /// A lamp's radius is how far its light reaches.
    pub lamps: Vec<Lamp>,
}

/// A bay that is being furnished.
struct Bay<'a> {
    ribs: &'a [Rib],
    seed: i32,
    number: i32,
    picks: i32,
    made: Furniture,
}

/// The furniture of each bay between some ribs. The middle of the way is left clear.
pub fn furnish(ribs: &[Rib], style: &Style, seed: i32) -> Vec<Furniture> {
    let inner = 3..ribs.len().saturating_sub(4);
    let widest = inner.max_by(|&a, &b| ribs[a].half_width_m.total_cmp(&ribs[b].half_width_m));
    let bays = ribs.windows(2).zip(0..).enumerate().map(|(index, (ribs, number))| {
        let mut bay = Bay { ribs, seed: seed + 5, number, picks: 0, made: Furniture::default() };
        match style.kind {
            CaveStyle::Sea => bay.sea(style, Some(index) == widest),
            CaveStyle::Ice => bay.ice(),
            CaveStyle::Lava => bay.lava(style),
            CaveStyle::Mine => bay.mine(),
        }
        bay.made
    });
    bays.collect()
}

impl Bay<'_> {
    fn sea(&mut self, style: &Style, has_treasure: bool) {
        self.hang(2, style.walls[0]);
        if self.is_deep() {
            for _ in 0..9 {
                let (corner, size_m) = (4.0 + 5.0 * self.pick(), lerp(0.25, 0.5, self.pick()));
                let at_m = self.on_rock_m(corner);
                let at_m = at_m + (self.ribs[0].middle_m() - at_m).direction_or(Vec3::NEG_Z) * 0.5;
                self.spike(at_m, Vec3::NEG_Z * 2.0 * size_m, 0.6 * size_m, 3, GLOW_WORM, true);
            }
        }
        if has_treasure {
            // A hoard, on a rock that stands out of the water.
            let Rib { foot_m, half_width_m, .. } = self.ribs[0];
            let rock_m = foot_m + self.ribs[0].right() * 0.55 * half_width_m;
            self.block(rock_m + Vec3::Z * 0.6, vec3(4.5, 4.5, 0.8), style.banks, false);
            let chest_m = rock_m + self.ribs[0].right() * 2.0 + Vec3::Z * 2.4;
            self.block(chest_m, vec3(1.1, 1.8, 1.0), TIMBER, false);
            self.spike(chest_m + Vec3::Z, Vec3::Z * 0.9, 1.1, 5, GOLD, true);
            let heap_m = rock_m - self.ribs[0].right() * 1.5 + Vec3::Z * 1.4;
            self.spike(heap_m, Vec3::Z * 1.3, 2.4, 6, GOLD, true);
            self.lamp(rock_m + Vec3::Z * 5.0, 34.0, GOLD * 1.2);
        }
    }

    fn ice(&mut self) {
        self.hang(3, ICICLE);
        if self.number % 4 == 2 && self.is_deep() {
            let colour = CRYSTALS[to_integer::<usize>(self.number as f32 / 4.0) % CRYSTALS.len()];
            let root_m = self.ribs[0].corners_m[if self.number % 8 == 2 { 2 } else { 11 }];
            let inward = (self.ribs[0].middle_m() - root_m).direction_or(Vec3::Z);
            for _ in 0..4 {
                let lean = (vec3(self.pick(), self.pick(), 1.5) - 0.5 + 0.3 * inward) * 0.2;
                let way_m = lean * self.ribs[0].height_m * lerp(0.6, 1.1, self.pick());
                self.solid_spike(root_m, way_m, colour, true);
            }
            self.lamp(root_m + inward * 3.0, 30.0, colour * vec3(1.5, 0.6, 0.5));
        }
    }

    fn lava(&mut self, style: &Style) {
        self.hang(2, style.walls[0]);
        if self.number % 3 == 1 && self.is_deep() {
            // A cone of spatter, still hot at its top.
            let corner = if self.pick() < 0.5 { 1.7 } else { 11.3 };
            let (root_m, height_m) = (self.on_rock_m(corner), 0.2 * self.ribs[0].height_m);
            self.solid_spike(root_m - Vec3::Z * 0.5, Vec3::Z * height_m, style.banks, false);
            let cap_m = root_m + Vec3::Z * (0.6 * height_m - 0.5);
            self.spike(cap_m, Vec3::Z * 0.45 * height_m, 0.12 * height_m, 4, EMBER, true);
        }
    }

    fn mine(&mut self) {
        let rib = self.ribs[0];
        let is_at_exit = self.ribs[1].inside_m < 1.0;
        if self.number % 2 == 0 || is_at_exit {
            let rib = self.ribs[usize::from(is_at_exit)];
            let inward = rib.forward.extend(0.0) * if is_at_exit { -1.0 } else { 1.0 };
            let (foot_m, beam_m) = (rib.foot_m + inward, 0.9 * rib.height_m);
            let post_m = rib.right() * (0.9 * rib.half_width_m);
            for side_m in [post_m, -post_m] {
                let half_m = vec3(0.8, 0.8, 0.5 * beam_m);
                self.block(foot_m + side_m + Vec3::Z * half_m.z, half_m, TIMBER, false);
            }
            self.block(foot_m + Vec3::Z * beam_m, vec3(rib.half_width_m, 0.9, 0.9), TIMBER, false);
            let side = if self.number % 4 == 0 { 0.6 } else { -0.6 };
            let lantern_m = foot_m + post_m * side + Vec3::Z * (beam_m - 1.7);
            self.block(lantern_m, vec3(0.5, 0.5, 0.8), FLAME, true);
            self.lamp(lantern_m - Vec3::Z, 2.1 * rib.half_width_m + 6.0, FLAME * 1.25);
        } else if self.number % 12 == 5 {
            let cart_m = rib.foot_m + Vec3::Z * 1.7;
            self.block(cart_m - Vec3::Z * 1.2, vec3(1.1, 1.7, 0.5), IRON * 0.4, false);
            self.block(cart_m, vec3(1.5, 2.3, 0.9), IRON, false);
            self.spike(cart_m + Vec3::Z * 0.9, Vec3::Z * 1.0, 1.5, 5, GOLD, true);
        } else if self.is_deep() {
            let vein = if self.pick() < 0.5 { 3.0 } else { 9.0 };
            for _ in 0..5 {
                let corner = vein + self.pick();
                let at_m = self.on_rock_m(corner);
                let out = (rib.middle_m() - at_m).direction_or(Vec3::Z);
                self.spike(at_m, out * 0.7, 0.5, 3, GOLD, true);
            }
        }
    }

    /// The next of this bay's own numbers from 0 to 1.
    fn pick(&mut self) -> f32 {
        self.picks += 1;
        chance(self.seed, [self.number, self.picks])
    }

    fn is_deep(&self) -> bool {
        self.ribs[0].inside_m > 40.0
    }

    /// Somewhere along the bay on its very triangles, so many corners round.
    fn on_rock_m(&mut self, corners: f32) -> Vec3 {
        let (first, round, along) = (to_integer::<usize>(corners), corners.fract(), self.pick());
        let [[a_m, b_m], [d_m, c_m]] = [0, 1]
            .map(|end| [first, first + 1].map(|it| self.ribs[end].corners_m[it % SECTION_CORNERS]));
        match round > along {
            true => a_m + (b_m - a_m) * round + (c_m - b_m) * along,
            false => a_m + (d_m - a_m) * along + (c_m - d_m) * round,
        }
    }

    /// Spikes from the roof.
    fn hang(&mut self, count: u8, colour: Vec3) {
        for _ in 0..count {
            let corner = 4.6 + 3.8 * self.pick();
            let length_m = self.ribs[0].height_m * lerp(0.1, 0.24, self.pick());
            let root_m = self.on_rock_m(corner) + Vec3::Z * (0.2 * length_m);
            self.solid_spike(root_m, Vec3::NEG_Z * 1.2 * length_m, colour, false);
        }
    }

    /// Its box lies inside it but for the tip, so that no gap that can be seen is closed.
    fn solid_spike(&mut self, root_m: Vec3, way_m: Vec3, colour: Vec3, shines: bool) {
        let radius_m = SPIKE_TAPER * way_m.magnitude();
        self.spike(root_m, way_m, radius_m, 4, colour, shines);
        let half_size_m = vec3(0.25 * radius_m, 0.25 * radius_m, 0.4 * way_m.z.abs());
        let centre_m = root_m + 0.4 * way_m;
        self.made.blocks.push(Block { centre_m, half_size_m, forward: Vec2::Y });
    }

    fn spike(
        &mut self,
        root_m: Vec3,
        way_m: Vec3,
        radius_m: f32,
        sides: u8,
        colour: Vec3,
        shines: bool,
    ) {
        let (first, second) = way_m.direction_or(Vec3::Z).any_orthonormal_pair();
        let turn = self.pick();
        let rim_m = |side: u8| {
            let (sine, cosine) = sin_cos(TAU * (f32::from(side) + turn) / f32::from(sides));
            root_m + (first * cosine + second * sine) * radius_m
        };
        for side in 0..sides {
            let shade = if shines { 1.0 - 0.14 * f32::from(side % 3) } else { 1.0 };
            self.outline(&[rim_m(side), rim_m(side + 1), root_m + way_m], colour * shade, shines);
        }
    }

    /// A solid box that faces along the bay.
    fn block(&mut self, centre_m: Vec3, half_size_m: Vec3, colour: Vec3, shines: bool) {
        let Rib { forward, .. } = self.ribs[0];
        let axes_m = [self.ribs[0].right(), forward.extend(0.0), Vec3::Z];
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [out_m, first_m, second_m] =
                [0, 1, 2].map(|it| axes_m[(axis + it) % 3] * half_size_m[(axis + it) % 3]);
            let corners_m = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(a, b)| centre_m + (out_m + first_m * a) * side + second_m * b);
            self.outline(&corners_m, colour, shines);
        }
        self.made.blocks.push(Block { centre_m, half_size_m, forward });
    }

    fn outline(&mut self, corners_m: &[Vec3], colour: Vec3, shines: bool) {
        let corners = flat(corners_m, colour).into_iter();
        let lit = |it: Corner| if shines { Corner { normal: Vec3::ZERO, ..it } } else { it };
        self.made.faces.extend(fan(&corners.map(lit).collect::<Vec<_>>()));
    }

    fn lamp(&mut self, centre_m: Vec3, radius_m: f32, colour: Vec3) {
        self.made.lamps.push(Lamp { centre_m, radius_m, colour });
    }
}
