//! The cloud that a sky diver falls through: its floor from above, the heaps that go by on the way
//! down to it, and the white within.

use updraft_formats::scenery::Texture;
use updraft_game::Subject;
use updraft_geometry::{DrawList, Style, Vertex};
use updraft_landscape::colour::{rgb, rgba};
use updraft_landscape::material::{self, Material};
use updraft_landscape::sprites::Sprites;
use updraft_landscape::{HAZE_M, View};
use updraft_math::{
    Magnitude, Vec2, Vec3, clamp, cosmetic_direction, lerp, max, min, nearest, smoothstep,
    to_integer, vec2,
};
use updraft_rdp::Input::{Combined, Environment, One, PrimitiveAlpha, SecondTexel, Shade, Texel};
use updraft_rdp::{
    Edge, Mix, Modes, SYNC_PIPE, Tile, combine_twice, environment_colour, fog_colour,
    primitive_colour,
};
use updraft_sim::skydiver::{CLOUD_M, Skydiver, Stage as Dive};

use super::Stage;

/// Tile 0's fine billows, as strong as the primitive alpha, are mixed with tile 1's coarse ones. That
/// goes from the vertex colour in the shade to the environment colour in the sun. It writes
/// depth, and so hides whatever a task has put below it.
const FLOOR: Material = [
    SYNC_PIPE,
    Modes::OPAQUE.perspective().filtered().depth_written().fogged().two_cycles().command(),
    combine_twice(
        [Mix::blend(SecondTexel, Texel, PrimitiveAlpha), Mix::blend(Shade, Environment, Combined)],
        [Mix::just(One), Mix::just(Combined)],
    ),
];
const FINE: Tile = material::tile(Texture::CloudTops.layout(), Edge::Repeat);
const COARSE: Tile = Tile { index: 1, shift: 2, ..FINE };
const TEXEL_M: f32 = 9.0;
/// The floor is in bands along the horizon, whose edges are this far ahead. Its
/// texture ends at the second, before its coordinates would overflow.
const BANDS_M: [f32; 5] = [16_000.0, 4800.0, 3200.0, 2000.0, 1.0];
/// It is drawn no nearer than this, by when the picture is nearly white.
const LEAST_DEPTH_M: f32 = 25.0;

/// There is a heap in every so many metres of height, and this many are drawn below the camera.
const HEAP_PITCH_M: f32 = 30.0;
const HEAPS: u8 = 14;
/// They stand between these distances from the line of the fall, and have these radii.
const HEAP_ASIDE_M: [f32; 2] = [34.0, 150.0];
const HEAP_RADIUS_M: [f32; 2] = [15.0, 46.0];
/// They may cover this many times as much of the screen as other cloud, since no land is drawn.
const HEAP_ALLOWANCE: f32 = 5.0;
/// Successive heaps are this far round, which never lines any two up.
const GOLDEN_RAD: f32 = 2.399_963;

/// The floor of cloud, for a camera that is above it.
pub struct Floor {
    depth_m: f32,
    /// The way up on the screen. A ray rises by `ahead`, and by `tilt` for each unit along that way.
    skyward: Vec2,
    ahead: f32,
    tilt: f32,
    /// How far that way the picture reaches.
    reach: f32,
}

impl Floor {
    /// There is one only until the diver has reached it.
    pub fn of(stage: &Stage) -> Option<Self> {
        let (view, diver) = (stage.view, diver(stage)?);
        (diver.stage() == Dive::AboveCloud && view.eye_m().z > CLOUD_M).then(|| Self::under(view))
    }

    fn under(view: &View) -> Self {
        let upward = vec2(view.right().z, view.up().z);
        let skyward = upward.direction_or(Vec2::Y);
        Self {
            depth_m: max(view.eye_m().z - CLOUD_M, LEAST_DEPTH_M),
            skyward,
            ahead: view.forward().z,
            tilt: max(upward.magnitude(), 1e-4),
            reach: 1.04 * skyward.abs().dot(view.half_size()),
        }
    }

    /// How far along the screen it is this far ahead.
    fn along(&self, ahead_m: f32) -> f32 {
        clamp((-self.depth_m / ahead_m - self.ahead) / self.tilt, -self.reach, self.reach)
    }

    /// Whether it covers every pixel, so that neither the island nor the sky need be drawn.
    pub fn fills_view(&self) -> bool {
        self.along(BANDS_M[0]) == self.reach
    }

