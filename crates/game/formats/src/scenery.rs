//! The models and textures of craft, courses and fixtures.

use updraft_island::Layout;
use updraft_pack::{Damaged, Pieces, Span, baked_list};
use updraft_rdp::Format;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The unit of a model's positions.
pub const MODEL_UNIT_M: f32 = 1.0 / 256.0;
/// The morph of a vertex that moves by the whole of a bend.
pub const WHOLE_BEND: f32 = 127.0;
/// A model is baked as three meshes: its fixed colours, its main colour and its trim.
pub const COATS: usize = 3;

baked_list! {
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
        RingBars "ring-bars",
        RingChequers "ring-chequers",
        RingChevrons "ring-chevrons",
        RingSign "ring-sign",
        Wake "wake",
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
        Belt "belt",
        Nozzles "nozzles",
        Jets "jets",
        GhostBelt "ghost-belt",
        JointedArm "jointed-arm",
        JointedLeg "jointed-leg",
        Pack "pack",
        Canopy "canopy",
        Rush "rush",
        Diver "diver",
        DiverOutline "diver-outline",
        Wing "wing",
        Tail "tail",
        WingsShadow "wings-shadow",
        SpringBoot "spring-boot",
        Daze "daze",
        Mark "mark",
        Dart "dart",
        Cross "cross",
        GoalFlag "goal-flag",
        GhostCanopy "ghost-canopy",
        GhostSkydiver "ghost-skydiver",
        GhostWings "ghost-wings",
        GhostBoots "ghost-boots",
        Blot "blot",
        Perch "perch",
        Ball "ball",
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
        Gem "gem",
        Wash "wash",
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
        Smile "smile",
        Frown "frown",
        Lifebuoy "lifebuoy",
        Umbrella "umbrella",
        GiantTrunk "giant-trunk",
        GiantLimb "giant-limb",
        GiantFoot "giant-foot",
        GiantArm "giant-arm",
        GiantCog "giant-cog",
        GiantKey "giant-key",
        GiantBell "giant-bell",
        GiantLid "giant-lid",
        Boulder "boulder",
        Parcel "parcel",
        Climber "climber",
        Ledge "ledge",
        Rival "rival",
        Ribbon "ribbon",
    }
}

baked_list! {
    /// A picture from `assets/textures`.
    Texture {
        Puff "puff",
        Swirl "swirl",
        Shadow "shadow",
        FarTarget "far-target",
        FarBalloon "far-balloon",
        SpeedDial "speed-dial",
        HeightDial "height-dial",
        ClimbDial "climb-dial",
        AttitudeDial "attitude-dial",
        Horizon "horizon",
        CloudTops "cloud-tops",
        CloudHeap "cloud-heap",
    }
}

impl Texture {
    /// How it is stored.
    pub const fn layout(self) -> Layout {
        match self {
            Self::Swirl | Self::Shadow => (Format::Intensity8, [32, 32]),
            Self::Puff => (Format::IntensityAlpha16, [16, 16]),
            Self::CloudTops => (Format::Intensity8, [64, 64]),
            Self::CloudHeap => (Format::IntensityAlpha16, [32, 32]),
            Self::FarTarget | Self::FarBalloon => (Format::Rgba16, [16, 16]),
            Self::SpeedDial
            | Self::HeightDial
            | Self::ClimbDial
            | Self::AttitudeDial
            | Self::Horizon => (Format::Rgba16, [32, 32]),
        }
    }
}

/// The start of the baked scenery's index.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// The coats of each [`Model`].
    pub models: [[Pieces; COATS]; Model::ALL.len()],
    /// One for each [`Texture`], within the close-up entry.
    pub textures: [Span; Texture::ALL.len()],
    /// The [`Span`]s of the models' pieces, within the close-up entry.
    pub pieces: Span,
}

/// Where each model and texture is in the cartridge. They take no RAM until they are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Scenery<'a> {
    /// Where in the pack the spans count from.
    pub close_up_offset: u32,
    header: &'a Header,
    pieces: &'a [Span],
}

impl<'a> Scenery<'a> {
    /// The name in the pack of its index.
    pub const ENTRY: &'static str = "scenery";
    /// The same for its close-up entry.
    pub const CLOSE_UP_ENTRY: &'static str = "models";

    /// Reads the index from bytes that start on a multiple of 16.
    pub fn parse(bytes: &'a [u8], close_up_offset: u32) -> Result<Self, Damaged> {
        let (header, _) = Header::ref_from_prefix(bytes).map_err(|_| Damaged("scenery"))?;
        let pieces = header.pieces.records(bytes).ok_or(Damaged("scenery"))?;
        Ok(Self { close_up_offset, header, pieces })
    }

    /// The pieces of one of a model's [`COATS`], which may have none. The first has the fixed
    /// colours, which in most models is all; the others are white, to be dyed.
    pub fn coat(&self, model: Model, coat: usize) -> &'a [Span] {
        self.header.models[model as usize][coat].of(self.pieces)
    }

    /// Texels, ready to copy into texture memory.
    pub fn texture(&self, texture: Texture) -> &'a Span {
        &self.header.textures[texture as usize]
    }
}
