//! Dusk and night, on an island whose light is baked for its day.
//!
//! The haze turns dark and starts at the camera, which dims all that it touches at no cost.

use updraft_geometry::{DrawList, Style};
use updraft_island::{Climate, Light};
use updraft_math::Vec3;

use crate::{Landscape, material};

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

impl Landscape<'_> {
    /// The colours of the air and the light.
    pub fn climate(&self) -> &Climate {
        match self.light {
            Light::Day => &self.island.header.climate,
            Light::Dusk => &DUSK,
            Light::Night => &NIGHT,
        }
    }

    /// How much of the nearest colours shows through the haze, out of 256.
    pub(crate) fn clarity(&self) -> u16 {
        match self.light {
            Light::Day => 256,
            Light::Dusk => 164,
            Light::Night => 84,
        }
    }

    /// The same, from 0 to 1.
    pub(crate) fn clear_share(&self) -> f32 {
        f32::from(self.clarity()) * (1.0 / 256.0)
    }

    /// A daytime colour as it looks nearby, for what has no haze of its own. It is opaque.
    pub(crate) fn dimmed(&self, colour: [u8; 3]) -> [u8; 4] {
        let (clarity, mut dimmed) = (self.clarity(), [u8::MAX; 4]);
        for ((dimmed, own), haze) in dimmed.iter_mut().zip(colour).zip(self.climate().haze) {
            [*dimmed, _] =
                (u16::from(own) * clarity + u16::from(haze) * (256 - clarity)).to_be_bytes();
        }
        dimmed
    }
}

pub fn draw_stars(list: &mut DrawList, landscape: &Landscape) {
    let view = landscape.view;
    list.rdp(&material::SKY);
    // Any nearer distance would do. At a metre a unit, those overhead would be out of range.
    list.transform(&view.scaled(Vec3::splat(0.25), view.eye_m()));
    list.mesh(landscape.art.stars(), Style::empty());
}
