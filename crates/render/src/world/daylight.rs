//! Dusk and night, on an island whose light is baked for its day.
//!
//! The haze turns dark and starts at the camera, which dims all that it touches at no cost.

use updraft_formats::island::Climate;
use updraft_formats::task::Light;
use updraft_geometry::{DrawList, Stamps, Style};
use updraft_math::{Vec3, nearest};

use super::{Stage, material};

/// The sea, the crests and the smoke are the island's own, dimmed.
const DUSK: Climate = Climate {
    zenith: [44, 52, 128],
    sky: [250, 152, 88],
    haze: [112, 66, 96],
    sunlight: [255, 190, 130],
    ambient: [118, 104, 140],
    cloud_shade: [112, 76, 128],
    cloud_light: [255, 180, 136],
    sun: [255, 120, 48],
    ..Climate::DARK
};
const NIGHT: Climate = Climate {
    zenith: [4, 6, 26],
    sky: [22, 34, 78],
    haze: [12, 20, 56],
    sunlight: [150, 170, 224],
    ambient: [92, 104, 150],
    cloud_shade: [18, 26, 60],
    cloud_light: [78, 94, 142],
    sun: [150, 170, 230],
    ..Climate::DARK
};

const STARS: usize = 150;
/// The distance to the stars, in units of a metre; a pixel there is about 62 across.
const STAR_DISTANCE: i32 = 16_384;

impl Stage<'_> {
    /// The colours of the air and the light.
    pub(super) fn climate(&self) -> &Climate {
        match self.light() {
            Light::Day => &self.island().header.climate,
            Light::Dusk => &DUSK,
            Light::Night => &NIGHT,
        }
    }

    /// How much of the nearest colours shows through the haze, out of 256.
    pub(super) fn clarity(&self) -> u16 {
        match self.light() {
            Light::Day => 256,
            Light::Dusk => 164,
            Light::Night => 84,
        }
    }

    /// The same, from 0 to 1.
    pub(super) fn clear_share(&self) -> f32 {
        f32::from(self.clarity()) * (1.0 / 256.0)
    }

    /// A daytime colour as it looks nearby, for what has no haze of its own. It is opaque.
    #[inline(never)]
    pub(super) fn dimmed(&self, colour: [u8; 3]) -> [u8; 4] {
        let (clarity, mut dimmed) = (self.clarity(), [u8::MAX; 4]);
        for ((dimmed, own), haze) in dimmed.iter_mut().zip(colour).zip(self.climate().haze) {
            [*dimmed, _] =
                (u16::from(own) * clarity + u16::from(haze) * (256 - clarity)).to_be_bytes();
        }
        dimmed
    }
}

#[inline(never)]
pub fn draw_stars(list: &mut DrawList, stage: &Stage) {
    let view = stage.view;
    list.rdp(&material::SKY);
    list.transform(&view.scaled(Vec3::ONE, view.eye_m()));
    let corners = [view.up(), -view.right() - view.up() * 0.6, view.right() - view.up() * 0.6];
    let mut stamps = Stamps::new(corners.map(|corner| (corner, [0; 2])));
    let forward = (view.forward() * 256.0).to_array().map(nearest::<i32>);
    for &[x, y, z, shade] in &const { stars() } {
        let ahead =
            i32::from(x) * forward[0] + i32::from(y) * forward[1] + i32::from(z) * forward[2];
        if ahead > STAR_DISTANCE * 180 {
            let [_, shade] = shade.to_be_bytes();
            stamps.add([x, y, z], 44 + shade / 10, shade);
            if stamps.is_full() {
                list.stamps(&mut stamps, Style::empty());
            }
        }
    }
    list.stamps(&mut stamps, Style::empty());
}

/// Each star's place and shade, scattered over the sky above the clouds' banks.
#[expect(clippy::cast_possible_truncation, reason = "evaluated while compiling")]
const fn stars() -> [[i16; 4]; STARS] {
    let (mut stars, mut count, mut state) = ([[0; 4]; STARS], 0, 64_u64);
    while count < stars.len() {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let [x, y, z] =
            [(state >> 56) as i8 as i32, (state >> 48) as i8 as i32, (state >> 40) as i8 as i32];
        let length = (x * x + y * y + z * z).isqrt();
        if length > 32 && length < 128 && z * 12 > length {
            let (scale, shade) = (STAR_DISTANCE / length, 120 + (state >> 33 & 127) as i16);
            stars[count] = [(x * scale) as i16, (y * scale) as i16, (z * scale) as i16, shade];
            count += 1;
        }
    }
    stars
}
