//! Seeded noise and chance, the same on every machine.

use fastnoise_lite::{FastNoiseLite, FractalType};
use updraft_math::{Magnitude, Vec2, to_integer, vec2};

/// Smooth noise from about −1 to 1.
pub struct Noise(FastNoiseLite);

impl Noise {
    /// Rolling noise whose largest features are about `wavelength_m` apart.
    pub fn rolling(seed: i32, wavelength_m: f32, octaves: i32) -> Self {
        Self::new(FractalType::FBm, seed, wavelength_m, octaves)
    }

    /// Noise with sharp crests, like spurs between gullies.
    pub fn ridged(seed: i32, wavelength_m: f32, octaves: i32) -> Self {
        Self::new(FractalType::Ridged, seed, wavelength_m, octaves)
    }

    fn new(fractal: FractalType, seed: i32, wavelength_m: f32, octaves: i32) -> Self {
        // Each octave takes the next seed, so neighbouring seeds would share octaves.
        let mut noise = FastNoiseLite::with_seed(seed.wrapping_mul(101) & 0xff_ffff);
        noise.set_frequency(Some(1.0 / wavelength_m));
        noise.set_fractal_type(Some(fractal));
        noise.set_fractal_octaves(Some(octaves));
        Self(noise)
    }

    pub fn at(&self, place_m: Vec2) -> f32 {
        self.0.get_noise_2d(place_m.x, place_m.y)
    }

    /// Two unrelated values, for pushing a place about.
    pub fn offset(&self, place_m: Vec2) -> Vec2 {
        vec2(self.at(place_m), self.at(place_m + 9000.0))
    }
}

/// The plane broken into plates about 1 across, like dried mud.
pub struct Cells(i32);

/// A place within a plate.
pub struct Cell {
    /// Roughly twice the distance to the plate's edge.
    pub inset: f32,
    /// From 0 to 1, to tell the plate from its neighbours.
    pub whim: f32,
}

impl Cells {
    pub fn new(seed: i32) -> Self {
        Self(seed * 3)
    }

    pub fn at(&self, place: Vec2) -> Cell {
        let (mut nearest, mut second, mut whim) = (f32::MAX, f32::MAX, 0.0);
        for step in 0..9_u8 {
            let corner = place.floor() + vec2((step % 3).into(), (step / 3).into()) - 1.0;
            let pick = |what| chance(self.0 + what, corner.to_array().map(to_integer));
            let distance = (corner + 0.1 + 0.8 * vec2(pick(0), pick(1)) - place).magnitude();
            second = second.min(nearest.max(distance));
            if distance < nearest {
                (nearest, whim) = (distance, pick(2));
            }
        }
        Cell { inset: second - nearest, whim }
    }
}

/// A number from 0 to 1 that depends only on its arguments.
pub fn chance(seed: i32, [column, row]: [i32; 2]) -> f32 {
    let key = [seed, column, row].iter().fold(0_u64, |key, &part| {
        key.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(part.cast_unsigned().into())
    });
    fastrand::Rng::with_seed(key).f32()
}
