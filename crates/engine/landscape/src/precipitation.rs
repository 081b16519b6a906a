//! Rain and snow.
//!
//! The same few drops repeat through all the air, in cubes. Only a cube's worth just ahead of the
//! camera is drawn, most of which is in view, so none needs a test and nothing is remembered.

use updraft_geometry::{DrawList, Stamps, Style};
use updraft_island::Sky;
use updraft_math::{Magnitude, Vec3, min, nearest, to_integer};
use updraft_rdp::primitive_colour;

use crate::colour::rgba;
use crate::{Landscape, material, sparks};

const CUBE_M: f32 = 24.0;
const CUBE_UNITS: i32 = 4096;
const UNITS_PER_M: f32 = CUBE_UNITS as f32 / CUBE_M;
/// The cube's middle is this far ahead, which keeps its corners beyond the near plane.
const AHEAD_M: f32 = 0.92 * CUBE_M;
/// Drops come in flurries of eight, each of which falls at its own speed.
const MOST_FLURRIES: u8 = 16;
/// For each screen that may be blended.
const FLURRIES_PER_SCREEN: f32 = 73.0;
const RAIN_MPS: f32 = 24.0;
const SNOW_MPS: f32 = 2.6;
/// A streak leans by only this share of the camera's speed, or it would point at the eye.
const LEAN: f32 = 0.3;

/// How one kind falls.
struct Fall {
    stamps: Stamps,
    style: Style,
    speed_mps: f32,
    opacity: i32,
    least_size: u8,
    /// A drop sways by 256 units, halved this many times.
    sway_shift: u32,
}

impl Landscape<'_> {
    /// Draws any rain or snow over all that is there. The wind must be steady, since it has carried
    /// each drop since time began.
    #[inline(never)]
    pub fn draw_precipitation(&self, list: &mut DrawList, wind_mps: Vec3, camera_mps: Vec3) {
        let view = self.view;
        let (mut fall, material, colour) = match self.outlook.sky {
            Sky::Clear | Sky::Overcast | Sky::Mist => return,
            Sky::Rain => {
                let way = (wind_mps - camera_mps * LEAN - Vec3::Z * RAIN_MPS).direction_or(Vec3::Z);
                let across = way.cross(view.forward()).direction_or(view.right()) * 0.22;
                let corners = [way * -7.5, way * 7.5 - across, way * 7.5 + across];
                let fall = Fall {
                    stamps: Stamps::new(corners.map(|corner| (corner, [0; 2]))),
                    style: Style::empty(),
                    speed_mps: RAIN_MPS,
                    opacity: 150,
                    least_size: 28,
                    sway_shift: 15,
                };
                (fall, &material::STREAK, Vec3::new(0.8, 0.87, 0.96))
            }
            Sky::Snow => {
                let fall = Fall {
                    stamps: sparks::begin(list, self),
                    style: Style::TEXTURED,
                    speed_mps: SNOW_MPS,
                    opacity: 255,
                    least_size: 22,
                    sway_shift: 1,
                };
                (fall, &material::FLAKE, Vec3::ONE)
            }
        };
        list.rdp(material);
        list.rdp(&[primitive_colour(rgba(colour * self.outlook.brightness(), 1.0))]);
        let middle_m = view.eye_m() + view.forward() * AHEAD_M;
        list.transform(&view.scaled(Vec3::splat(1.0 / UNITS_PER_M), middle_m));

        let flurries = FLURRIES_PER_SCREEN * self.detail.translucent_screens();
        let flurries = nearest(min(flurries, MOST_FLURRIES.into()));
        let (mut random, phase) = (64, to_integer::<i32>(self.time_s * 200.0));
        for flurry in 0..flurries {
            let speed_mps = fall.speed_mps * (0.75 + f32::from(flurry % 5_u8) * 0.125);
            let moved = ((wind_mps - Vec3::Z * speed_mps) * self.time_s - middle_m) * UNITS_PER_M;
            let moved = moved.to_array().map(to_integer::<i32>);
            while !fall.stamps.is_full() {
                let [east, north, up, whim] = next(&mut random);
                let sway = ((whim.wrapping_add(phase) & 511) - 256).abs() >> fall.sway_shift;
                let position = [
                    wrapped(east + sway, moved[0]),
                    wrapped(north, moved[1]),
                    wrapped(up, moved[2]),
                ];
                // It fades out before it leaves by one side of the cube and comes in by the other.
                let outness = position[0].abs().max(position[1].abs()).max(position[2].abs());
                let shade = u8::try_from((CUBE_UNITS / 2 - i32::from(outness)).min(fall.opacity));
                let size = fall.least_size + (whim.to_le_bytes()[0] & 15);
                fall.stamps.add(position, size, shade.unwrap_or(0));
            }
            list.stamps(&mut fall.stamps, fall.style);
        }
    }
}

/// Four numbers below [`CUBE_UNITS`], from the high bits of a linear congruential generator.
fn next(state: &mut u64) -> [i32; 4] {
    *state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
    [52, 40, 28, 16].map(|shift| i32::from(u16::try_from(*state >> shift & 0xFFF).unwrap_or(0)))
}

/// A coordinate, moved and brought back within the cube.
fn wrapped(start: i32, moved: i32) -> i16 {
    i16::try_from((start.wrapping_add(moved) & (CUBE_UNITS - 1)) - CUBE_UNITS / 2).unwrap_or(0)
}
