//! The textures and the stars that every island shares.

use updraft_pack::{Damaged, Span, baked_list};
use updraft_rdp::Format;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The side of each pattern in [`LandTexture::Facades`], which stacks them.
pub const FACADE_TEXELS: u16 = 16;

/// [`LandTexture::Ground`] is baked as this many pictures, one after another. They lead from the
/// grain to the same grain at twice the size: the first is whole, the second has lost its finest
/// specks, and the rest are drawn at twice the size, with less and less of the first in them.
pub const GRAIN_STAGES: u8 = 8;

/// How a texture's texels are stored, and how many there are across and down.
pub type Layout = (Format, [u16; 2]);

baked_list! {
    /// A picture of the land, the sea or the sky.
    LandTexture {
        Ground "ground",
        Asphalt "asphalt",
        Waves "waves",
        Facades "facades",
        Grit "grit",
        Masonry "masonry",
        Cumulus "cumulus",
        CloudBank "cloud-bank",
        Glow "glow",
        Overcast "overcast",
        Spark "spark",
        Moon "moon",
        Glitter "glitter",
        Flare "flare",
        LitWindows "lit-windows",
    }
}

impl LandTexture {
    /// How it is stored.
    pub const fn layout(self) -> Layout {
        match self {
            Self::Ground => (Format::Intensity4, [64, 32]),
            Self::Asphalt | Self::Glow | Self::Flare => (Format::Intensity8, [32, 32]),
            Self::Grit => (Format::Intensity4, [32, 32]),
            Self::Waves | Self::Masonry | Self::Overcast | Self::Glitter | Self::LitWindows => {
                (Format::Intensity4, [64, 64])
            }
            Self::Facades => (Format::Intensity8, [FACADE_TEXELS, 4 * FACADE_TEXELS]),
            Self::Spark => (Format::IntensityAlpha16, [16, 16]),
            Self::Moon => (Format::IntensityAlpha16, [32, 32]),
            Self::Cumulus | Self::CloudBank => (Format::IntensityAlpha16, [64, 32]),
        }
    }
}

/// The start of a baked [`LandArt`].
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct LandArtHeader {
    /// One for each [`LandTexture`].
    pub textures: [Span; LandTexture::ALL.len()],
    /// The night sky: a mesh round the camera, 16,384 units away.
    pub stars: Span,
}

/// The baked textures and stars, read in place.
#[derive(Clone, Copy, Debug)]
pub struct LandArt<'a> {
    bytes: &'a [u8],
    header: &'a LandArtHeader,
}

impl<'a> LandArt<'a> {
    /// The name of its entry in the pack.
    pub const ENTRY: &'static str = "land";

    /// Reads it from bytes that start on a multiple of 16.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let (header, _) = LandArtHeader::ref_from_prefix(bytes).map_err(|_| Damaged("land art"))?;
        Ok(Self { bytes, header })
    }

    /// See [`LandArtHeader::stars`].
    pub fn stars(&self) -> &'a [u8] {
        self.header.stars.of(self.bytes)
    }

    /// Texels, ready to copy into texture memory.
    pub fn texture(&self, texture: LandTexture) -> &'a [u8] {
        self.header.textures[texture as usize].of(self.bytes)
    }
}
