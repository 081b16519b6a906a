//! An island's light.

use zerocopy::big_endian::F32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The time of day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Light {
    /// The island's own light.
    #[default]
    Day,
    /// Low and warm.
    Dusk,
    /// Dim and blue.
    Night,
}

/// The weather that is seen. None of it moves the air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sky {
    /// The island's own.
    #[default]
    Clear,
    /// Grey from one horizon to the other.
    Overcast,
    /// Darker, and wet.
    Rain,
    /// Pale, with falling flakes.
    Snow,
    /// Bright, with little to be seen beyond a kilometre.
    Mist,
}

impl Sky {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Clear, Self::Overcast, Self::Rain, Self::Snow, Self::Mist];
}

/// The colours of the air and the sea, as RGB, and the light.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Climate {
    /// The sky overhead.
    pub zenith: [u8; 3],
    /// The sky a little above the horizon.
    pub sky: [u8; 3],
    /// The horizon, which everything fades into.
    pub haze: [u8; 3],
    /// Deep water.
    pub sea: [u8; 3],
    /// Direct light.
    pub sunlight: [u8; 3],
    /// Light in the shade.
    pub ambient: [u8; 3],
    /// The underside of a cloud.
    pub cloud_shade: [u8; 3],
    /// Its sunlit side.
    pub cloud_light: [u8; 3],
    /// The glow round the sun.
    pub sun: [u8; 3],
    /// The crests of waves.
    pub crest: [u8; 3],
    /// Columns of smoke.
    pub smoke: [u8; 3],
    /// Zero.
    pub padding: [u8; 3],
    /// The unit vector towards the sun.
    pub towards_sun: [F32; 3],
}

impl Climate {
    /// All black, with no sun.
    pub const DARK: Self = zerocopy::transmute!([0_u8; size_of::<Climate>()]);
}