    #[inline(never)]
    pub fn draw(&self, list: &mut DrawList, stage: &Stage) {
        let (view, [shade, light]) = (stage.view, tints(stage));
        let haze = rgba(rgb(stage.land.climate().haze), 1.0);
        if self.fills_view() {
            list.need_depth([0; 4]);
            list.haze(HAZE_M);
        }
        list.rdp(&FLOOR);
        // From high up the fine billows would shimmer.
        let fineness = nearest(lerp(200.0, 130.0, smoothstep(200.0, 1400.0, self.depth_m)));
        let fineness = primitive_colour([0, 0, 0, fineness]);
        // It stops short of white, so that the heaps and a white suit stand out.
        let sunlit = rgba(light.lerp(shade, 0.16), 1.0);
        list.rdp(&[fineness, fog_colour(haze), environment_colour(sunlit)]);
        stage.load_texture(list, Texture::CloudTops, Edge::Repeat);
        list.rdp(&COARSE.describe());

        let in_world = |way: Vec2| view.right() * way.x + view.up() * way.y;
        let across = self.skyward.perp();
        let (up, side) = (
            in_world(self.skyward),
            in_world(across) * (1.04 * across.abs().dot(view.half_size())),
        );
        let ahead_m = |along: f32| self.depth_m / max(-self.ahead - along * self.tilt, 1e-3);
        let period = f32::from(FINE.size[0] << COARSE.shift);
        let origin = (view.eye_m().truncate() / TEXEL_M)
            .map(|texels| texels - period * nearest::<i32>(texels / period) as f32);
        let reach_m = 1.6 * min(ahead_m(self.reach), BANDS_M[0]);
        let mut sprites = Sprites::new(list, view, reach_m, Style::TEXTURED | Style::DEPTH);
        let [red, green, blue, _] = rgba(shade, 1.0);
        let mut beyond: Option<(f32, [Vertex; 2])> = None;
        for edge_m in BANDS_M {
            let along = self.along(edge_m);
            let ahead_m = min(ahead_m(along), BANDS_M[0]);
            let [left, right] = [side, -side].map(|side| {
                let ray = view.forward() + up * along + side;
                let texel = origin + ray.truncate() * (min(ahead_m, BANDS_M[1]) / TEXEL_M);
                Vertex {
                    position: sprites.locate(view.eye_m() + ray * ahead_m),
                    colour: [red, green, blue, haziness(ahead_m)],
                    texel: (texel * 32.0).to_array().map(nearest),
                    ..Vertex::default()
                }
            });
            if let Some((reached, [far_left, far_right])) = beyond.replace((along, [left, right]))
                && along < reached
            {
                sprites.outline(&[left, right, far_right, far_left]);
            }
        }
        drop(sprites);
        list.rdp(&[SYNC_PIPE, environment_colour(haze)]);
        if self.fills_view() {
            draw_heaps(list, stage, [shade, light]);
        }
    }
}

fn diver<'a>(stage: &'a Stage) -> Option<&'a Skydiver> {
    stage.flight().craft().diver().filter(|_| stage.spectacle.subject == Subject::Flight)
}

/// The cloud's colour in the shade and in the sun.
fn tints(stage: &Stage) -> [Vec3; 2] {
    let climate = stage.land.climate();
    [rgb(climate.cloud_shade).lerp(rgb(climate.zenith), 0.3), rgb(climate.cloud_light)]
}

fn haziness(ahead_m: f32) -> u8 {
    nearest(255.0 * smoothstep(0.5 * BANDS_M[3], BANDS_M[1], ahead_m))
}

/// Small clouds round the line of the fall, from the deepest up. They show its speed.
fn draw_heaps(list: &mut DrawList, stage: &Stage, [shade, light]: [Vec3; 2]) {
    let (view, eye_m) = (stage.view, stage.view.eye_m());
    let Some(diver) = diver(stage) else { return };
    list.rdp(&material::CLOUD);
    list.rdp(&[primitive_colour(rgba(light, 1.0))]);
    stage.load_texture(list, Texture::CloudHeap, Edge::Clamp);
    let mut sprites = Sprites::new(list, view, 1024.0, Style::TEXTURED);
    let range_m = HEAP_PITCH_M * f32::from(HEAPS);
    // The white takes as long to draw as a screen of them.
    let allowance = HEAP_ALLOWANCE * (1.0 - 0.6 * smoothstep(0.0, 0.2, diver.whiteout()));
    let mut screens_left = allowance * stage.land.detail.translucent_screens();
    let top: u16 = to_integer((eye_m.z - CLOUD_M) / HEAP_PITCH_M);
    for layer in top.saturating_sub(u16::from(HEAPS) - 1)..=top {
        let whim = f32::from(layer * 7 % 11) / 10.0;
        let way = cosmetic_direction(f32::from(layer) * GOLDEN_RAD);
        let place_m = diver.start_m() + way * lerp(HEAP_ASIDE_M[0], HEAP_ASIDE_M[1], whim * whim);
        let middle_m = place_m.extend(CLOUD_M + HEAP_PITCH_M * f32::from(layer));
        let (radius_m, depth_m) =
            (lerp(HEAP_RADIUS_M[0], HEAP_RADIUS_M[1], whim * whim), eye_m.z - middle_m.z);
        if depth_m > radius_m && view.sees_ball(middle_m, 0.8 * radius_m) {
            let share = view.screen_share(Vec2::splat(2.0 * radius_m), depth_m);
            let opacity = smoothstep(range_m, 0.6 * range_m, depth_m)
                * smoothstep(radius_m, 2.0 * radius_m, depth_m)
                * min(2.0 * screens_left / share - 1.0, 1.0);
            if opacity > 0.03 {
                screens_left -= share;
                let axes_m =
                    [Vec3::X * (radius_m * (0.85 + 0.25 * way.x.abs())), Vec3::NEG_Y * radius_m];
                sprites.picture(
                    Texture::CloudHeap.layout(),
                    middle_m,
                    axes_m,
                    rgba(shade, opacity),
                );
            }
        }
    }
}

/// Whitens all that has been drawn, as deeply as the diver is in the cloud.
pub fn draw_white(list: &mut DrawList, stage: &Stage) {
    let whiteout = diver(stage).map_or(0.0, Skydiver::whiteout);
    if whiteout > 0.02 {
        let (view, [shade, light]) = (stage.view, tints(stage));
        let colour = rgba(shade.lerp(light, 0.75), 1.0);
        let opacity = rgba(Vec3::ONE, smoothstep(0.0, 0.95, whiteout));
        list.rdp(&material::STREAK);
        list.rdp(&[primitive_colour(colour)]);
        let half_m = view.half_size() * 4.1;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let across_m = view.right() * (x * half_m.x) + view.up() * (y * half_m.y);
            (view.eye_m() + view.forward() * 4.0 + across_m, opacity)
        });
        Sprites::new(list, view, 16.0, Style::empty()).plain(&corners);
    }
}
