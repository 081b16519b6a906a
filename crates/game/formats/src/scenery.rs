//! The models and textures that every island shares.

use updraft_pack::{Damaged, Span};
use updraft_rdp::Format;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The unit of a model's positions.
pub const MODEL_UNIT_M: f32 = 1.0 / 256.0;
/// A model is baked as three meshes: its fixed colours, its main colour and its trim.
pub const COATS: usize = 3;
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
        PipHead "pip-head",
        SukiHead "suki-head",
        MarloHead "marlo-head",
        JunoHead "juno-head",
        BrunoHead "bruno-head",
        OdaHead "oda-head",
        Torso "torso",
        Leg "leg",
        Arms "arms",
        Glider "glider",
        Sail "sail",
        GliderCockpit "glider-cockpit",
        GliderShadow "glider-shadow",
        GhostGyrocopter "ghost-gyrocopter",
        GhostGlider "ghost-glider",
        Wisps "wisps",
        Flock "flock",
        Pad "pad",
        Bubble "bubble",
        FuelCan "fuel-can",
        Target "target",
        Trestle "trestle",
        Balloon "balloon",
        Confetti "confetti",
        Missile "missile",
        Star "star",
        Whale "whale",
        Steamer "steamer",
        Carriage "carriage",
        Barrel "barrel",
        Shell "shell",
        Kegs "kegs",
        Bunker "bunker",
        Hulk "hulk",
        Bullseye "bullseye",
        Pyre "pyre",
    }
}

catalogue! {
    /// A picture from `assets/textures`.
    Texture {
        Ground "ground",
        Asphalt "asphalt",
        Waves "waves",
        Facades "facades",
        Cumulus "cumulus",
        CloudBank "cloud-bank",
        Glow "glow",
        Puff "puff",
        Swirl "swirl",
        Shadow "shadow",
        FarTarget "far-target",
        FarBalloon "far-balloon",
    }
}

impl Texture {
    /// How the texels are stored, and how many there are across and down.
    pub const fn layout(self) -> (Format, [u16; 2]) {
        match self {
            Self::Ground => (Format::Intensity4, [64, 32]),
            Self::Asphalt | Self::Glow | Self::Swirl | Self::Shadow => {
                (Format::Intensity8, [32, 32])
            }
            Self::Waves => (Format::Intensity4, [64, 64]),
            Self::Facades => (Format::Intensity8, [FACADE_TEXELS, 4 * FACADE_TEXELS]),
            Self::Cumulus | Self::CloudBank => (Format::IntensityAlpha16, [64, 32]),
            Self::Puff => (Format::IntensityAlpha16, [16, 16]),
            Self::FarTarget | Self::FarBalloon => (Format::Rgba16, [16, 16]),
        }
    }
}

/// The start of the baked scenery.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// The coats of each [`Model`].
    pub models: [[Span; COATS]; Model::ALL.len()],
    /// One for each [`Texture`].
    pub textures: [Span; Texture::ALL.len()],
    /// The night sky: a mesh round the camera, 16,384 units away.
    pub stars: Span,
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

    /// The parts of a model that have fixed colours, which in most models is all.
    pub fn model(&self, model: Model) -> &'a [u8] {
        self.coat(model, 0)
    }

    /// One of a model's [`COATS`], which may be empty. All but the first are white, to be dyed.
    pub fn coat(&self, model: Model, coat: usize) -> &'a [u8] {
        self.header.models[model as usize][coat].of(self.bytes)
    }

    /// See [`Header::stars`].
    pub fn stars(&self) -> &'a [u8] {
        self.header.stars.of(self.bytes)
    }

    /// Texels, ready to copy into texture memory.
    pub fn texture(&self, texture: Texture) -> &'a [u8] {
        self.header.textures[texture as usize].of(self.bytes)
    }
}
