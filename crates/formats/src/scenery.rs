//! The models and textures that every island shares.

use updraft_rdp::Format;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::{Damaged, Span};

/// The unit of a model's positions.
pub const MODEL_UNIT_M: f32 = 1.0 / 256.0;
/// The side of each pattern in [`Texture::Facades`], which stacks them.
pub const FACADE_TEXELS: u16 = 16;

/// Declares an enum whose variants each have a source file.
macro_rules! catalogue {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $file:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("From `", $file, ".toml`.")] $variant,)*
        }

        impl $name {
            /// Every one, in the order that they are baked.
            pub const ALL: [Self; [$($file),*].len()] = [$(Self::$variant),*];

            /// The stem of the source file.
            pub const fn file_stem(self) -> &'static str {
                match self {
                    $(Self::$variant => $file,)*
                }
            }
        }
    };
}

catalogue! {
    /// A mesh from `assets/models`.
    Model {
        Gyrocopter "gyrocopter",
        Pilot "pilot",
        Rudder "rudder",
        Rotor "rotor",
        Propeller "propeller",
        Blur "blur",
        Cockpit "cockpit",
        Ring "ring",
        FarRing "far-ring",
        Boat "boat",
        Wake "wake",
        Sails "sails",
        Windsock "windsock",
    }
}

catalogue! {
    /// A picture from `assets/textures`.
    Texture {
        Ground "ground",
        Asphalt "asphalt",
        Waves "waves",
        Facades "facades",
        Oak "oak",
        Pine "pine",
        Palm "palm",
        Cumulus "cumulus",
        CloudBank "cloud-bank",
        Glow "glow",
        Puff "puff",
        Shadow "shadow",
    }
}

impl Texture {
    /// The trees, in the order of a chunk's species.
    pub const TREES: [Self; crate::island::TREE_SPECIES] = [Self::Oak, Self::Pine, Self::Palm];

    /// How the texels are stored, and how many there are across and down.
    pub const fn layout(self) -> (Format, [u16; 2]) {
        match self {
            Self::Ground => (Format::Intensity4, [64, 32]),
            Self::Asphalt | Self::Glow | Self::Shadow => (Format::Intensity8, [32, 32]),
            Self::Waves => (Format::Intensity4, [64, 64]),
            Self::Facades => (Format::Intensity8, [FACADE_TEXELS, 4 * FACADE_TEXELS]),
            Self::Oak | Self::Pine | Self::Palm => (Format::Rgba16, [40, 40]),
            Self::Cumulus | Self::CloudBank => (Format::IntensityAlpha16, [64, 32]),
            Self::Puff => (Format::IntensityAlpha16, [16, 16]),
        }
    }
}

/// The start of the baked scenery.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// One for each [`Model`].
    pub models: [Span; Model::ALL.len()],
    /// One for each [`Texture`].
    pub textures: [Span; Texture::ALL.len()],
}

/// The baked scenery, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Scenery<'a> {
    bytes: &'a [u8],
    header: &'a Header,
}

impl<'a> Scenery<'a> {
    /// The name of its entry in the pack.
    pub const ENTRY: &'static str = "scenery";

    /// Reads the scenery from bytes that start on a multiple of 16.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let (header, _) = Header::ref_from_prefix(bytes).map_err(|_| Damaged("scenery"))?;
        Ok(Self { bytes, header })
    }

    /// A baked mesh.
    pub fn model(&self, model: Model) -> &'a [u8] {
        self.header.models[model as usize].of(self.bytes)
    }

    /// Texels, ready to copy into texture memory.
    pub fn texture(&self, texture: Texture) -> &'a [u8] {
        self.header.textures[texture as usize].of(self.bytes)
    }
}
